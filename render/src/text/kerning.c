/* The tables' names and layouts are those of the OpenType specification. */
#include "text/kerning.h"

enum { PAIR_LOOKUP = 2, EXTENSION_LOOKUP = 9 };

/* These are the bits of a ValueFormat. A ValueRecord has two bytes for each bit that is set. */
enum { PLACEMENTS = 0x3, X_ADVANCE = 0x4, ALL_VALUES = 0xFF };

static size_t u16(const amc_whole_file *file, size_t at) {
    return at + 2 <= file->size ? (size_t)file->bytes[at] << 8 | file->bytes[at + 1] : 0;
}

static size_t u32(const amc_whole_file *file, size_t at) {
    return u16(file, at) << 16 | u16(file, at + 2);
}

static int s16(const amc_whole_file *file, size_t at) {
    return (int)(u16(file, at) ^ 0x8000) - 0x8000;
}

/* Follows the 16-bit offset that is `field` bytes into a table, and counts from that table. */
static size_t follow(const amc_whole_file *file, size_t table, size_t field) {
    return table + u16(file, table + field);
}

/* The entries of such an array are sorted by the number in their first `key_size` bytes, which is 2
 * or 4. */
typedef struct sorted_array {
    size_t first, count, size, key_size;
} sorted_array;

/* Returns the offset of the last entry whose key is at most `key`, or zero. */
static size_t search(const amc_whole_file *file, sorted_array array, size_t key) {
    size_t low = 0, high = array.count;
    while (low < high) {
        size_t middle = (low + high) / 2, at = array.first + middle * array.size;
        if ((array.key_size == 2 ? u16(file, at) : u32(file, at)) <= key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low ? array.first + (low - 1) * array.size : 0;
}

/* Format 2 of both Coverage and ClassDef lists ranges: a first glyph, a last glyph and a value. */
static size_t find_range(const amc_whole_file *file, size_t table, size_t glyph) {
    size_t range = search(file, (sorted_array){table + 4, u16(file, table + 2), 6, 2}, glyph);
    return range && glyph <= u16(file, range + 2) ? range : 0;
}

static bool find_coverage_index(const amc_whole_file *file, size_t table, size_t glyph,
                                size_t *index) {
    if (u16(file, table) == 2) {
        size_t range = find_range(file, table, glyph);
        *index = u16(file, range + 4) + glyph - u16(file, range);
        return range != 0;
    }
    size_t at = search(file, (sorted_array){table + 4, u16(file, table + 2), 2, 2}, glyph);
    *index = (at - table - 4) / 2;
    return at && u16(file, at) == glyph;
}

/* `field` is the place in the subtable of a ClassDef's offset. Unlisted glyphs are in class 0. */
static size_t class_of(const amc_whole_file *file, size_t subtable, size_t field, size_t glyph) {
    size_t table = follow(file, subtable, field);
    if (table == subtable) return 0;
    if (u16(file, table) == 2) {
        size_t range = find_range(file, table, glyph);
        return range ? u16(file, range + 4) : 0;
    }
    size_t index = glyph - u16(file, table + 2);
    return index < u16(file, table + 4) ? u16(file, table + 6 + 2 * index) : 0;
}

static size_t value_size(size_t format) {
    size_t size = 0;
    for (format &= ALL_VALUES; format; format >>= 1) size += 2 * (format & 1);
    return size;
}

/* Returns the pair's first ValueRecord in a PairPos subtable, or zero if that has no such pair. */
static size_t find_pair(const amc_whole_file *file, size_t subtable, size_t left, size_t right) {
    size_t index;
    if (!find_coverage_index(file, follow(file, subtable, 2), left, &index)) return 0;
    size_t values = value_size(u16(file, subtable + 4)) + value_size(u16(file, subtable + 6));
    if (u16(file, subtable) == 1) {
        if (index >= u16(file, subtable + 8)) return 0;
        size_t set = follow(file, subtable, 10 + 2 * index);
        size_t at = search(file, (sorted_array){set + 2, u16(file, set), 2 + values, 2}, right);
        return at && u16(file, at) == right ? at + 2 : 0;
    }
    size_t row = class_of(file, subtable, 8, left), column = class_of(file, subtable, 10, right);
    size_t rows = u16(file, subtable + 12), columns = u16(file, subtable + 14);
    return row < rows && column < columns ? subtable + 16 + (row * columns + column) * values : 0;
}

/* Returns a lookup's kerning for a pair. The first subtable that has the pair decides. */
static int apply_lookup(const amc_whole_file *file, size_t lookup, size_t left, size_t right) {
    for (size_t i = 0; i < u16(file, lookup + 4); i++) {
        size_t type = u16(file, lookup), subtable = follow(file, lookup, 6 + 2 * i);
        if (type == EXTENSION_LOOKUP) {
            type = u16(file, subtable + 2);
            subtable += u32(file, subtable + 4);
        }
        if (type != PAIR_LOOKUP) return 0;
        size_t value = find_pair(file, subtable, left, right);
        if (!value) continue;
        size_t format = u16(file, subtable + 4);
        return format & X_ADVANCE ? s16(file, value + value_size(format & PLACEMENTS)) : 0;
    }
    return 0;
}

/* Returns a feature's kerning for a pair, which is the sum of its lookups. */
static int apply_feature(const amc_kerning *kerning, size_t feature, size_t left, size_t right) {
    const amc_whole_file *file = &kerning->file;
    int sum = 0;
    for (size_t i = 0; i < u16(file, feature + 2); i++) {
        size_t index = u16(file, feature + 4 + 2 * i);
        if (index < u16(file, kerning->lookup_list))
            sum +=
                apply_lookup(file, follow(file, kerning->lookup_list, 2 + 2 * index), left, right);
    }
    return sum;
}

static int apply_kern_table(const amc_whole_file *file, size_t kern, size_t left, size_t right) {
    /* The coverage field of a subtable in format 0 that kerns along horizontal lines is this. */
    enum { HORIZONTAL_PAIRS = 1, HEADER_SIZE = 14, PAIR_SIZE = 6 };
    if (!kern || u16(file, kern) != 0) return 0;
    int sum = 0;
    size_t subtable = kern + 4, key = left << 16 | right;
    for (size_t i = 0; i < u16(file, kern + 2); i++) {
        if (u16(file, subtable + 4) != HORIZONTAL_PAIRS) {
            subtable = follow(file, subtable, 2);
            continue;
        }
        sorted_array pairs = {subtable + HEADER_SIZE, u16(file, subtable + 6), PAIR_SIZE, 4};
        size_t at = search(file, pairs, key);
        if (at && u32(file, at) == key) sum += s16(file, at + 4);
        /* The subtable's 16-bit length overflows in fonts with many pairs. */
        subtable = pairs.first + pairs.count * PAIR_SIZE;
    }
    return sum;
}

/* Text is not split by script, so the first script that kerns the pair decides. */
int amc_kerning_between(const amc_kerning *kerning, uint32_t left, uint32_t right) {
    if (!kerning->feature_count)
        return apply_kern_table(&kerning->file, kerning->kern, left, right);
    int amount = 0;
    for (size_t i = 0; i < kerning->feature_count && !amount; i++)
        amount = apply_feature(kerning, kerning->features[i], left, right);
    return amount;
}

static bool have_same_lookups(const amc_whole_file *file, size_t feature, size_t other) {
    for (size_t i = 0; i <= u16(file, feature + 2); i++) {
        if (u16(file, feature + 2 + 2 * i) != u16(file, other + 2 + 2 * i)) return false;
    }
    return true;
}

static void add_feature(amc_kerning *kerning, size_t feature) {
    if (!u16(&kerning->file, feature + 2) || kerning->feature_count == AMC_MAX_KERN_FEATURES)
        return;
    for (size_t i = 0; i < kerning->feature_count; i++) {
        if (have_same_lookups(&kerning->file, kerning->features[i], feature)) return;
    }
    kerning->features[kerning->feature_count++] = feature;
}

/* Adds the 'kern' feature of the script's default language, if it has one. */
static void add_script(amc_kerning *kerning, size_t script, size_t feature_list) {
    const amc_whole_file *file = &kerning->file;
    size_t language = follow(file, script, 0);
    if (language == script) return;
    for (size_t i = 0; i < u16(file, language + 4); i++) {
        size_t entry = 2 + 6 * u16(file, language + 6 + 2 * i);
        if (!amc_asset_has(file, feature_list + entry, "kern")) continue;
        add_feature(kerning, follow(file, feature_list, entry + 4));
        return;
    }
}

/* Adds the script that has this tag, or every script if the tag is empty. */
static void add_scripts(amc_kerning *kerning, size_t gpos, const char *tag) {
    const amc_whole_file *file = &kerning->file;
    size_t scripts = follow(file, gpos, 4);
    for (size_t i = 0; i < u16(file, scripts); i++) {
        size_t entry = 2 + 6 * i;
        if (amc_asset_has(file, scripts + entry, tag))
            add_script(kerning, follow(file, scripts, entry + 4), follow(file, gpos, 6));
    }
}

amc_kerning amc_kerning_read(amc_whole_file file, size_t gpos, size_t kern) {
    amc_kerning kerning = {.file = file, .kern = kern};
    if (!gpos || u16(&file, gpos) != 1) return kerning;
    kerning.lookup_list = follow(&file, gpos, 8);
    add_scripts(&kerning, gpos, "latn");
    add_scripts(&kerning, gpos, "");
    return kerning;
}
