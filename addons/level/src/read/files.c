#include "read/files.h"

#include "read/json.h"
#include "read/number.h"
#include "read/unpack.h"
#include "read/xml.h"

#include <string.h>

/* The document comes first, so that a node leads back to its file. */
typedef struct amc_known_file {
    amc_document document;
    const char *kind;
    amc_root_reader *read;
    /** This is null while the file is being read. */
    void *result;
} known_file;

static void *read_root(const amc_node *root) {
    const known_file *file = (const known_file *)root->document;
    if (strcmp(root->name, file->kind) == 0) return file->read(root);
    (void)amc_node_refuse(root, "the file holds a \"%.80s\", and not a %s", root->name, file->kind);
    return NULL;
}

static bool starts_with(const char *bytes, size_t size, const char *start) {
    return size >= strlen(start) && memcmp(bytes, start, strlen(start)) == 0;
}

static void parse(known_file *file, const char *bytes, size_t size) {
    const char *end = bytes + size,
               *text = bytes + (starts_with(bytes, size, "\xEF\xBB\xBF") ? 3 : 0);
    const char *first = amc_skip_space(text, end);
    if (first < end && *first == '{') {
        file->result =
            amc_read_json(&file->document, text, (size_t)(end - text), file->kind, read_root);
    } else if (memchr(first, '<', end - first < 4 ? (size_t)(end - first) : 4)) {
        /* In UTF-16, the first character may come after a byte order mark and a zero. */
        file->result = amc_read_xml(&file->document, bytes, size, read_root);
    } else {
        amc_node whole = amc_node_at_line(&file->document, 0);
        (void)amc_node_refuse(
            &whole, "the file is neither XML nor JSON in UTF-8, so it is not a %s of Tiled's",
            file->kind);
    }
}

/* The last four bytes of gzip are the size of what it holds. */
static void parse_gzip(known_file *file, const unsigned char *bytes, size_t size) {
    enum { BEST_RATIO = 1032 };
    amc_node whole = amc_node_at_line(&file->document, 0);
    uint32_t plain_size = 0;
    for (size_t i = 1; i <= 4 && i <= size; i++) plain_size = plain_size << 8 | bytes[size - i];
    if (plain_size / BEST_RATIO > size) (void)amc_node_refuse(&whole, "the gzip data is damaged");
    if (!amc_node_spend(&whole, AMC_BUDGET_BYTES, plain_size)) return;
    char *plain = amc_node_take(&whole, &file->document.scratch, plain_size, 1);
    if (plain && amc_unpack(&whole, AMC_GZIP, bytes, size, plain, plain_size)) {
        parse(file, plain, plain_size);
    }
}

static bool read_bytes(const void *bytes, size_t size, void *user) {
    known_file *file = user;
    amc_node whole = amc_node_at_line(&file->document, 0);
    if (!amc_node_spend(&whole, AMC_BUDGET_BYTES, size)) return false;
    if (starts_with(bytes, size, "\x1F\x8B")) {
        parse_gzip(file, bytes, size);
    } else {
        parse(file, bytes, size);
    }
    return true;
}

static void open_file(const amc_node *from, known_file *file) {
    amc_map_reader *reader = file->document.reader;
    /* The error for a file that cannot be read begins with the place that names it. */
    amc_map_prefix prefix = amc_map_prefix_of(reader->function, amc_node_place(from));
    const char *function = reader->chain_length ? prefix.text : reader->function;
    reader->chain_length++;
    if (!amc_addon_read_file(function, file->document.path, AMC_MOST_BYTES, read_bytes, file)) {
        reader->has_failed = true;
    }
    reader->chain_length--;
    amc_arena_free(file->document.scratch);
}

/* Returns where a path is, or belongs, among the sorted files. */
static size_t position_of(const amc_map_reader *reader, const char *path) {
    size_t low = 0, high = reader->file_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(reader->files[middle]->document.path, path) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void *recall(const amc_node *from, const known_file *file, const char *kind) {
    if (strcmp(file->kind, kind) != 0) {
        (void)amc_node_refuse(from, "%s holds a %s, and not a %s", file->document.path, file->kind,
                              kind);
    } else if (!file->result) {
        (void)amc_node_refuse(from, "%s needs itself, through this file", file->document.path);
    }
    return amc_node_failed(from) ? NULL : file->result;
}

void *amc_read_named_file(const amc_node *from, const char *path, const char *kind,
                          amc_root_reader *read) {
    amc_map_reader *reader = from->document->reader;
    size_t position = position_of(reader, path), later = reader->file_count - position;
    known_file **slot = reader->files + position;
    if (later && strcmp((*slot)->document.path, path) == 0) return recall(from, *slot, kind);

    if (reader->chain_length == AMC_LONGEST_FILE_CHAIN) {
        (void)amc_node_refuse(from, "files may name each other at most %d deep",
                              AMC_LONGEST_FILE_CHAIN);
    }
    if (!amc_node_spend(from, AMC_BUDGET_FILES, 1)) return NULL;
    known_file *file = amc_node_take(from, &reader->scratch, 1, sizeof *file);
    if (!file) return NULL;
    *file = (known_file){.document = {.reader = reader, .path = path}, .kind = kind, .read = read};
    memmove(slot + 1, slot, later * sizeof *slot);
    *slot = file;
    reader->paths[reader->file_count++] = path;
    open_file(from, file);
    return reader->has_failed ? NULL : file->result;
}
