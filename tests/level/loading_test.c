/* Levels as a program meets them: hooks, properties, tiles, failures, and amc-level's reloading. */
#include "small_map.h"

#include "../../addons/level/program/extent.h"
#include "../../addons/level/program/watched_map.h"
#include "map_texts.h"
#include "support/allocations.h"
#include "support/fixture.h"
#include "support/program.h"

#include <amc/physics.h>
#include <amc/render.h>

#include <stdio.h>
#include <string.h>

#define assert_at(actual, expected_x, expected_y) \
    (assert_near((actual).x, expected_x, 1e-9), assert_near((actual).y, expected_y, 1e-9))

enum { WITH_PHYSICS = 1, WITH_RENDERER = 2, WITH_BOTH = 3 };

/* clang-format off */
static const small_map GAME = {
    "<tile id='1' type='spikes'>" PROPERTIES(PROPERTY("damage", "int", "3")
                                             PROPERTY("sensor", "bool", "true")) "</tile>"
    "<tile id='4' type='wall'><objectgroup><object><polygon points='0,0 8,8 16,0 16,16 0,16'/>"
    "</object></objectgroup></tile>",
    PROPERTIES(PROPERTY("title", "string", "Cave"))
    "<group name='far' parallaxx='0.5'><imagelayer name='sky'><image source='sheet.png'/></imagelayer></group>"
    TILE_LAYER("ground", PROPERTIES(PROPERTY("wind", "float", "2.5")), "0,2,0,0, 1,1,1,1")
    OBJECTS("<object id='1' name='lift' type='lift' x='16' y='24' width='32' height='8'>"
            PROPERTIES(PROPERTY("path", "object", "3") PROPERTY("collides", "bool", "true")) "</object>"
            "<object id='2' name='hero' class='hero' gid='5' x='0' y='16'/>"
            "<object id='3' name='track' x='32' y='16' rotation='90'><polyline points='0,0 16,0'/></object>"
            "<object id='4' name='hero' class='hero' gid='5' x='48' y='8'/>"),
    "orientation='orthogonal' backgroundcolor='#102030' class='cave'"};
/* clang-format on */

static void add_systems(void *user) {
    int systems = *(const int *)user;
    if (systems & WITH_PHYSICS) amc_physics_add(NULL);
    if (systems & WITH_RENDERER) amc_renderer_add(&(amc_renderer_desc){.width = 32, .height = 24});
}

static void start(int systems) {
    assert_true(amc_open(&(amc_app_desc){.initialize = add_systems,
                                         .user = &systems,
                                         .settings = {.headless = true, .single_thread = true}}));
}

static amc_manager load_game(amc_level_desc desc) {
    desc.path = small_map_save(GAME);
    return amc_level_load(&desc);
}

static amc_level_object object_named(amc_manager level, const char *name) {
    return amc_level_object_of(amc_level_find(level, name));
}

static size_t count_shapes(void) {
    return amc_query_box(amc_rect(-9, -9, 18, 18), &(amc_query_filter){.sensors = true}, NULL, 0);
}

static void note_object(const amc_level_object *object, void *user) {
    journal("%s:%s%d", (const char *)user, object->class_name, object->id);
}

static void follow_path(const amc_level_object *lift, void *user) {
    note_object(lift, user);
    assert_at(lift->position, 2, -1.75);
    assert_at(lift->size, 2, 0.5);
    assert_true(amc_body_set_type(amc_body_of(lift->controlee), AMC_BODY_KINEMATIC));
    amc_level_object path = amc_level_object_of(amc_property_object(lift->properties, "path"));
    assert_int_equal(path.shape, AMC_LEVEL_POLYLINE);
    assert_int_equal(path.point_count, 2);
    assert_at(path.points[0], 2, -1);
    assert_at(path.points[1], 2, -2);
    assert_near(path.angle, -AMC_PI / 2, 1e-12);
}

static void hooks_run_in_the_maps_order_once_every_object_exists(void **state) {
    (void)state;
    start(WITH_BOTH);
    const amc_level_class classes[] = {
        {"hero", note_object}, {"lift", follow_path}, {"", note_object}, {"unused"}, {0}};
    assert_true(load_game((amc_level_desc){.classes = classes, .user = "u"}).id);
    assert_journal("u:lift1 u:hero2 u:3 u:hero4");
}

static void become_mover(const amc_level_object *hero, void *user) {
    (void)user;
    assert_false(amc_sprite_of(hero->controlee).id);
    amc_body_desc body = {AMC_BODY_MOVER, amc_box(hero->size.x, hero->size.y)};
    assert_true(amc_body_add(hero->controlee, &body).id);
}

static void a_class_can_have_a_body_and_a_sprite_of_its_own(void **state) {
    (void)state;
    start(WITH_BOTH);
    amc_controlee hero = amc_level_find(load_game((amc_level_desc){0}), "hero");
    assert_true(amc_sprite_of(hero).id && amc_body_of(hero).id);
    const amc_level_class classes[] = {{"hero", become_mover, true, true}, {0}};
    hero = amc_level_find(load_game((amc_level_desc){.classes = classes}), "hero");
    assert_int_equal(amc_body_type_of(amc_body_of(hero)), AMC_BODY_MOVER);
}

static void swap_level(const amc_level_object *object, void *user) {
    note_object(object, "swap");
    assert_refused(amc_frame(), "hook");
    assert_true(amc_manager_remove(amc_controlee_manager(object->controlee)));
    *(amc_manager *)user = load_game((amc_level_desc){.id = "Level"});
    assert_string_equal(amc_level_object_of(object->controlee).class_name, "hero");
}

static void a_hook_can_swap_its_level_for_another(void **state) {
    (void)state;
    start(WITH_BOTH);
    amc_manager next = {0};
    const amc_level_class classes[] = {{"hero", swap_level}, {0}};
    amc_manager first =
        load_game((amc_level_desc){.classes = classes, .user = &next, .id = "Level"});
    assert_journal("swap:hero2");
    run_frames(3);
    assert_refused(amc_level_find(first, "hero").id, "stale");
    assert_int_equal(amc_manager_find("Level").id, next.id);
    assert_true(amc_texture_is_loaded(
        amc_sprite_describe(amc_sprite_of(amc_level_find(next, "hero"))).texture));
    assert_at(amc_camera_parallax(amc_level_layer_of(amc_level_find(next, "sky")).draw_layer), 0.5,
              1);
}

static void two_levels_have_their_own_place_scale_and_names(void **state) {
    (void)state;
    start(WITH_BOTH);
    amc_manager near = load_game((amc_level_desc){0});
    amc_manager away =
        load_game((amc_level_desc){.pixels_per_unit = 8, .position = {100, 4}, .draw_layer = -20});
    amc_level_info info = amc_level_describe(away);
    assert_at(info.bounds.min, 100, 0);
    assert_at(info.bounds.max, 108, 4);
    assert_int_equal(info.background, AMC_RGB(0x102030));
    assert_string_equal(info.class_name, "cave");
    assert_near(amc_level_describe(near).pixels_per_unit, 16, 0);
    assert_at(amc_controlee_position(amc_level_find(near, "hero")), 0.5, -0.5);
    assert_at(amc_controlee_position(amc_level_find(away, "hero")), 101, 3);
    assert_int_equal(object_named(away, "hero").draw_layer, -14);
    assert_int_equal(object_named(away, "hero").layer.id, amc_level_find(away, "objects").id);

    amc_controlee_remove(amc_level_find(near, "hero"));
    assert_int_equal(object_named(near, "hero").id, 4);
    assert_false(amc_level_find(near, "nobody").id);
    assert_false(object_named(near, "ground").controlee.id);
    assert_false(amc_level_layer_of(amc_level_find(near, "hero")).controlee.id);
    assert_string_equal(amc_level_object_of(amc_controlee_add(near, NULL)).class_name, "");
}

static void removing_the_manager_unloads_the_level(void **state) {
    (void)state;
    start(WITH_BOTH);
    amc_manager level = load_game((amc_level_desc){0});
    char texture[PATH_CAPACITY];
    snprintf(texture, sizeof texture, "%s",
             amc_sprite_describe(amc_sprite_of(amc_level_find(level, "hero"))).texture);
    amc_properties properties = amc_level_describe(level).properties;
    run_frames(2);
    assert_true(count_shapes() >= 4);
    amc_manager_remove(level);
    assert_string_equal(amc_property_string(properties, "title", ""), "Cave");
    run_frames(3);
    assert_int_equal(count_shapes(), 0);
    assert_false(amc_texture_is_loaded(texture));
    assert_at(amc_camera_parallax(2), 1, 1);
    assert_refused(amc_property_string(properties, "title", NULL), "stale");
}

static void properties_are_typed_and_a_wrong_type_names_its_place(void **state) {
    (void)state;
    start(0);
    /* clang-format off */
    amc_manager level = small_map_load((small_map){.layers = "\n" OBJECTS("<object id='7' name='it'>" PROPERTIES(
        PROPERTY("on", "bool", "true") PROPERTY("count", "int", "-4") PROPERTY("tint", "color", "#80ff0000")
        PROPERTY("plain", "color", "") PROPERTY("song", "file", "a/b.ogg") PROPERTY("none", "object", "0")
        "<property name='loot' type='class'>" PROPERTIES(PROPERTY("owner", "object", "7")
        "<property name='odds' type='list'><item type='float' value='0.5'/><item value='x'/></property>")
        "</property>") "</object>")});
    /* clang-format on */
    amc_level_object it = object_named(level, "it");
    amc_properties own = it.properties, loot = amc_property_members(own, "loot");
    assert_true(amc_property_bool(own, "on", false));
    assert_int_equal(amc_property_int(own, "count", 0), -4);
    assert_near(amc_property_number(own, "count", 0), -4, 0);
    assert_near(amc_property_number(own, "missing", 9), 9, 0);
    assert_int_equal(amc_property_color(own, "tint", 0), 0xFF000080);
    assert_int_equal(amc_property_color(own, "plain", AMC_RED), AMC_RED);
    assert_string_equal(amc_property_string(own, "song", ""), "a/b.ogg");
    assert_true(strlen(amc_property_file(own, "song", "")) > strlen("a/b.ogg"));
    assert_false(amc_property_object(own, "none").id);
    assert_int_equal(amc_property_object(loot, "owner").id, it.controlee.id);
    assert_int_equal(amc_property_type_of(loot, "odds"), AMC_PROPERTY_LIST);
    assert_int_equal(amc_property_type_of(loot, "on"), AMC_PROPERTY_NONE);
    assert_string_equal(amc_property_name(own, 0), "count");

    amc_properties odds = amc_property_members(loot, "odds");
    assert_near(amc_property_number(odds, "0", 0), 0.5, 0);
    assert_string_equal(amc_property_string(odds, amc_property_name(odds, 1), ""), "x");
    assert_null(amc_property_name(odds, 2));
    assert_int_equal(amc_property_int(amc_property_members(own, "missing"), "count", 5), 5);

    assert_refused(amc_property_int(odds, "0", 0),
                   "small.tmx:4: the property \"0\" has the type float, and not int");
    assert_refused(amc_property_bool(own, NULL, false), "name is null");
    assert_refused(amc_property_name((amc_properties){level, 1000}, 0), "not one to properties");
}

static void members_that_json_leaves_untyped_are_read_as_asked(void **state) {
    (void)state;
    start(0);
    save_text(
        scratch_path("members.tmj"),
        "{\"orientation\": \"orthogonal\", \"width\": 1, \"height\": 1, \"tilewidth\": 8,"
        "\"tileheight\": 8, \"layers\": [{\"type\": \"objectgroup\", \"objects\": [{\"id\": 5,"
        "\"name\": \"it\", \"properties\": [{\"name\": \"c\", \"type\": \"class\", \"value\":"
        "{\"who\": 5, \"tint\": \"#ff00ff00\", \"song\": \"a.ogg\"}}]}]}]}");
    amc_level_object it =
        object_named(amc_level_load(&(amc_level_desc){scratch_path("members.tmj")}), "it");
    amc_properties members = amc_property_members(it.properties, "c");
    assert_int_equal(amc_property_object(members, "who").id, it.controlee.id);
    assert_int_equal(amc_property_color(members, "tint", 0), 0x00FF00FF);
    assert_contains(amc_property_file(members, "song", ""), "/a.ogg");
    assert_refused(amc_property_color(members, "song", 0), "layers[0].objects[0]");
}

static void a_tile_is_read_and_changed_alike_with_any_systems(void **state) {
    (void)state;
    for (int systems = 0; systems <= WITH_BOTH; systems++) {
        start(systems);
        amc_manager level = load_game((amc_level_desc){0});
        amc_controlee ground = amc_level_find(level, "ground");
        assert_near(amc_property_number(amc_level_layer_of(ground).properties, "wind", 0), 2.5, 0);
        amc_level_tile spikes = amc_level_tile_at(ground, amc_v2(1.9, -0.1));
        assert_string_equal(spikes.class_name, "spikes");
        assert_int_equal(amc_property_int(spikes.properties, "damage", 0), 3);
        assert_at(spikes.center, 1.5, -0.5);
        assert_int_equal(amc_level_tile_at(ground, amc_v2(-1, 0)).id, 0);

        amc_vec2 point = {2.5, -0.8};
        assert_true(amc_level_set_tile(ground, point, amc_level_find_tile(level, "wall")));
        assert_refused(amc_level_set_tile(ground, point, 9), "id is 9");
        assert_refused(amc_level_set_tile(ground, amc_v2(4.1, -1), 1), "outside the layer");
        assert_refused(amc_level_set_tile(amc_level_find(level, "sky"), point, 1), "tile layer");
        assert_string_equal(amc_level_tile_at(ground, point).class_name, "wall");
        assert_int_equal(amc_level_tile_at(ground, spikes.center).id, 2);
        if (systems & WITH_PHYSICS) assert_true(amc_query_point(point, NULL, NULL, 0));
        if (systems & WITH_RENDERER)
            assert_true(amc_tile_layer_cell(amc_tile_layer_of(ground), (amc_cell){2, 0}));
        run_frames(2);
        assert_int_equal(amc_close(), 0);
    }
}

static void assert_world_is_empty(void) {
    assert_journal("");
    assert_false(amc_manager_find("Level").id);
    assert_at(amc_camera_parallax(0), 1, 1);
    run_frames(2);
    assert_int_equal(count_shapes(), 0);
}

#define ONE_OBJECT(attributes, inside) OBJECTS("<object " attributes ">" inside "</object>")
#define SOLID_WITH(name, type, value) \
    PROPERTIES(PROPERTY("collides", "bool", "true") PROPERTY(name, type, value))

static void a_reference_to_a_deleted_object_is_null_with_a_warning(void **state) {
    (void)state;
    start(0);
    amc_manager level =
        small_map_load((small_map){.layers = PROPERTIES(PROPERTY("door", "object", "9"))});
    assert_false(amc_property_object(amc_level_describe(level).properties, "door").id);
    assert_contains(log_last_remark(), "small.tmx:1: the property \"door\" refers to object 9");
}

/* The tileset was saved with one row of four tiles, and its image now has two. */
static amc_manager load_grown_sheet(int gid) {
    char text[512];
    snprintf(text, sizeof text,
             "<map " TMX_GRID "><tileset firstgid='1' name='s' tilewidth='16' tileheight='16' "
             "tilecount='4' columns='4'><image source='grown.png' width='64' height='16'/>"
             "</tileset><layer><data encoding='csv'>0,0,0,%d</data></layer></map>",
             gid);
    save_map_text(scratch_path("grown.tmx"), text);
    return amc_level_load(&(amc_level_desc){scratch_path("grown.tmx")});
}

static void a_sheet_has_the_tiles_that_were_added_to_its_image_since_it_was_saved(void **state) {
    (void)state;
    start(WITH_BOTH);
    small_sheet_save("grown.png", 99);
    assert_true(load_grown_sheet(8).id);
    assert_refused(load_grown_sheet(9).id, "the tileset \"s\" has no tile 8");
}

static void a_bad_map_gives_one_error_with_its_place_and_changes_nothing(void **state) {
    (void)state;
    /* clang-format off */
    static const struct { const char *tiles, *layers, *error; } cases[] = {
        {"", ONE_OBJECT("", PROPERTIES(PROPERTY("collides", "string", "yes"))),
         "small.tmx:4: the collision property \"collides\" has the type string; it must be bool"},
        {"", ONE_OBJECT("", PROPERTIES(PROPERTY("body", "string", "Static"))),
         "small.tmx:4: the collision property \"body\" is \"Static\"; it must be static,"},
        {"", ONE_OBJECT("", SOLID_WITH("friction", "float", "-1")), "small.tmx:4: friction is -1"},
        {"", ONE_OBJECT("", SOLID_WITH("collision_group", "float", "1.5")), "it must be int"},
        {"", ONE_OBJECT("width='1e9' height='1'", TICKED("sensor")), "small.tmx:4: the shape reaches"},
        {"<tile id='5'>" PROPERTIES(PROPERTY("sensor", "bool", "true") PROPERTY("one_way", "bool", "true"))
         "</tile>", "", "small.tmx:2: \"sensor\" and \"one_way\" are both ticked"},
        {SHAPED_TILE(0, "<object width='5000' height='1'/>"), "", "small.tmx:2: the tile's shapes reach past"},
        {"", "<imagelayer><image source='gone.png'/></imagelayer>", "small.tmx:4: cannot read"},
        {"", ONE_OBJECT("gid='99'", ""), "small.tmx:4"}};
    /* clang-format on */
    start(WITH_BOTH);
    const amc_level_class classes[] = {{"", note_object}, {0}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char layers[2048];
        snprintf(layers, sizeof layers, "<group parallaxx='2'>%s</group>\n%s",
                 TILE_LAYER("ground", TICKED("collides"), "1,1,1,1, 1,1,1,1") OBJECTS("<object/>"),
                 cases[i].layers);
        amc_level_desc desc = {small_map_save((small_map){cases[i].tiles, layers}), classes, "u",
                               .id = "Level"};
        assert_refused(amc_level_load(&desc).id, cases[i].error);
        assert_world_is_empty();
    }
}

static void a_name_of_collision_is_free_where_nothing_collides(void **state) {
    (void)state;
    start(WITH_PHYSICS);
    small_map_load(
        (small_map){.layers = ONE_OBJECT("", PROPERTIES(PROPERTY("density", "string", "thick")))});
}

static void objects_in_a_group_of_the_games_own_still_collide(void **state) {
    (void)state;
    start(WITH_PHYSICS);
#define IN(name, type, value) ONE_OBJECT("width='8' height='8'", SOLID_WITH(name, type, value))
    small_map_load((small_map){.layers = IN("group", "string", "goblins") IN("group", "int", "1") //
                               IN("collision_group", "int", "1")});
    assert_int_equal(
        amc_query_point(amc_v2(0.2, -0.2), &(amc_query_filter){.skip_group = 1}, NULL, 0), 2);
}

static void assert_refused_at_line_2(const char *text, const char *reason) {
    save_map_text(scratch_path("m"), text);
    free_repeated();
    assert_refused(amc_level_load(&(amc_level_desc){scratch_path("m"), .pixels_per_unit = 1}).id,
                   reason);
    assert_contains(amc_last_error(), "m:2: ");
}

static void what_cannot_be_drawn_is_refused_at_its_place_with_a_renderer_or_without(void **state) {
    (void)state;
#define OPEN         \
    "<map " TMX_GRID \
    ">\n<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='sheet.png'/>"
#define OPEN_OBJECTS OPEN "</tileset><objectgroup>"
#define CLOSE_OBJECTS "</objectgroup></map>"
    small_sheet_save("sheet.png", 200);
    for (int systems = 0; systems <= WITH_RENDERER; systems += WITH_RENDERER) {
        start(systems);
        assert_refused_at_line_2(OPEN "<tileoffset x='1000000000'/></tileset></map>",
                                 "size or offset");
        assert_refused_at_line_2(OPEN_OBJECTS "<object gid='1' width='1e9'/>" CLOSE_OBJECTS,
                                 "size or offset");
        assert_refused_at_line_2(repeated(OPEN_OBJECTS "<object><text>", "a",
                                          AMC_MAX_TEXT_BYTES + 1, "</text></object>" CLOSE_OBJECTS),
                                 "65536 bytes");
        assert_refused_at_line_2(repeated(OPEN "<tile id='0'><animation>",
                                          "<frame tileid='0' duration='1'/>", AMC_MAX_KEYFRAMES + 1,
                                          "</animation></tile></tileset></map>"),
                                 "65536 frames");
        assert_int_equal(amc_close(), 0);
    }
}

static void a_tile_is_found_where_a_moved_turned_and_scaled_layer_draws_it(void **state) {
    (void)state;
    start(0);
    amc_controlee ground = amc_level_find(load_game((amc_level_desc){0}), "ground");
    amc_controlee_set_position(ground, amc_v2(10, 0));
    amc_controlee_set_angle(ground, AMC_PI / 2);
    amc_controlee_set_scale(ground, amc_v2(-4, 2));
    amc_level_tile spikes = amc_level_tile_at(ground, amc_v2(11.9, -7.9));
    assert_string_equal(spikes.class_name, "spikes");
    assert_at(spikes.center, 11, -6);
    amc_controlee_set_scale(ground, amc_v2(0, 0));
    assert_int_equal(amc_level_tile_at(ground, amc_v2(10, 0)).id, 0);
}

static void an_empty_cell_that_is_flipped_stays_empty(void **state) {
    (void)state;
    start(WITH_BOTH);
    amc_controlee ground = amc_level_find(load_game((amc_level_desc){0}), "ground");
    amc_level_tile air = amc_level_tile_at(ground, amc_v2(0.5, -0.5));
    assert_true(amc_level_set_tile(ground, air.center, air.id ^ AMC_TILE_FLIP_X));
    assert_int_equal(amc_level_tile_at(ground, air.center).id, 0);
}

static void a_reset_of_physics_takes_what_has_a_body_and_leaves_the_rest(void **state) {
    (void)state;
    start(WITH_BOTH);
    amc_manager level = load_game((amc_level_desc){0});
    amc_controlee ground = amc_level_find(level, "ground"), hero = amc_level_find(level, "hero");
    amc_physics_reset();
    assert_int_equal(amc_level_tile_at(ground, amc_v2(1.5, -0.5)).id, 2);
    run_frames(3);
    assert_true(amc_level_find(level, "sky").id);
    assert_refused(amc_level_tile_at(ground, amc_v2(1, -1)).id, "stale");
    assert_refused(amc_level_set_tile(ground, amc_v2(1, -1), 1),
                   "amc_level_set_tile: the layer has been removed");
    assert_refused(amc_level_show_tile(hero, 1),
                   "amc_level_show_tile: the object has been removed");
}

/* A layer with a grid is cleaned up only once a tick has taken its removal. */
static void a_removed_layer_keeps_its_changed_tiles_until_its_cleanup(void **state) {
    (void)state;
    start(WITH_BOTH);
    amc_controlee ground = amc_level_find(load_game((amc_level_desc){0}), "ground");
    assert_true(amc_level_set_tile(ground, amc_v2(1.5, -0.5), 1));
    run_frames(2);
    amc_controlee_remove(ground);
    run_frames(1);
    assert_int_equal(amc_level_tile_at(ground, amc_v2(1.5, -0.5)).id, 1);
}

static void the_viewer_fits_objects_and_layers_that_lie_outside_the_cells(void **state) {
    (void)state;
    start(0);
    amc_bounds box = extent_of(small_map_load((small_map){
        .layers = "<group offsety='-32'>" TILE_LAYER("a", "", "0,0,0,0, 0,0,0,0") "</group>" //
        OBJECTS("<object x='160' y='160' width='32' height='16' rotation='90'/>"
                "<object><polyline points='0,0 -48,0'/></object>")}));
    assert_at(box.min, -3, -12);
    assert_at(box.max, 10, 2);
}

static void a_tile_that_is_too_large_for_a_grid_can_be_an_object(void **state) {
    (void)state;
    start(WITH_PHYSICS);
    amc_manager level =
        small_map_load((small_map){SHAPED_TILE(0, "<object width='5000' height='1'/>"),
                                   TILE_LAYER("ground", TICKED("collides"), "2,2,2,2, 0,0,0,0")
                                       ONE_OBJECT("gid='1' name='it'", "")});
    assert_true(amc_body_of(amc_level_find(level, "it")).id);
    assert_refused(amc_level_set_tile(amc_level_find(level, "ground"), amc_v2(1, -1), 1),
                   "256 cells");
}

static void a_bad_descriptor_is_refused_by_its_field(void **state) {
    (void)state;
    assert_refused(load_game((amc_level_desc){0}).id, "Application");
    start(WITH_BOTH);
    assert_refused(amc_level_load(NULL).id, "desc is null");
    assert_refused(amc_level_load(&(amc_level_desc){0}).id, "path is null");
    assert_refused(amc_level_load(&(amc_level_desc){"gone.tmx"}).id, "gone.tmx");
    assert_refused(load_game((amc_level_desc){.pixels_per_unit = -1}).id, "pixels_per_unit");
    assert_refused(load_game((amc_level_desc){.pixels_per_unit = 1e5}).id, "amc_level_load");
    assert_refused(load_game((amc_level_desc){.position.y = nan("")}).id, "position.y");
    assert_refused(load_game((amc_level_desc){.position.x = 1e9}).id, "small.tmx:3");
    assert_refused(load_game((amc_level_desc){.draw_layer = 9999}).id, "draw layer");
    assert_refused(load_game((amc_level_desc){.id = "Renderer"}).id, "amc_level_load: id");
    assert_refused(amc_level_describe(amc_manager_find("Renderer")).pixels_per_unit > 0,
                   "not one that amc_level_load made");
}

static void a_load_that_runs_out_of_memory_changes_nothing(void **state) {
    (void)state;
    const amc_level_class classes[] = {{"lift", note_object}, {0}};
    amc_level_desc desc = {small_map_save(GAME), classes, "u", .id = "Level"};
    for (int64_t nth = 1, failed = 1; failed; nth++) {
        start(WITH_BOTH);
        allocations_fail_nth(nth, false);
        amc_manager level = amc_level_load(&desc);
        failed = allocations_failed();
        allocations_fail_nth(0, false);
        if (level.id) {
            assert_journal("u:lift1");
        } else {
            assert_refused(level.id, "memory");
            assert_world_is_empty();
        }
        assert_int_equal(amc_close(), 0);
    }
}

/* Returns whether the map was loaded again within half a second. */
static bool reloads(watched_map *watched) {
    bool reloaded = false;
    for (int i = 0; i < 5; i++) reloaded |= watched_map_update(watched, 0.1);
    return reloaded;
}

/* Each save changes the size of its file, so nothing here waits for the file system's clock. */
static void the_viewer_follows_each_file_and_keeps_the_last_good_map(void **state) {
    (void)state;
    start(WITH_BOTH);
    save_text(scratch_path("it.tx"), "<template><object name='a'/></template>");
    small_sheet_save("sky.png", 1);
    small_map map = {.layers = "<imagelayer><image source='sky.png'/></imagelayer>" OBJECTS(
                         "<object template='it.tx'/>")};
    watched_map watched = {small_map_save(map)};
    assert_true(watched_map_load(&watched));
    assert_false(reloads(&watched));

    save_text(scratch_path("it.tx"), "<template><object name='bb'/></template>");
    assert_true(reloads(&watched));
    amc_manager good = watched.level;
    assert_true(amc_level_find(good, "bb").id);

    save_text(scratch_path("sky.png"), "half");
    assert_refused(reloads(&watched), "sky.png");
    assert_contains(watched.error, "small.tmx:3");
    assert_true(amc_manager_is_alive(good));
    small_sheet_save("sky.png", 2);
    assert_true(reloads(&watched));
    assert_false(amc_manager_is_alive(good));
    assert_string_equal(watched.error, "");

    log_capture_start(NULL);
    small_map_save((small_map){.layers = OBJECTS("<object template='later.tx'/>")});
    assert_refused(reloads(&watched), "later.tx");
    save_text(scratch_path("later.tx"), "<template><object/></template>");
    assert_true(reloads(&watched) || reloads(&watched));
}

static void amc_level_takes_a_map_first_or_last_and_fails_on_a_broken_one(void **state) {
    (void)state;
    static program run;
    const char *path = small_map_save(GAME);
    assert_int_equal(program_run(&run, PROGRAM("level"), path, "--headless", "--frames", "2"), 0);
    assert_int_equal(program_run(&run, PROGRAM("level"), "--headless", "--frames", "2", path), 0);
    assert_string_equal(run.err, "");
    assert_int_equal(program_run(&run, PROGRAM("level"), "--headless"), 2);
    assert_contains(run.err, "needs a map");
    save_text(path, "<map");
    assert_int_equal(program_run(&run, PROGRAM("level"), path, "--headless"), 1);
    assert_contains(run.err, "small.tmx:1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(hooks_run_in_the_maps_order_once_every_object_exists),
        app_test(a_class_can_have_a_body_and_a_sprite_of_its_own),
        app_test(a_hook_can_swap_its_level_for_another),
        app_test(two_levels_have_their_own_place_scale_and_names),
        app_test(removing_the_manager_unloads_the_level),
        app_test(properties_are_typed_and_a_wrong_type_names_its_place),
        app_test(members_that_json_leaves_untyped_are_read_as_asked),
        app_test(a_tile_is_read_and_changed_alike_with_any_systems),
        app_test(a_reference_to_a_deleted_object_is_null_with_a_warning),
        app_test(a_sheet_has_the_tiles_that_were_added_to_its_image_since_it_was_saved),
        app_test(a_bad_map_gives_one_error_with_its_place_and_changes_nothing),
        app_test(a_name_of_collision_is_free_where_nothing_collides),
        app_test(objects_in_a_group_of_the_games_own_still_collide),
        app_test(what_cannot_be_drawn_is_refused_at_its_place_with_a_renderer_or_without),
        app_test(a_tile_is_found_where_a_moved_turned_and_scaled_layer_draws_it),
        app_test(an_empty_cell_that_is_flipped_stays_empty),
        app_test(a_reset_of_physics_takes_what_has_a_body_and_leaves_the_rest),
        app_test(a_removed_layer_keeps_its_changed_tiles_until_its_cleanup),
        app_test(the_viewer_fits_objects_and_layers_that_lie_outside_the_cells),
        app_test(a_tile_that_is_too_large_for_a_grid_can_be_an_object),
        app_test(a_bad_descriptor_is_refused_by_its_field),
        app_test(a_load_that_runs_out_of_memory_changes_nothing),
        app_test(the_viewer_follows_each_file_and_keeps_the_last_good_map),
        app_test(amc_level_takes_a_map_first_or_last_and_fails_on_a_broken_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
