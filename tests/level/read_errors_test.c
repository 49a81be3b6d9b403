/* What the reader refuses, and how it says so. */
#include "map_texts.h"

#include "read/node.h"
#include "support/allocations.h"

#include <amc/random.h>

#include <string.h>

typedef struct refusal {
    const char *text, *error;
} refusal;

#define assert_each_refused(...) check_each((const refusal[]){__VA_ARGS__, {NULL, NULL}})

static void check_each(const refusal *each) {
    for (; each->text; each++) assert_refused(read_map_text(each->text), each->error);
}

static void a_file_that_is_no_map_is_named(void **state) {
    (void)state;
    assert_refused(read_map_file(NULL), "read: path is null");
    assert_refused(read_map_file("missing.tmx"), "read: cannot read missing.tmx: ");
    assert_each_refused({"", "read: cannot read m: it is empty"},
                        {" \n", "read: m: the file is neither XML nor JSON"},
                        {"\x89PNG", "read: m: the file is neither XML nor JSON"},
                        {"\x1F\x8B", "read: m: the gzip data is damaged"},
                        {"<tileset/>", "read: m:1: the file holds a \"tileset\", and not a map"},
                        {"{'type':'world'}", "read: m: the file holds a \"world\", and not a map"},
                        {"{}", "read: m: the map has no orientation"});
}

static void damage_is_given_its_line_and_column(void **state) {
    (void)state;
    assert_each_refused(
        {TMX("<layer>"), "m:2: the XML is damaged at column 10: mismatched tag"},
        {"<map>\n\n<layer/>", "m:3: the XML is damaged at column 9: it ends too soon"},
        {"{'data':[1,\n2,\n3],'a':1.5 'b':2}",
         "m:3: the JSON is damaged at column 12: '}' expected"},
        {"{\n'data':[1,2", "m:2: the JSON is damaged at column 11: it ends too soon"},
        {"{'data':[1]2}", "m:1: the JSON is damaged at column 12"});
}

static void a_wrong_value_is_quoted_with_what_is_allowed(void **state) {
    (void)state;
    assert_each_refused(
        {TMX("<layer opacity='0,5'/>"),
         "m:2: the opacity of the layer is \"0,5\"; it must be a number"},
        {TMX("<layer opacity='2'/>"),
         "m:2: the opacity of the layer is \"2\"; it must be from 0 to 1"},
        {TMX("<layer visible='yes'/>"), "is \"yes\"; it must be false, true, 0 or 1"},
        {TMX("<layer tintcolor='red'/>"), "is \"red\"; it must be #RRGGBB or #AARRGGBB"},
        {TMX("<layer mode='%s&#10;%n'/>"), "is \"%s?%n\"; it must be normal, add,"},
        {TMX("<group offsetx='1e9'>\n<layer offsetx='1'/></group>"),
         "m:3: with those of its groups"},
        {TMX_PROPERTY("type='int' value='1.5'"),
         "m:2: the value of the property is \"1.5\"; it must be a whole"},
        {TMX_PROPERTY("type='float' value='1e999'"), "is \"1e999\"; it must be a number"},
        {TMX_PROPERTY("type='float' value='nan'"), "is \"nan\"; it must be a number"},
        {TMX_PROPERTY("type='vector'"), "m:2: the type of the property is \"vector\""},
        {TMX_OBJECTS("<object><polygon points='0,0 1;2 3,4'/></object>"),
         "m:2: point 2 of the polygon"},
        {TMX_OBJECTS("<object><polyline points='0,0 1'/></object>"),
         "m:2: point 2 of the polyline"},
        {TMX("<tileset/>"), "m:2: the tileset has no firstgid"},
        {TMX("<tileset firstgid='1'><image source='a'/></tileset>"),
         "m:2: a tileset with an image needs a tilewidth"},
        {TMJ_OBJECTS("{},{'x':[1]}"), "m: layers[0].objects[1]: the x of the object is \"[...]\""},
        {TMJ_OBJECTS("{'polygon':[{},{'y':2e9}]}"),
         "m: layers[0].objects[0].polygon[1]: the y of the point"},
        {TMJ_OBJECTS("5"), "m: layers[0].objects[0]: the object must be a JSON object"},
        {TMJ("'layers':{}"), "m: \"layers\" must be an array"},
        {TMJ("'layers':[{'type':'sound'}]"), "m: layers[0]: the type of the layer is \"sound\""},
        {TMJ("'properties':[{'name':'p','type':'string','value':{}}]"),
         "m: properties[0]: the value is {...}, which is no string"});
}

static void damaged_cells_are_refused(void **state) {
    (void)state;
    assert_each_refused(
        {TMX_DATA("encoding='csv'", "1,2,3"), "m:2: the data has 3 cells, and 2 by 2 are 4"},
        {TMX_DATA("", "<tile/><tile/><tile/><tile/><tile/>"), "m:2: the data has 5 cells"},
        {TMX_DATA("", "<tile gid='1,2'/><tile/><tile/>"), "m:2: the gid of the tile must be"},
        {TMX_DATA("encoding='csv'", "1,2\n3,4"), "m:2: the cell (1, 0) must be a whole number"},
        {TMX_DATA("encoding='csv'", "1,2,4294967296,4"), "m:2: the cell (0, 1) must be"},
        {TMJ_DATA("'data':[1,2,3,-4]"), "m: layers[0]: the cell (1, 1) must be"},
        {TMJ_DATA("'data':[1,2,3,1.5]"), "m: layers[0]: the cell (1, 1) must be"},
        {TMJ_DATA("'data':[[1,2],[3,4]]"), "m: layers[0]: \"data\" must be an array of tile ids"},
        {TMJ_DATA("'chunks':[{'data':[1]}]"),
         "m: layers[0].chunks[0]: there is data for 0 by 0 cells"},
        {TMX("<layer><data/><data/></layer>"), "m:2: the layer has its data twice"},
        {TMX_DATA("encoding='base64'", "AQAA*"), "m:2: the base64 data is damaged at character 5"},
        {TMX_DATA("encoding='base64'", "AQAAAA=="), "m:2: the data has 4 bytes, and must have 16"},
        {TMX_DATA("encoding='base64' compression='zlib'", "eJxjZIAAZgaG"),
         "m:2: the zlib data is damaged: it ends too soon"},
        {TMX_DATA("encoding='base64' compression='zlib'", "eJxjZIAAZgaGBhYgDQACyACK"),
         "the zlib data is damaged: incorrect data check"},
        {TMX_DATA("encoding='base64' compression='zlib'", "eJxjZGBgYAJiZiBmAWJWIGYDYgAA+AAW"),
         "the zlib data is damaged: it holds too much"},
        {TMX_DATA("encoding='base64' compression='zstd'", "AAAAAAAA"),
         "m:2: the zstd data is damaged: "},
        {TMJ_DATA("'width':1,'encoding':'base64','compression':'zstd','data':'KLUv/"
                  "QRYgQAAAQAAAAAAAAADAACABAAAAB6yNPM='"),
         "the zstd data is damaged: it holds too much"});
}

static void an_unknown_tile_is_refused(void **state) {
    (void)state;
    assert_each_refused(
        {TMX_DATA("encoding='csv'", "1,2,5,4"),
         "m:2: the cell (0, 1) has the gid 5, but the tileset \"s\" has no tile 4"},
        {TMX("<layer><data>0,1,0,0</data></layer>"),
         "m:2: the cell (1, 0) has the gid 1, which is in no tileset"},
        {TMJ_OBJECTS("{'gid':9}"), "m: layers[0].objects[0]: the object has the gid 9, but"},
        {TMX("<tileset firstgid='1'><tile id='0'/></tileset><layer><data>1,0,0,0</data></layer>"),
         "has no tile 0"},
        {TMX("<tileset firstgid='1'>\n<tile id='0'><animation><frame "
             "tileid='3'/></animation></tile></tileset>"),
         "m:3: the animation shows tile 3"});
}

static void an_unsupported_feature_is_named(void **state) {
    (void)state;
    save_map_text("nested.tx", "<template><object template='nested.tx'/></template>");
    save_map_text("tile.tx", "<template>" TMX_SHEET "<object gid='1'/></template>");
    assert_each_refused(
        {"<map orientation='oblique'/>", "m:1: oblique maps are not supported"},
        {TMX("<imagelayer><image format='png'><data>AA==</data></image></imagelayer>"),
         "m:2: embedded images are not supported"},
        {TMJ("'layers':[{'type':'imagelayer','image':'data:image/png;base64,AA=='}]"),
         "m: layers[0]: embedded images are not supported"},
        {TMX_DATA("encoding='hex'", ""),
         "m:2: the encoding of the data is \"hex\"; it must be csv or base64"},
        {TMX_DATA("encoding='base64' compression='lzma'", ""),
         "m:2: the compression of the data is \"lzma\""},
        {TMX_OBJECTS("<object template='nested.tx'/>"),
         "nested.tx:1: a template that has a template is not supported"},
        {TMX("<tileset firstgid='1'><tile id='0'><objectgroup><object "
             "template='tile.tx'/></objectgroup></tile></tileset>"),
         "m:2: a tile as a collision shape is not supported"});
}

static void an_error_in_another_file_names_that_file(void **state) {
    (void)state;
    save_map_text("bad.tsx", "<tileset>\n\n<tile id='-1'/></tileset>");
    save_map_text("good.tsx", "<tileset/>");
    save_map_text("onward.tsx", "<tileset source='good.tsx'/>");
    save_map_text("empty.tj", "{'type':'template'}");
    assert_each_refused(
        {TMX("<tileset firstgid='1' source='gone.tsx'/>"), "read: m:2: cannot read gone.tsx: "},
        {TMJ_OBJECTS("{'template':'gone.tj'}"),
         "read: m: layers[0].objects[0]: cannot read gone.tj: "},
        {TMX("<tileset firstgid='1' source='bad.tsx'/>"),
         "read: bad.tsx:3: the id of the tile is \"-1\""},
        {TMX("<tileset firstgid='1' source='onward.tsx'/>"),
         "onward.tsx:1: a tileset's own file cannot have a source"},
        {TMX_OBJECTS("<object template='empty.tj'/>"),
         "read: empty.tj: the template has no object"},
        {TMX_OBJECTS("<object template='good.tsx'/>"),
         "good.tsx:1: the file holds a \"tileset\", and not a template"},
        {TMX("<tileset firstgid='1' source='./m'/>"), "m:2: m holds a map, and not a tileset"});
}

static void no_entity_is_declared_or_fetched(void **state) {
    (void)state;
    save_text("other.dtd", "<!ENTITY e 'text'>");
    assert_each_refused({"<!DOCTYPE map [<!ENTITY a 'aaaa'><!ENTITY b '&a;&a;&a;&a;'>]>" TMX("&b;"),
                         "m:1: a DOCTYPE that declares entities"},
                        {"<!DOCTYPE map [<!ENTITY e SYSTEM 'other.dtd'>]>" TMX("&e;"),
                         "m:1: a DOCTYPE that declares entities"},
                        {"<!DOCTYPE map SYSTEM 'other.dtd'>" TMX("&e;"),
                         "m:2: the XML is damaged: undefined entity"});
}

/* Saves the tileset s`number`, whose tile has a shape from a template that names the next. */
static void save_link(int number, int next) {
    char path[16], text[256];
    snprintf(path, sizeof path, "s%d", number);
    snprintf(text, sizeof text,
             "<tileset><tile id='0'><objectgroup><object "
             "template='t%d'/></objectgroup></tile></tileset>",
             number);
    save_map_text(path, text);
    snprintf(path, sizeof path, "t%d", number);
    snprintf(text, sizeof text,
             "<template><tileset firstgid='1' source='s%d'/><object/></template>", next);
    save_map_text(path, text);
}

static void files_may_not_name_each_other_in_a_circle_or_without_end(void **state) {
    (void)state;
    save_link(0, 0);
    assert_refused(read_map_text(TMX("<tileset firstgid='1' source='s0'/>")),
                   "t0:1: s0 needs itself");
    for (int i = 0; i < 4; i++) save_link(i, i + 1);
    assert_refused(read_map_file("m"), "s3:1: files may name each other at most 8 deep");
}

#define TMX_START "<map " TMX_GRID ">"

static const char *nested_groups(size_t depth) {
    return repeated(repeated(TMX_START, "<group>", depth, ""), "</group>", depth, "</map>");
}

static void nesting_is_limited(void **state) {
    (void)state;
    assert_non_null(read_map_text(nested_groups(127)));
    assert_refused(read_map_text(nested_groups(128)), "m:1: elements may nest at most 128 deep");
    assert_refused(read_map_text(repeated("{'a':\n", "[", 128, "")),
                   "m:2: arrays and objects may nest at most 128 deep");
}

#define FAR_CHUNKS(x, y)                                                       \
    "<layer><data><chunk width='1' height='1'>0</chunk><chunk x='" x "' y='" y \
    "' width='1' height='1'>0</chunk></data></layer>"

static void cells_are_limited_before_they_are_unpacked(void **state) {
    (void)state;
    assert_each_refused(
        {"<map orientation='isometric' width='8193' height='8192'/>",
         "m:1: the cells span 8193 by 8192; they may span 65536 on a side, and 67108864 in all"},
        {TMJ_DATA("'width':30000000,'height':30000000,'data':[1]"),
         "m: layers[0]: the cells span 30000000 by"},
        {TMX(FAR_CHUNKS("-65536", "0")), "m:2: the cells span 65537 by 1"});
    assert_non_null(read_map_text(repeated(TMX_START, FAR_CHUNKS("8191", "8191"), 4, "</map>")));
    assert_refused(read_map_text(repeated(TMX_START, FAR_CHUNKS("8191", "8191"), 5, "</map>")),
                   "at most 268435456 cells in all its layers");
}

static void the_parts_of_a_map_are_limited(void **state) {
    (void)state;
    assert_non_null(read_map_text(repeated(TMX_START, "<tileset firstgid='#'/>", 2048, "</map>")));
    assert_refused(read_map_text(repeated(TMX_START, "<tileset firstgid='#'/>", 2049, "</map>")),
                   "at most 2048 tilesets");
    assert_refused(read_map_text(repeated(TMX_START, "<group/>", 16385, "</map>")),
                   "at most 16384 layers");
    assert_refused(read_map_text(repeated(TMX_START "<objectgroup>", "<object/>", 500001,
                                          "</objectgroup></map>")),
                   "at most 500000 objects");
    assert_refused(read_map_text(repeated("{", ",", 8000000, "}")),
                   "m: a map may have at most 8000000 elements, attributes and values");
}

static const amc_map *read_instances(size_t count) {
    return read_map_text(repeated(TMX_START "<objectgroup>", "<object template='t'/>", count,
                                  "</objectgroup></map>"));
}

static void what_objects_inherit_counts_for_each(void **state) {
    (void)state;
    save_map_text("t", repeated("<template><object><polygon points='", "1,2 ", 2000,
                                "'/></object></template>"));
    assert_non_null(read_instances(2000));
    assert_refused(read_instances(2001), "at most 4000000 points");
    save_map_text("t", repeated("<template><object><properties>", "<property name='#'/>", 4000,
                                "</properties></object></template>"));
    assert_refused(read_instances(2001), "at most 8000000 properties");
}

/* Wine searches a whole folder for each file that is made, so the files are in many folders. */
static void files_are_limited(void **state) {
    (void)state;
    static char text[4096 * 32];
    char *end = text + sprintf(text, TMX_START "<objectgroup>");
    for (int i = 0; i < 4096; i++) {
        char path[32];
        snprintf(path, sizeof path, "%d", i / 64);
        if (i % 64 == 0) make_folder(path);
        snprintf(path, sizeof path, "%d/%d", i / 64, i % 64);
        save_text(path, "{\"object\":{}}");
        end += sprintf(end, "<object template='%s'/>", path);
    }
    assert_refused(read_map_text(repeated(text, "", 0, "</objectgroup></map>")),
                   "m:1: a map may have at most 4096 files");
}

static void bytes_and_memory_are_limited_before_they_are_taken(void **state) {
    (void)state;
    /* This begins as gzip does, and its last bytes say that it holds 2,013,265,920. */
    static unsigned char bomb[1 << 21];
    bomb[0] = 0x1F;
    bomb[1] = 0x8B;
    bomb[sizeof bomb - 1] = 0x78;
    save_bytes("m", bomb, sizeof bomb);
    assert_refused(read_map_file("m"), "m: a map may have at most 2000000000 bytes in its files");

    amc_map_reader reader = {.function = "read", .spent[AMC_BUDGET_MEMORY] = (1 << 30) - 7};
    amc_node node = amc_node_at_line(&(amc_document){.reader = &reader, .path = "m"}, 3);
    assert_refused(amc_node_keep(&node, 2, 4),
                   "m:3: a map may have at most 1073741824 bytes of memory");
}

static const char *const sample_files[] = {"map.tmx", "sets/sheet.tsx", "templates/coin.tx",
                                           "map.tmj", "sets/sheet.tsj", "templates/coin.tj"};

static size_t load_sample(size_t index, char *bytes, size_t capacity) {
    char path[PATH_CAPACITY];
    snprintf(path, sizeof path, MAPS "sample/%s", sample_files[index]);
    return load_bytes(path, bytes, capacity);
}

/* Returns whether the map was read. If it was not, there must be exactly one error. */
static bool read_and_free(const char *path) {
    int64_t live = allocations_live();
    amc_map *map = amc_map_read("read", path);
    bool is_read = map;
    amc_map_free(map);
    assert_int_equal(log_take_errors(), !is_read);
    assert_int_equal(allocations_live(), live);
    return is_read;
}

static size_t below(amc_rng *rng, size_t count) {
    return (size_t)(amc_rng_bits(rng) % count);
}

static void a_file_that_is_cut_short_is_refused_and_a_changed_one_does_no_harm(void **state) {
    (void)state;
    static char bytes[8192], changed[8192];
    static const char alphabet[] = "0123456789-.,e\"<>[]{}= \n\xFF";
    make_folder("sets");
    make_folder("templates");
    for (size_t i = 0; i < 6; i++)
        save_bytes(sample_files[i], bytes, load_sample(i, bytes, sizeof bytes));
    amc_rng rng = {1};
    int read_count = 0;
    for (size_t i = 0; i < 6; i++) {
        const char *map = sample_files[i / 3 * 3];
        size_t size = load_sample(i, bytes, sizeof bytes);
        for (int round = 0; round < 100; round++) {
            save_bytes(sample_files[i], bytes, below(&rng, size - 2));
            assert_false(read_and_free(map));
            assert_contains(log_last_error(), sample_files[i]);
            memcpy(changed, bytes, size);
            size_t position = below(&rng, size);
            changed[position] = alphabet[below(&rng, sizeof alphabet)];
            save_bytes(sample_files[i], changed, size);
            read_count += read_and_free(map);
        }
        save_bytes(sample_files[i], bytes, size);
    }
    assert_in_range(read_count, 60, 540);
}

static void each_allocation_may_fail(void **state) {
    (void)state;
    static const char *const paths[] = {MAPS "sample/map.tmx", MAPS "sample/map.tmj"};
    for (size_t i = 0; i < 2; i++) {
        int64_t before = allocations_made();
        assert_true(read_and_free(paths[i]));
        int64_t count = allocations_made() - before;
        assert_true(count > 5);
        for (int64_t nth = 1; nth <= count; nth++) {
            allocations_fail_nth(nth, false);
            bool is_read = read_and_free(paths[i]);
            allocations_fail_nth(0, false);
            assert_false(is_read);
            assert_contains(log_last_error(), "memory");
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        logged_test(a_file_that_is_no_map_is_named),
        logged_test(damage_is_given_its_line_and_column),
        logged_test(a_wrong_value_is_quoted_with_what_is_allowed),
        logged_test(damaged_cells_are_refused),
        logged_test(an_unknown_tile_is_refused),
        logged_test(an_unsupported_feature_is_named),
        logged_test(an_error_in_another_file_names_that_file),
        logged_test(no_entity_is_declared_or_fetched),
        logged_test(files_may_not_name_each_other_in_a_circle_or_without_end),
        logged_test(nesting_is_limited),
        logged_test(cells_are_limited_before_they_are_unpacked),
        logged_test(the_parts_of_a_map_are_limited),
        logged_test(what_objects_inherit_counts_for_each),
        logged_test(files_are_limited),
        logged_test(bytes_and_memory_are_limited_before_they_are_taken),
        logged_test(a_file_that_is_cut_short_is_refused_and_a_changed_one_does_no_harm),
        logged_test(each_allocation_may_fail),
    };
    enter_scratch_folder();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
