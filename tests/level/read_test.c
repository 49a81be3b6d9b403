/* What the reader makes of Tiled's files. */
#include "map_texts.h"

#include "platform/this_process.h"
#include "support/program.h"

#include <jansson.h>
#include <zlib.h>

#include <locale.h>

#define SAMPLE MAPS "sample/"

static const char *const samples[] = {SAMPLE "map.tmx", SAMPLE "map.tmj"};

/* Runs the statement that follows with `map` as the sample in each format. */
#define EACH_SAMPLE(map) \
    for (size_t s = 0; s < 2 && ((map) = accepted(read_map_file(samples[s]))); s++)

static const amc_map *accepted(const amc_map *map) {
    if (!map) fail_msg("%s", log_last_error());
    return map;
}

static const amc_map *read_well(const char *text) {
    return accepted(read_map_text(text));
}

static const amc_map_property *property(amc_map_properties properties, const char *name,
                                        amc_map_type type) {
    const amc_map_property *found = amc_map_find_property(properties, name);
    assert_non_null(found);
    assert_int_equal(found->type, type);
    return found;
}

static const char *text_of(amc_map_properties properties, const char *name) {
    return property(properties, name, AMC_MAP_STRING)->text;
}

static void assert_at(amc_vec2 v, double x, double y) {
    assert_near(v.x, x, 0);
    assert_near(v.y, y, 0);
}

static void assert_rect(amc_map_rect rect, int x, int y, int width, int height) {
    amc_map_rect expected = {x, y, width, height};
    assert_memory_equal(&rect, &expected, sizeof rect);
}

static void a_map_has_its_grid_and_its_files(void **state) {
    (void)state;
    const amc_map *map;
    EACH_SAMPLE(map) {
        assert_string_equal(map->class_name, "cave");
        assert_int_equal(map->render_order, AMC_MAP_LEFT_UP);
        assert_rect((amc_map_rect){map->width, map->height, map->tile_width, map->tile_height}, 3,
                    2, 16, 8);
        assert_at(map->parallax_origin, 4.5, -2);
        assert_int_equal(map->background, 0x10203080);
        assert_int_equal(map->file_count, 3);
        assert_contains(map->files[2], "sample/templates/coin.t");
    }
    map =
        read_well("<map orientation='hexagonal' width='1' height='1' tilewidth='8' tileheight='8' "
                  "hexsidelength='3' staggeraxis='x' staggerindex='even'/>");
    assert_true(map->orientation == AMC_MAP_HEXAGONAL && map->staggers_x && map->staggers_even);
    assert_int_equal(map->hexagon_side, 3);
}

static void properties_have_their_types(void **state) {
    (void)state;
    const amc_map *map;
    EACH_SAMPLE(map) {
        amc_map_properties all = map->properties;
        assert_string_equal(text_of(all, "title"), "Caf\xC3\xA9 & \"bar\"");
        assert_string_equal(text_of(all, "lines"), "one\ntwo");
        assert_near(property(all, "lives", AMC_MAP_INT)->number, -3, 0);
        assert_near(property(all, "gravity", AMC_MAP_FLOAT)->number, 9.81, 0);
        assert_near(property(all, "dark", AMC_MAP_BOOL)->number, 1, 0);
        assert_int_equal(property(all, "sky", AMC_MAP_COLOR)->color, 0x11223380);
        assert_contains(property(all, "music", AMC_MAP_FILE)->path, "/maps/tunes/cave.ogg");
        int start = (int)property(all, "start", AMC_MAP_OBJECT)->number;
        assert_string_equal(amc_map_find_object(map, start)->name, "door");
        amc_map_properties waves = property(all, "waves", AMC_MAP_LIST)->members;
        assert_int_equal(waves.count, 2);
        assert_near(waves.items[0].number, 10, 0);
        assert_string_equal(waves.items[1].members.items[0].text, "calm");
        assert_string_equal(waves.items[1].members.items[0].custom_type, "Mood");
    }
}

static void members_that_json_saves_without_types_can_be_any_that_fits(void **state) {
    (void)state;
    const amc_map *map =
        read_well(TMJ("'properties':[{'name':'c','type':'class','value':{'data':[],"
                      "'tint':'#ff010203','file':'./a/../b','big':3000000000,'in':{'on':true}}}]"));
    amc_map_properties members = property(map->properties, "c", AMC_MAP_CLASS)->members;
    assert_true(property(members, "tint", AMC_MAP_STRING)->is_untyped);
    assert_int_equal(property(members, "tint", AMC_MAP_STRING)->color, 0x010203FF);
    assert_string_equal(property(members, "file", AMC_MAP_STRING)->path, "b");
    assert_near(property(members, "big", AMC_MAP_FLOAT)->number, 3e9, 0);
    assert_int_equal(property(members, "data", AMC_MAP_LIST)->members.count, 0);
    assert_near(
        property(property(members, "in", AMC_MAP_CLASS)->members, "on", AMC_MAP_BOOL)->number, 1,
        0);
}

static void a_sheet_has_its_layout_and_its_tiles(void **state) {
    (void)state;
    const amc_map *map;
    EACH_SAMPLE(map) {
        assert_int_equal(map->tileset_count, 2);
        const amc_map_tileset *sheet = map->tilesets[0];
        assert_string_equal(sheet->class_name, "rock");
        assert_contains(sheet->image.path, "/sample/art/sheet.png");
        assert_int_equal(sheet->image.transparent, 0xFF00FFFF);
        assert_rect(
            (amc_map_rect){sheet->tile_width, sheet->tile_height, sheet->margin, sheet->spacing}, 8,
            6, 1, 2);
        assert_true(sheet->columns == 3 && sheet->tile_count == 9 && sheet->used_count == 8);
        assert_at(sheet->offset, 2, -3);
        assert_true(sheet->has_isometric_grid && sheet->grid_width == 16 &&
                    sheet->grid_height == 8);

        const amc_map_tile *coin = amc_map_find_tile(sheet, 2);
        assert_true(coin->frame_count == 2 && coin->frames[1].tile == 7 &&
                    coin->frames[1].milliseconds == 250);
        assert_true(coin->shape_count == 2 && coin->shapes[1].point_count == 3);
        assert_at(coin->shapes[0].size, 5, 4);
        assert_null(amc_map_find_tile(sheet, 3));
    }
}

static void a_collection_has_an_image_for_each_tile(void **state) {
    (void)state;
    const amc_map *map;
    EACH_SAMPLE(map) {
        const amc_map_tileset *props = map->tilesets[1];
        assert_int_equal(props->object_alignment, AMC_MAP_TOP);
        assert_true(props->is_drawn_at_grid_size && props->preserves_aspect);
        assert_contains(amc_map_find_tile(props, 5)->image.path, "/sample/rocks.png");
        assert_rect(amc_map_find_tile(props, 5)->part, 2, 3, 10, 12);
        assert_true(amc_map_has_tile(props, 0) && !amc_map_has_tile(props, 1));

        amc_map_tile_ref last = amc_map_resolve_gid(map, map->layers[0].chunks[0].gids[5]);
        assert_true(last.tileset == props && last.id == 5 && last.flags == AMC_MAP_TURN_120);
    }
}

static void a_layer_inherits_the_style_of_its_group(void **state) {
    (void)state;
    const amc_map *map;
    EACH_SAMPLE(map) {
        assert_int_equal(map->layer_count, 5);
        const amc_map_layer *sky = &map->layers[2], *things = &map->layers[4];
        assert_ptr_equal(sky->parent, &map->layers[1]);
        assert_at(sky->style.offset, 11.5, 19);
        assert_at(sky->style.parallax, 0.25, 2);
        assert_near(sky->style.opacity, 0.125, 0);
        assert_int_equal(sky->style.tint, 0x80400080);
        assert_true(!sky->style.is_visible && sky->own_style.is_visible);
        assert_true(sky->blend == AMC_MAP_ADD && sky->repeats_x && !sky->repeats_y);
        assert_string_equal(sky->class_name, "backdrop");
        assert_int_equal(sky->image.transparent, 0x00FF00FF);
        assert_true(!things->parent && things->style.is_visible && !things->is_drawn_top_down);
        assert_int_equal(things->color, 0xFF0000FF);
    }
}

static void objects_have_every_shape(void **state) {
    (void)state;
    const amc_map *map;
    EACH_SAMPLE(map) {
        const amc_map_object *objects = map->layers[4].objects;
        for (int shape = AMC_MAP_RECTANGLE; shape <= AMC_MAP_TILE; shape++) {
            assert_int_equal(objects[shape].shape, shape);
        }
        assert_string_equal(objects[0].class_name, "exit");
        assert_string_equal(objects[1].class_name, "pond");
        assert_at(objects[0].position, 1.25, 2);
        assert_at(amc_v2(objects[0].rotation, objects[0].opacity), -15, 0.75);
        assert_true(!objects[0].is_visible && objects[1].is_visible);
        assert_int_equal(objects[AMC_MAP_POLYGON].point_count, 4);
        assert_at(objects[AMC_MAP_POLYGON].points[3], 16, -8);
        assert_at(objects[AMC_MAP_TILE].size, 10, 12);
        assert_int_equal(objects[AMC_MAP_TILE].tile.flags, AMC_MAP_FLIP_X);

        const amc_map_text *text = objects[AMC_MAP_TEXT].text;
        assert_string_equal(text->text, "Hi <you>");
        assert_string_equal(text->font_family, "Serif");
        assert_true(text->pixel_size == 12 && text->color == 0x0000FFFF);
        assert_true(text->wraps && text->is_bold && !text->is_italic && !text->has_kerning);
        assert_true(text->horizontal == AMC_MAP_TEXT_END && text->vertical == AMC_MAP_TEXT_CENTER);
    }
}

static void an_object_wins_over_its_template_which_wins_over_its_tile(void **state) {
    (void)state;
    const amc_map *map;
    EACH_SAMPLE(map) {
        const amc_map_object *plain = amc_map_find_object(map, 10),
                             *big = amc_map_find_object(map, 11);
        assert_true(plain->tile.tileset == map->tilesets[0] && plain->tile.id == 2 &&
                    plain->tile.flags == AMC_MAP_FLIP_Y);
        assert_string_equal(plain->name, "coin");
        assert_string_equal(plain->class_name, "coin");
        assert_at(plain->size, 10, 11);
        assert_at(amc_v2(plain->rotation, big->rotation), 45, 0);

        assert_string_equal(big->name, "big");
        assert_string_equal(big->class_name, "gem");
        assert_at(big->size, 40, 20);
        assert_string_equal(text_of(big->properties, "by_tile"), "tile");
        assert_string_equal(text_of(big->properties, "by_template"), "template");
        assert_string_equal(text_of(big->properties, "by_object"), "object");
        assert_contains(property(big->properties, "sound", AMC_MAP_FILE)->path, "/sets/coin.wav");
        assert_contains(property(big->properties, "script", AMC_MAP_FILE)->path,
                        "/templates/coin.lua");
        amc_map_properties stats = property(big->properties, "stats", AMC_MAP_CLASS)->members;
        assert_near(property(stats, "health", AMC_MAP_INT)->number, 3, 0);
        assert_near(property(stats, "speed", AMC_MAP_FLOAT)->number, 2.5, 0);
    }
}

static void formats_mix_and_a_template_brings_its_own_tileset(void **state) {
    (void)state;
    save_map_text("set.xml", "{'name':'extra','tilewidth':4,'tileheight':4,'image':'e.png'}");
    save_map_text("thing.json", "<template><tileset firstgid='1' source='set.xml'/><object gid='3'>"
                                "<properties><property name='to' type='object' "
                                "value='99'/></properties></object></template>");
    const amc_map *map = read_well(TMJ_OBJECTS(
        "{'template':'thing.json','properties':[{'name':'to','type':'object','value':0}]}"));
    amc_map_tile_ref tile = map->layers[0].objects[0].tile;
    assert_true(map->range_count == 1 && tile.tileset == map->tilesets[1] && tile.id == 2);
}

static void each_part_knows_its_place(void **state) {
    (void)state;
    const amc_map *map = accepted(read_map_file(samples[0]));
    assert_int_equal(amc_map_find_object(map, 2)->place.line, 42);
    assert_contains(map->tilesets[0]->image.place.file, "sets/sheet.tsx");
    assert_int_equal(map->tilesets[0]->image.place.line, 5);
    map = accepted(read_map_file(samples[1]));
    assert_string_equal(map->layers[2].place.json_path, "layers[1].layers[0]");
    assert_string_equal(map->tilesets[0]->tiles[0].shapes[1].place.json_path,
                        "tiles[0].objectgroup.objects[1]");
}

#define PLAIN "AQAAAAAAAAADAACABAAAAA=="
#define ZLIB "eJxjZIAAZgaGBhYgDQACyACJ"
#define GZIP "H4sIAAAAAAACA2NkgABmBoYGFiANAOL62PIQAAAA"
#define ZSTD "KLUv/QRYgQAAAQAAAAAAAAADAACABAAAAB6yNPM="

static void every_encoding_gives_the_same_cells(void **state) {
    (void)state;
    static const char *const texts[] = {
        TMX_DATA("", "<tile gid='1'/>\n<tile/><tile gid='2147483651'></tile> <tile gid='4'/>"),
        TMX_DATA("encoding='csv'", "\r\n1,0,\r\n2147483651,4\r\n"),
        TMX_DATA("encoding='csv'", "<![CDATA[1, 2147483648 ,]]>2147483651,<!-- -->4,"),
        TMX_DATA("encoding='base64'", "\n  " PLAIN "\n "),
        TMX_DATA("encoding='base64'", "AQAAAAAAAAAD\nAACABAAAAA"),
        TMX_DATA("encoding='base64' compression='zlib'", ZLIB),
        TMX_DATA("encoding='base64' compression='gzip'", GZIP),
        TMX_DATA("encoding='base64' compression='zstd'", ZSTD),
        TMJ_DATA("'data' : [ 1,0,\n2147483651,4 ]"),
        TMJ_DATA("'encoding':'csv','data':[1.0,0.0,2147483651.0,4.0]"),
        TMJ_DATA("'encoding':'base64','compression':'','data':'" PLAIN "'"),
        TMJ_DATA("'encoding':'base64','compression':'zlib','data':'" ZLIB "'"),
        TMJ_DATA("'encoding':'base64','compression':'gzip','data':'" GZIP "'"),
        TMJ_DATA("'encoding':'base64','compression':'zstd','data':'" ZSTD "'"),
    };
    static const uint32_t expected[] = {1, 0, AMC_MAP_FLIP_X | 3, 4};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        const amc_map_layer *layer = read_well(texts[i])->layers;
        assert_int_equal(layer->chunk_count, 1);
        assert_rect(layer->chunks[0].area, 0, 0, 2, 2);
        assert_memory_equal(layer->chunks[0].gids, expected, sizeof expected);
    }
}

static void chunks_keep_their_places_and_give_the_bounds(void **state) {
    (void)state;
    static const char *const texts[] = {
        TMX_DATA("encoding='csv'", "<chunk x='-16' y='2' width='2' height='1'>1,2</chunk>\n"
                                   "<chunk x='4' y='-8' width='1' height='2'>3,4</chunk>"),
        TMX_DATA("", "<chunk x='-16' y='2' width='2' height='1'><tile/><tile/></chunk>\n"
                     "<chunk x='4' y='-8' width='1' height='2'><tile/><tile gid='4'/></chunk>"),
        TMJ_DATA(
            "'startx':-16,'starty':-8,'chunks':[{'x':-16,'y':2,'width':2,'height':1,'data':[1,2]},"
            "{'x':4,'y':-8,'width':1,'height':2,'data':[3,4]}]"),
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        const amc_map_layer *layer = read_well(texts[i])->layers;
        assert_int_equal(layer->chunk_count, 2);
        assert_rect(layer->chunks[1].area, 4, -8, 1, 2);
        assert_int_equal(layer->chunks[1].gids[1], 4);
        assert_rect(layer->bounds, -16, -8, 21, 11);
    }
    assert_int_equal(read_well(TMX_DATA("encoding='csv'", ""))->layers[0].chunk_count, 0);
    assert_int_equal(read_well(TMJ_DATA("'chunks':[]"))->layers[0].chunk_count, 0);
}

static void old_tmx_is_read(void **state) {
    (void)state;
    const amc_map *map = read_well("<!DOCTYPE map SYSTEM 'missing.dtd'>" TMX(
        "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='s.png'/><tile "
        "id='0'><objectgroup>"
        "<properties><property name='p' value='v'/></properties></objectgroup></tile></tileset>"
        "<imagelayer x='3' y='4'/><objectgroup><object gid='900'/><object "
        "id='5'/><object/></objectgroup>"));
    assert_true(map->tilesets[0]->tile_count == 0 && map->tilesets[0]->used_count == 900);
    assert_string_equal(text_of(map->tilesets[0]->tiles[0].properties, "p"), "v");
    assert_at(map->layers[0].style.offset, 3, 4);
    const amc_map_object *objects = map->layers[1].objects;
    assert_at(objects[0].size, 8, 8);
    assert_true(objects[0].id == 6 && objects[1].id == 5 && objects[2].id == 7);
}

static void json_from_before_1_2_is_read(void **state) {
    (void)state;
    const amc_map *map =
        read_well(TMJ("'version':1,'properties':{'n':'5','s':'5'},'propertytypes':{'n':'int'},"
                      "'tilesets':[{'firstgid':1,'tilewidth':8,'tileheight':8,'image':'s.png','"
                      "tiles':{'10':{'type':'a'}},"
                      "'tileproperties':{'10':{'p':1.5},'2':{'q':'r'}},'tilepropertytypes':{'10':{'"
                      "p':'float'}}}]"));
    assert_near(property(map->properties, "n", AMC_MAP_INT)->number, 5, 0);
    assert_string_equal(text_of(map->properties, "s"), "5");
    const amc_map_tile *tile = amc_map_find_tile(map->tilesets[0], 10);
    assert_string_equal(tile->class_name, "a");
    assert_near(property(tile->properties, "p", AMC_MAP_FLOAT)->number, 1.5, 0);
    assert_string_equal(text_of(amc_map_find_tile(map->tilesets[0], 2)->properties, "q"), "r");
}

static void of_two_with_the_same_name_or_first_gid_the_later_holds(void **state) {
    (void)state;
    const amc_map *map = read_well(
        TMX("<properties><property name='p' value='a'/><property name='p' value='b'/></properties>"
            "<tileset firstgid='1' name='empty'/>" TMX_SHEET));
    assert_int_equal(map->properties.count, 1);
    assert_string_equal(text_of(map->properties, "p"), "b");
    assert_string_equal(amc_map_resolve_gid(map, 1).tileset->name, "s");
}

static void paths_are_taken_from_the_file_that_holds_them(void **state) {
    (void)state;
    static const char *const paths[][2] = {
        {"a.png", "in/a.png"},
        {"./x//../a b.png", "in/a b.png"},
        {"..\\art\\a.png", "art/a.png"},
        {"../../../a", "../../a"},
        {"..", "."},
        {".", "in"},
        {"", ""},
        {"/art/x/../a", "/art/a"},
        {"C:\\art\\a", "C:/art/a"},
        {"\\\\share\\a", "//share/a"},
        {"file:///art/a", "/art/a"},
        {"file:///C:/a", "C:/a"},
        {"game://x/../a", "game://x/../a"},
    };
    make_folder("in");
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        char text[256];
        snprintf(text, sizeof text, TMX_PROPERTY("type='file' value='%s'"), paths[i][0]);
        save_map_text("in/m", text);
        assert_string_equal(accepted(read_map_file("in/m"))->properties.items[0].path, paths[i][1]);
    }
}

static void assert_has_the_accent(void) {
    assert_string_equal(text_of(accepted(read_map_file("m"))->properties, "p"), "\xC3\xA9");
}

static void a_file_may_have_a_byte_order_mark_or_be_utf_16_or_gzip(void **state) {
    (void)state;
    save_map_text("m", "\xEF\xBB\xBF" TMX_PROPERTY("value='\xC3\xA9'"));
    assert_has_the_accent();
    save_map_text("m", "\xEF\xBB\xBF\r\n" TMJ("'properties':{'p':'\xC3\xA9'}"));
    assert_has_the_accent();
    static const char latin[] = TMX_PROPERTY("value='\xE9'");
    save_map_text("m", repeated("<?xml version='1.0' encoding='ISO-8859-1'?>", latin, 1, ""));
    assert_has_the_accent();
    for (size_t low = 0; low < 2; low++) {
        unsigned char wide[2 * sizeof latin] = {0};
        wide[low] = 0xFF;
        wide[!low] = 0xFE;
        for (size_t i = 0; latin[i]; i++) wide[2 + 2 * i + low] = (unsigned char)latin[i];
        save_bytes("m", wide, sizeof wide);
        assert_has_the_accent();
    }
    gzFile packed = gzopen("m", "wb");
    assert_true(gzputs(packed, TMX_PROPERTY("value='\xC3\xA9'")) > 0);
    assert_int_equal(gzclose(packed), Z_OK);
    assert_has_the_accent();
}

static void numbers_are_rounded_exactly_in_any_locale(void **state) {
    (void)state;
    static const struct {
        const char *text;
        double value;
    } numbers[] = {{"0.1", 0.1},
                   {"-1.25E+3", -1250},
                   {"9007199254740993.01", 9007199254740994.0},
                   {"1.7976931348623157e308", 0x1.fffffffffffffp1023},
                   {"1e-7", 1e-7},
                   {"123456789012345678901234567890", 123456789012345678901234567890.0}};
    assert_true(enter_foreign_locale());
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        char text[256];
        snprintf(text, sizeof text, TMX_PROPERTY("type='float' value='%s'"), numbers[i].text);
        assert_memory_equal(&read_well(text)->properties.items[0].number, &numbers[i].value,
                            sizeof(double));
        snprintf(text, sizeof text, TMJ("'properties':{'p':%s}"), numbers[i].text);
        assert_memory_equal(&read_well(text)->properties.items[0].number, &numbers[i].value,
                            sizeof(double));
    }
    setlocale(LC_NUMERIC, "C");
}

static const char *describe(program *run, const char *path) {
    assert_int_equal(program_run(run, PROGRAM("level"), path, "--describe"), 0);
    return run->out;
}

static void a_description_is_the_same_for_tmx_and_json(void **state) {
    (void)state;
    static program tmx, json;
    assert_string_equal(describe(&tmx, samples[0]), describe(&json, samples[1]));
    json_t *root = json_loads(tmx.out, 0, NULL), *layers = json_object_get(root, "layers");
    const char *title, *class_name;
    int count;
    assert_int_equal(json_unpack(root, "{s:{s:{s:s}}}", "properties", "title", "value", &title), 0);
    assert_int_equal(json_unpack(layers, "[{s:{s:i}}, {}, {s:[{s:s}]}]", "cells", "count", &count,
                                 "objects", "class", &class_name),
                     0);
    assert_string_equal(title, "Caf\xC3\xA9 & \"bar\"");
    assert_string_equal(class_name, "exit");
    assert_int_equal(count, 5);
    json_decref(root);
}

static void a_description_follows_the_cells_and_not_their_chunks(void **state) {
    (void)state;
    static program first, second;
    save_map_text("m", TMX_DATA("", "1,2,0,0"));
    describe(&first, "m");
    save_map_text("m", TMX_DATA("", "<chunk x='1' width='1' height='1'>2</chunk><chunk x='-1' "
                                    "width='2' height='1'>0,1</chunk>"));
    assert_string_equal(first.out, describe(&second, "m"));
    save_map_text("m", TMX_DATA("", "2,1,0,0"));
    assert_string_not_equal(first.out, describe(&second, "m"));
    save_map_text("m", TMX_DATA("", "1,268435458,0,0"));
    assert_string_not_equal(first.out, describe(&second, "m"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        logged_test(a_map_has_its_grid_and_its_files),
        logged_test(properties_have_their_types),
        logged_test(members_that_json_saves_without_types_can_be_any_that_fits),
        logged_test(a_sheet_has_its_layout_and_its_tiles),
        logged_test(a_collection_has_an_image_for_each_tile),
        logged_test(a_layer_inherits_the_style_of_its_group),
        logged_test(objects_have_every_shape),
        logged_test(an_object_wins_over_its_template_which_wins_over_its_tile),
        logged_test(formats_mix_and_a_template_brings_its_own_tileset),
        logged_test(each_part_knows_its_place),
        logged_test(every_encoding_gives_the_same_cells),
        logged_test(chunks_keep_their_places_and_give_the_bounds),
        logged_test(old_tmx_is_read),
        logged_test(json_from_before_1_2_is_read),
        logged_test(of_two_with_the_same_name_or_first_gid_the_later_holds),
        logged_test(paths_are_taken_from_the_file_that_holds_them),
        logged_test(a_file_may_have_a_byte_order_mark_or_be_utf_16_or_gzip),
        logged_test(numbers_are_rounded_exactly_in_any_locale),
        logged_test(a_description_is_the_same_for_tmx_and_json),
        logged_test(a_description_follows_the_cells_and_not_their_chunks),
    };
    enter_scratch_folder();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
