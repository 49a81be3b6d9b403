/* What levels look like, where Tiled 1.8 cannot be the judge. The image "flag.png" is 32 by 16
 * pixels in four quarters: red and green above, blue and yellow below. */
#include "map_texts.h"
#include "placement/placement.h"
#include "read/read.h"
#include "render/stage.h"
#include "support/allocations.h"
#include "support/program.h"

#include <amc/level.h>

#include <string.h>

#define FLAG "<image source='flag.png' width='32' height='16'/>"

/* The sheet's tiles are the quarters, and the collection's one tile is the whole flag. */
#define SHEET(tiles)                                                                              \
    "<tileset firstgid='1' tilewidth='16' tileheight='8' tilecount='4' columns='2'>\n" FLAG tiles \
    "</tileset>"
#define COLLECTION(attributes) \
    "<tileset firstgid='1' " attributes "><tile id='0'>" FLAG "</tile></tileset>"
#define LAYER(attributes, cells)                                                          \
    "<layer name='tiles' width='2' height='1' " attributes "><data encoding='csv'>" cells \
    "</data></layer>"
#define OBJECT(attributes) "<objectgroup><object id='1' name='thing' " attributes "/></objectgroup>"

static const amc_color QUARTERS[] = {PURE_RED, PURE_GREEN, PURE_BLUE, PURE_YELLOW};

static void copy_image(const char *from, size_t missing) {
    uint8_t bytes[4096];
    save_bytes("flag.png", bytes, load_bytes(from, bytes, sizeof bytes) - missing);
}

/* The map has two cells of 40 by 40 pixels, and its body starts on line 2. */
static void write_map(const char *attributes, const char *body) {
    char text[4096];
    snprintf(text, sizeof text,
             "<map width='2' height='1' tilewidth='40' tileheight='40' %s>\n%s</map>",
             *attributes ? attributes : "orientation='orthogonal'", body);
    save_text("map.tmx", text);
}

/* The map's top left corner is in the middle of the stage, pixel for pixel. */
static amc_manager load(void) {
    return amc_level_load(&(amc_level_desc){"map.tmx", .pixels_per_unit = 1});
}

static amc_manager show(const char *body) {
    write_map("", body);
    amc_manager level = load();
    assert_true(amc_manager_is_alive(level));
    stage_shoot();
    return level;
}

static void unload(amc_manager level) {
    amc_manager_remove(level);
    run_frames(2);
}

static const char *texture_of(amc_manager level) {
    return amc_sprite_describe(amc_sprite_of(amc_level_find(level, "thing"))).texture;
}

static int open_stage(void **state) {
    copy_image(IMAGES "rgb.png", 0);
    return stage_open(state);
}

#define scenery_test(test) cmocka_unit_test_setup_teardown(test, open_stage, fixture_stop)

static void a_tile_may_be_a_part_of_its_image(void **state) {
    (void)state;
    show("<tileset firstgid='1'><tile id='0' x='16' y='8' width='10' height='6'>" FLAG "</tile>"
         "<tile id='5' x='0' y='0' width='5' height='8'>" FLAG
         "</tile></tileset>" LAYER("", "1,6"));
    assert_box(PURE_YELLOW, MIDDLE, MIDDLE + 34, 10, 6);
    assert_box(PURE_RED, MIDDLE + 40, MIDDLE + 32, 5, 8);
    assert_int_equal(stage_count(PURE_GREEN) + stage_count(PURE_BLUE), 0);
}

static void an_image_may_have_more_parts_than_a_texture_lists_frames(void **state) {
    (void)state;
    save_text("map.tmx",
              repeated("<map " TMX_GRID "><tileset firstgid='1'>",
                       "<tile id='#' width='2' height='2'><image source='flag.png'/></tile>",
                       AMC_MAX_LISTED_FRAMES + 1,
                       "</tileset>" OBJECT("gid='65538' y='2'") "</map>"));
    free_repeated();
    load();
    stage_shoot();
    assert_box(PURE_RED, MIDDLE, MIDDLE, 2, 2);
}

static void tiles_at_the_size_of_the_grid_stretch_or_keep_their_aspect(void **state) {
    (void)state;
    amc_manager level = show(COLLECTION("tilerendersize='grid'") LAYER("", "1,0"));
    assert_box(PURE_YELLOW, MIDDLE + 20, MIDDLE + 20, 20, 20);
    unload(level);

    level =
        show(COLLECTION("tilerendersize='grid' fillmode='preserve-aspect-fit'") LAYER("", "1,0"));
    assert_box(PURE_YELLOW, MIDDLE + 20, MIDDLE + 20, 20, 10);
    amc_controlee tiles = amc_level_find(level, "tiles");
    assert_true(amc_level_set_tile(tiles, amc_v2(1, -1), 0));
    assert_true(amc_level_set_tile(tiles, amc_v2(41, -1), 1 | AMC_MAP_FLIP_DIAGONAL));
    stage_shoot();
    assert_box(PURE_GREEN, MIDDLE + 50, MIDDLE + 20, 10, 20);
    unload(level);

    show(COLLECTION("fillmode='preserve-aspect-fit'")
             OBJECT("gid='1' y='64' width='64' height='64'"));
    assert_box(PURE_RED, MIDDLE, MIDDLE + 16, 32, 16);
}

static void layers_may_add_their_light_and_objects_have_an_opacity(void **state) {
    (void)state;
    show(SHEET("") LAYER("", "1,1") LAYER("mode='add'", "3,0") //
         "<objectgroup mode='add' opacity='0.5'><object gid='2' x='40' y='40' opacity='0.5'/>"
         "</objectgroup><imagelayer mode='add' offsety='24'>" FLAG "</imagelayer>");
    assert_pixel(MIDDLE + 1, MIDDLE + 35, 0xFF00FFFF);
    assert_pixel(MIDDLE + 41, MIDDLE + 35, 0xFF4000FF);

    write_map("", SHEET("") LAYER("mode='color-burn'", "1,1"));
    assert_refused(load().id, "map.tmx:3: the blend mode \"color-burn\" is not supported");
}

/* The middle of each quarter must be drawn where that map from the tile's pixels puts it. */
static void assert_quarters_at(amc_transform transform, amc_affine from_tile) {
    for (int i = 0; i < 4; i++) {
        amc_vec2 local = amc_affine_point(from_tile, amc_v2(i % 2 ? 24 : 8, i / 2 ? 12 : 4));
        amc_vec2 expected = amc_world_to_screen(amc_transform_point(transform, local));
        amc_bounds seen = stage_box(QUARTERS[i]);
        assert_near((seen.min.x + seen.max.x) / 2, expected.x, 0.75);
        assert_near((seen.min.y + seen.max.y) / 2, expected.y, 0.75);
    }
}

static void assert_placed_as_drawn(const char *orientation, const char *layer, uint32_t gid) {
    char body[1024];
    snprintf(body, sizeof body,
             "<tileset firstgid='1' objectalignment='top'><tileoffset x='3' y='-5'/>"
             "<tile id='0'>" FLAG "</tile></tileset>%s%u%s",
             layer, gid, strstr(layer, "csv") ? "</data></layer>" : "'/></objectgroup>");
    write_map(orientation, body);
    amc_manager level = load();
    stage_shoot();
    amc_map *map = amc_map_read("test", "map.tmx");
    amc_placement placement;
    assert_true(amc_placement_init("test", &placement, map, 1, amc_v2(0, 0)));
    if (map->layers->object_count) {
        amc_object_place place = amc_place_object(&placement, map->layers, map->layers->objects);
        assert_quarters_at((amc_transform){place.position, place.angle, {1, 1}}, place.to_local);
    } else {
        amc_layer_place place = amc_place_layer(&placement, map->layers);
        amc_vec2 cell =
            amc_vec2_add(place.position, amc_cell_center(place.tiling, (amc_cell){1, 0}));
        assert_quarters_at((amc_transform){cell, 0, {1, 1}},
                           amc_place_tile(&placement, amc_map_resolve_gid(map, gid)));
    }
    amc_placement_free(&placement);
    amc_map_free(map);
    unload(level);
}

static void a_tiles_own_pixels_are_placed_where_they_are_drawn_under_every_flag(void **state) {
    (void)state;
    static const char *const orientations[] = {
        "orientation='orthogonal'", "orientation='isometric'",
        "orientation='hexagonal' hexsidelength='15' staggeraxis='x' staggerindex='even'"};
    static const char *const layers[] = {
        "<layer width='2' height='1'><data encoding='csv'>0,",
        "<objectgroup><object x='9' y='7' width='48' height='32' rotation='30' gid='"};
    for (uint32_t i = 0; i < 3 * 2 * 16; i++)
        assert_placed_as_drawn(orientations[i / 32], layers[i / 16 % 2], 1 | i << 28);
}

static void tiles_and_tile_objects_are_animated(void **state) {
    (void)state;
    show(SHEET("<tile id='0'><animation><frame tileid='1' duration='100'/>"
               "<frame tileid='2' duration='0'/></animation></tile>") LAYER("", "1,0")
             OBJECT("gid='1' x='50' y='40'"));
    assert_int_equal(stage_count(PURE_GREEN), 2 * 16 * 8);
    /* A frame of no duration ends the animation, as in Tiled. */
    for (int i = 0; i < 3; i++) {
        run_frames(10);
        stage_shoot();
        assert_int_equal(stage_count(PURE_BLUE), 2 * 16 * 8);
    }
}

static void a_tile_object_shows_another_tile_at_its_own_scale_flips_and_corner(void **state) {
    (void)state;
    amc_manager level =
        show(SHEET("<tile id='1'><animation><frame tileid='1' duration='100'/>"
                   "<frame tileid='2' duration='0'/></animation></tile>") //
             "<tileset firstgid='5'><tile id='0'>" FLAG "</tile></tileset>" LAYER("", "0,0")
                 OBJECT("gid='2147483649' x='4' y='40' width='24' height='16'"));
    amc_controlee thing = amc_level_find(level, "thing");
    assert_true(amc_level_show_tile(thing, 2));
    run_frames(10);
    stage_shoot();
    assert_box(PURE_BLUE, MIDDLE + 4, MIDDLE + 24, 24, 16);

    assert_true(amc_level_show_tile(thing, 5));
    run_frames(10);
    stage_shoot();
    assert_box(PURE_RED, MIDDLE + 28, MIDDLE + 8, 24, 16);
    assert_true(amc_level_show_tile(thing, 5 | AMC_MAP_FLIP_X | AMC_MAP_FLIP_Y));

    assert_refused(amc_level_show_tile(thing, 0), "id is 0, which is no tile");
    assert_refused(amc_level_show_tile(thing, 1 | AMC_MAP_FLIP_DIAGONAL), "id turns its tile");
    assert_refused(amc_level_show_tile(amc_level_find(level, "tiles"), 1), "tile object");
    stage_shoot();
    assert_box(PURE_RED, MIDDLE + 4, MIDDLE + 24, 24, 16);
}

static void a_text_is_aligned_in_its_box_and_turns_with_it(void **state) {
    (void)state;
    show("<objectgroup><object width='90' height='60' rotation='90'>"
         "<text pixelsize='30' color='#ff0000' halign='right' valign='bottom'>%s</text>"
         "</object></objectgroup>");
    amc_bounds ink = stage_box(PURE_RED);
    assert_near(ink.max.y, MIDDLE + 87, 4);
    assert_near(ink.min.x, MIDDLE - 53, 4);
}

static void pixels_are_hard_unless_the_level_is_smooth(void **state) {
    (void)state;
    unload(show(COLLECTION("") OBJECT("gid='1' y='64' width='96' height='64'")));
    assert_int_equal(stage_count(PURE_RED), 48 * 32);
    amc_level_load(&(amc_level_desc){"map.tmx", .pixels_per_unit = 1, .smooth = true});
    stage_shoot();
    assert_in_range(stage_count(PURE_RED), 44 * 28, 47 * 31);
}

static void parallax_lines_up_at_the_maps_own_origin(void **state) {
    (void)state;
    write_map("orientation='orthogonal' parallaxoriginx='30' parallaxoriginy='20'",
              SHEET("") "<group parallaxx='0.5'>" LAYER("parallaxx='0.5' parallaxy='2'", "1,0")
                  OBJECT("gid='2' y='8'") "</group>");
    amc_level_load(&(amc_level_desc){"map.tmx", .pixels_per_unit = 2, .position = {100, 50}});
    amc_camera_set_zoom(2);
    amc_camera_set_position(amc_v2(115, 40));
    stage_shoot();
    assert_box(PURE_RED, MIDDLE - 30, MIDDLE + 12, 16, 8);
    assert_box(PURE_GREEN, MIDDLE - 30, MIDDLE - 20, 16, 8);
    amc_camera_set_position(amc_v2(135, 35));
    stage_shoot();
    assert_box(PURE_RED, MIDDLE - 40, MIDDLE - 8, 16, 8);
    assert_box(PURE_GREEN, MIDDLE - 50, MIDDLE - 30, 16, 8);
}

static void parallax_is_put_back_whichever_level_goes_first(void **state) {
    (void)state;
    amc_camera_set_parallax(0, amc_v2(3, 3));
    for (int first = 0; first < 2; first++) {
        amc_manager levels[2];
        levels[0] = show(SHEET("") LAYER("parallaxx='0.5'", "1,0"));
        levels[1] = show(SHEET("") LAYER("", "1,0"));
        assert_near(amc_camera_parallax(0).x, 1, 0);
        unload(levels[first]);
        assert_near(amc_camera_parallax(0).x, first ? 0.5 : 1, 0);
        unload(levels[!first]);
        assert_near(amc_camera_parallax(0).x, 3, 0);
    }
}

#define KEPT_MAP(parallax, gid)                                                             \
    "<properties><property name='gid' type='int' value='" #gid "'/></properties>" SHEET("") \
        LAYER("parallaxx='" #parallax "'", "0,0") OBJECT("gid='" #gid "' y='8'")

/* The level must be whole: its property, its picture, and a tile that is shown only now. */
static void assert_level_works(amc_manager level, int gid) {
    assert_int_equal(amc_property_int(amc_level_describe(level).properties, "gid", 0), gid);
    stage_shoot();
    assert_int_equal(stage_count(QUARTERS[gid - 1]), 16 * 8);
    assert_true(amc_level_show_tile(amc_level_find(level, "thing"), 4));
    stage_shoot();
    assert_int_equal(stage_count(PURE_YELLOW), 16 * 8);
}

static void restores_cross_the_loading_and_removal_of_levels_in_any_order(void **state) {
    (void)state;
    amc_camera_set_parallax(0, amc_v2(3, 3));
    amc_snapshot before = amc_snapshot_take();
    amc_manager first = show(KEPT_MAP(0.5, 1));
    char texture[256];
    snprintf(texture, sizeof texture, "%s", texture_of(first));
    amc_snapshot with_first = amc_snapshot_take();
    amc_manager second = show(KEPT_MAP(2, 2));
    amc_snapshot with_both = amc_snapshot_take();
    unload(first);
    amc_snapshot with_second = amc_snapshot_take();
    unload(second);

    for (int round = 0; round < 2; round++) {
        amc_snapshot_restore(with_first);
        assert_refused(*amc_level_describe(second).class_name, "stale");
        assert_level_works(first, 1);
        unload(first);
        assert_near(amc_camera_parallax(0).x, 3, 0);
        assert_false(amc_texture_is_loaded(texture));

        amc_snapshot_restore(with_both);
        unload(second);
        assert_near(amc_camera_parallax(0).x, 0.5, 0);
        assert_level_works(first, 1);

        amc_snapshot_restore(before);
        assert_refused(*amc_level_describe(first).class_name, "stale");
        assert_level_works(show(KEPT_MAP(1, 3)), 3);

        amc_snapshot_restore(with_second);
        assert_level_works(second, 2);
        unload(second);
        assert_near(amc_camera_parallax(0).x, 3, 0);
    }
}

static void a_level_is_freed_once_neither_the_game_nor_a_snapshot_has_it(void **state) {
    (void)state;
    amc_snapshot before = amc_snapshot_take();
    int64_t blocks = 0;
    for (int i = 0; i < 8; i++) {
        show(KEPT_MAP(0.5, 1));
        amc_snapshot loaded = amc_snapshot_take();
        amc_snapshot_restore(before);
        amc_snapshot_free(loaded);
        if (i == 3) blocks = allocations_live_in_system();
    }
    assert_int_equal(allocations_live_in_system(), blocks);
}

static void a_game_can_draw_between_two_layers(void **state) {
    (void)state;
    amc_manager level = show(SHEET("") LAYER("", "1,1") LAYER("parallaxx='2'", "2,0"));
    int free_layer = amc_level_layer_of(amc_level_find(level, "tiles")).draw_layer + 1;
    stage_add(amc_v2(0, 0), &(amc_sprite_desc){.size.x = 200, .layer = free_layer});
    stage_shoot();
    assert_int_equal(stage_count(PURE_RED), 0);
    assert_int_equal(stage_count(PURE_GREEN), 16 * 8);
    assert_near(amc_camera_parallax(free_layer).x, 1, 0);
}

static void levels_share_an_image_until_the_last_is_unloaded(void **state) {
    (void)state;
    amc_manager first = show(SHEET("") OBJECT("gid='1' y='8'"));
    amc_manager second = show(SHEET("") OBJECT("gid='2' y='20'"));
    char id[256];
    snprintf(id, sizeof id, "%s", texture_of(first));
    assert_string_equal(texture_of(second), id);
    unload(first);
    stage_shoot();
    assert_int_equal(stage_count(PURE_GREEN), 16 * 8);
    unload(second);
    assert_false(amc_texture_is_loaded(id));
}

static void a_new_level_shows_a_saved_image_and_an_old_one_keeps_its_own(void **state) {
    (void)state;
    show(SHEET("") LAYER("", "1,0"));
    copy_image(IMAGES "grey-key.png", 0);
    show(SHEET("") LAYER("", "0,1"));
    assert_box(PURE_RED, MIDDLE, MIDDLE + 32, 16, 8);
    assert_box(0x404040FF, MIDDLE + 40, MIDDLE + 32, 16, 8);
}

static void a_bad_image_is_refused_with_its_place_and_changes_nothing(void **state) {
    (void)state;
    show(SHEET("") LAYER("", "1,2"));
    static shot before;
    before = stage.seen;

    write_map("", SHEET("") LAYER("parallaxx='0'", "1,0") //
              "\n<imagelayer><image source='absent.png'/></imagelayer>");
    assert_refused(load().id, "amc_level_load: map.tmx:4: cannot read absent.png");
    write_map("",
              "<tileset firstgid='1' tilewidth='16' tileheight='16' tilecount='4' columns='2'>\n"
              "<image source='flag.png' width='32' height='32'/></tileset>" LAYER("", "1,3"));
    assert_refused(load().id, "map.tmx:3: tile 2 is outside flag.png, which is 32 by 16");
    write_map("", "<tileset firstgid='1'>\n<tile id='7' x='20' y='0' width='16' height='8'>" FLAG
                  "</tile></tileset>");
    assert_refused(load().id, "map.tmx:3: tile 7 is 16 by 8 at (20, 0), outside flag.png");
    write_map("", SHEET("") LAYER("", "1,2"));
    copy_image(IMAGES "rgb.png", 20);
    assert_refused(load().id, "map.tmx:3: flag.png is cut short");

    run_frames(2);
    amc_camera_set_position(amc_v2(0, 0));
    stage_shoot();
    assert_int_equal(stage_differences(&before, 0), 0);
    assert_near(amc_camera_parallax(0).x, 1, 0);
}

static void running_out_of_memory_leaves_no_picture_and_no_parallax(void **state) {
    (void)state;
    write_map("", SHEET("<tile id='0'><animation><frame tileid='1' "
                        "duration='9'/></animation></tile>") "<tileset firstgid='5'><tile "
                                                             "id='0'>" FLAG "</tile></tileset>" //
              LAYER("parallaxx='0.5'", "1,5") OBJECT("gid='1'")                                 //
              "<imagelayer repeatx='1'>" FLAG "</imagelayer>");
    for (int64_t nth = 1;; nth++) {
        allocations_fail_nth(nth, false);
        amc_manager level = load();
        bool failed = allocations_failed();
        allocations_fail_nth(0, false);
        assert_int_equal(log_take_errors(), !level.id);
        if (!failed) break;
        if (level.id) amc_manager_remove(level);
        run_frames(1);
        stage_shoot();
        assert_int_equal(stage_count(AMC_BLACK), STAGE_SIZE * STAGE_SIZE);
        assert_near(amc_camera_parallax(0).x, 1, 0);
    }
}

static void a_capsule_is_marked_with_round_ends(void **state) {
    (void)state;
    static program run;
    write_map("", "<objectgroup color='#ff0000'><object x='10' y='10' width='60' height='20'>"
                  "<capsule/></object></objectgroup>");
    assert_int_equal(program_run(&run, PROGRAM("level"), "map.tmx", "--render", "map.png"), 0);
    assert_true(amc_texture_load(&(amc_texture_desc){.path = "map.png", .nearest = true}));
    stage_add(amc_v2(40, -20), &(amc_sprite_desc){"map.png", .size = {80, 40}});
    stage_shoot();
    assert_pixel(MIDDLE + 21, MIDDLE + 9, PURE_RED);
    assert_pixel(MIDDLE + 58, MIDDLE + 30, PURE_RED);
    assert_pixel(MIDDLE + 40, MIDDLE + 20, 0x320000FF);
    assert_pixel(MIDDLE + 10, MIDDLE + 10, AMC_BLACK);

    assert_int_equal(program_run(&run, PROGRAM("level"), "map.tmx", "--render", "no/map.png"), 1);
    assert_contains(run.err, "cannot write no/map.png");
}

static void a_picture_of_a_map_never_replaces_one_of_its_files(void **state) {
    (void)state;
    static program run;
    write_map("", SHEET("") LAYER("", "1,2"));
    assert_int_equal(program_run(&run, PROGRAM("level"), "map.tmx", "--render", "./flag.png"), 1);
    assert_contains(run.err, "./flag.png is one of the map's own files");
    assert_int_equal(program_run(&run, PROGRAM("level"), "map.tmx", "--render", "map.tmx"), 1);
    for (int i = 0; i < 2; i++)
        assert_int_equal(program_run(&run, PROGRAM("level"), "map.tmx", "--render", "map.png"), 0);
    load();
    stage_shoot();
    assert_box(PURE_RED, MIDDLE, MIDDLE + 32, 16, 8);
}

static void an_object_has_the_size_of_its_image_with_a_renderer_or_without(void **state) {
    (void)state;
    copy_image(IMAGES "rgb.png", 0);
    write_map("",
              "<tileset firstgid='1'><tile id='0'><image source='flag.png'/></tile></tileset>" //
              OBJECT("gid='1' x='10' y='30'"));
    for (int drawn = 0; drawn < 2; drawn++) {
        assert_true(drawn ? stage_open_with((amc_renderer_desc){0}, (amc_settings){0})
                          : amc_open(&(amc_app_desc){0}));
        amc_level_object thing = amc_level_object_of(amc_level_find(load(), "thing"));
        assert_true(thing.size.x == 32 && thing.size.y == 16);
        assert_true(thing.position.x == 26 && thing.position.y == -22);
        assert_int_equal(amc_close(), 0);
    }
}

int main(void) {
    enter_scratch_folder();
    const struct CMUnitTest tests[] = {
        scenery_test(a_tile_may_be_a_part_of_its_image),
        scenery_test(an_image_may_have_more_parts_than_a_texture_lists_frames),
        scenery_test(tiles_at_the_size_of_the_grid_stretch_or_keep_their_aspect),
        scenery_test(layers_may_add_their_light_and_objects_have_an_opacity),
        scenery_test(a_tiles_own_pixels_are_placed_where_they_are_drawn_under_every_flag),
        scenery_test(tiles_and_tile_objects_are_animated),
        scenery_test(a_tile_object_shows_another_tile_at_its_own_scale_flips_and_corner),
        scenery_test(a_text_is_aligned_in_its_box_and_turns_with_it),
        scenery_test(pixels_are_hard_unless_the_level_is_smooth),
        scenery_test(parallax_lines_up_at_the_maps_own_origin),
        scenery_test(parallax_is_put_back_whichever_level_goes_first),
        scenery_test(restores_cross_the_loading_and_removal_of_levels_in_any_order),
        scenery_test(a_level_is_freed_once_neither_the_game_nor_a_snapshot_has_it),
        scenery_test(a_game_can_draw_between_two_layers),
        scenery_test(levels_share_an_image_until_the_last_is_unloaded),
        scenery_test(a_new_level_shows_a_saved_image_and_an_old_one_keeps_its_own),
        scenery_test(a_bad_image_is_refused_with_its_place_and_changes_nothing),
        scenery_test(running_out_of_memory_leaves_no_picture_and_no_parallax),
        scenery_test(a_capsule_is_marked_with_round_ends),
        scenery_test(a_picture_of_a_map_never_replaces_one_of_its_files),
        app_test(an_object_has_the_size_of_its_image_with_a_renderer_or_without),
    };
    return run_in_software(tests);
}
