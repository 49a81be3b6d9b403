/* What collides in a level, and how. A tile is one unit, and the map covers x from 0 to 4 and y
 * from 0 down to -2. */
#include "small_map.h"

#include "level.h"
#include "support/fixture.h"

#include <amc/grid.h>
#include <amc/physics.h>

#include <stdio.h>

#define AS(body) PROPERTIES(PROPERTY("body", "string", body))
#define SOLID TICKED("collides")
#define FULL "<object x='0' y='0' width='16' height='16'/>"
#define LOW_HALF "<object x='0' y='8' width='16' height='8'/>"
/* No flip leaves this shape, which covers the point (3, 6) of its tile, where it was. */
#define CORNER "<object x='2' y='5' width='2' height='2'/>"

static void add_physics(void *user) {
    (void)user;
    amc_physics_add(&(amc_physics_desc){.gravity = {0, -20}});
}

static void start(void) {
    assert_true(
        amc_open(&(amc_app_desc){.initialize = add_physics, .settings.single_thread = true}));
}

static amc_manager start_with(small_map map) {
    start();
    return small_map_load(map);
}

static bool is_solid(double x, double y) {
    return amc_query_point(amc_v2(x, y), NULL, NULL, 0) > 0;
}

static bool is_sensor(double x, double y) {
    return !is_solid(x, y) &&
           amc_query_point(amc_v2(x, y), &(amc_query_filter){.sensors = true}, NULL, 0) > 0;
}

static bool is_one_way(double x, double y) {
    return is_solid(x, y) &&
           !amc_query_point(amc_v2(x, y), &(amc_query_filter){.skip_one_way = true}, NULL, 0);
}

/* Returns the height of the first surface below y = 5, or -100. */
static double surface_at(double x) {
    amc_hit hit = amc_query_ray(amc_v2(x, 5), amc_v2(x, -50), NULL);
    return hit.body.id ? hit.point.y : -100;
}

static amc_body add_body(amc_vec2 position, amc_body_desc desc) {
    amc_controlee owner =
        amc_controlee_add(amc_manager_add(NULL), &(amc_controlee_desc){.position = position});
    return amc_body_add(owner, &desc);
}

static void drawn_shapes_collide_unasked_and_nothing_else_does(void **state) {
    (void)state;
    start_with((small_map){SHAPED_TILE(1, LOW_HALF),
                           TILE_LAYER("ground", "", "1,2,0,0, 0,0,0,0")
                               OBJECTS("<object x='32' y='0' width='16' height='16'/>"
                                       "<object gid='1' x='48' y='16'/>"
                                       "<object gid='2' x='48' y='32'/>")});
    assert_near(surface_at(0.5), -100, 0);
    assert_near(surface_at(1.5), -0.5, 1e-9);
    assert_near(surface_at(2.5), -100, 0);
    assert_near(surface_at(3.5), -1.5, 1e-9);
}

static void one_checkbox_makes_a_layer_solid_or_decorative(void **state) {
    (void)state;
    amc_manager level = start_with(
        (small_map){SHAPED_TILE(1, LOW_HALF) "<tile id='2'>" SOLID "</tile>"
                                             "<tile id='3'>" UNTICKED("collides") "</tile>",
                    TILE_LAYER("solid", SOLID, "1,2,3,4, 0,0,0,0")
                        TILE_LAYER("back", UNTICKED("collides"), "0,0,0,0, 1,2,3,4")});
    assert_near(surface_at(0.5), 0, 1e-9);
    assert_near(surface_at(1.5), -0.5, 1e-9);
    assert_near(surface_at(2.5), 0, 1e-9);
    assert_near(surface_at(3.5), -100, 0);
    assert_false(amc_body_of(amc_level_find(level, "back")).id);
}

static void a_layer_with_parallax_collides_only_if_asked(void **state) {
    (void)state;
    start_with((small_map){SHAPED_TILE(0, FULL),
                           "<group parallaxx='0.5'>" TILE_LAYER("far", "", "1,0,0,0, 0,0,0,0")
                               TILE_LAYER("near", SOLID, "0,1,0,0, 0,0,0,0") "</group>"});
    assert_false(is_solid(0.5, -0.5));
    assert_true(is_solid(1.5, -0.5));
}

static void the_nearest_property_wins(void **state) {
    (void)state;
    /* clang-format off */
    start_with((small_map){
        "<tile id='1'>" TICKED("sensor") "</tile>"
        "<tile id='2'>" UNTICKED("one_way") "</tile>"
        "<tile id='3'>" TICKED("sensor") "<objectgroup><object width='16' height='8'/>"
        "<object y='8' width='16' height='8'>" UNTICKED("sensor") "</object></objectgroup></tile>",
        "<group>" TICKED("one_way") TILE_LAYER("ground", "", "1,2,3,4, 0,0,0,0") "</group>"});
    /* clang-format on */
    assert_true(is_one_way(0.5, -0.5));
    assert_true(is_sensor(1.5, -0.5));
    assert_true(is_solid(2.5, -0.5) && !is_one_way(2.5, -0.5));
    assert_true(is_sensor(3.5, -0.25));
    assert_true(is_solid(3.5, -0.75));
}

static void a_material_and_a_filter_reach_the_shapes(void **state) {
    (void)state;
    /* clang-format off */
    amc_manager level = start_with((small_map){
        "<tile id='1'>" PROPERTIES(PROPERTY("friction", "int", "0")) "</tile>"
        "<tile id='2'>" PROPERTIES(PROPERTY("elasticity", "float", "1")) "</tile>"
        "<tile id='3'>" PROPERTIES(PROPERTY("categories", "int", "4")) "</tile>",
        TILE_LAYER("ground", SOLID, "0,0,0,0, 1,2,3,4")
        OBJECTS("<object name='crate' x='160' width='32' height='16'>"
                PROPERTIES(PROPERTY("body", "string", "dynamic") PROPERTY("density", "float", "3"))
                "</object>")});
    /* clang-format on */
    assert_near(amc_body_mass(amc_body_of(amc_level_find(level, "crate"))), 6, 1e-9);
    amc_body_desc box = {.shape = amc_box(0.2, 0.2), .material.friction = 1, .velocity = {0.5, 0}};
    amc_body on_stone = add_body(amc_v2(0.3, -0.9), box), on_ice = add_body(amc_v2(1.3, -0.9), box);
    amc_body_desc ball = {.shape = amc_circle(0.2), .material.elasticity = 1};
    amc_body bouncing = add_body(amc_v2(2.5, -0.2), ball);
    ball.filter.ignores = 4;
    amc_body ghost = add_body(amc_v2(3.5, -0.2), ball);
    run_frames(24);
    assert_near(amc_body_velocity(on_stone).x, 0, 0.01);
    assert_near(amc_body_velocity(on_ice).x, 0.5, 0.01);
    assert_true(amc_body_position(bouncing).y > -0.6);
    assert_true(amc_body_position(ghost).y < -1.2);
}

static void tiles_that_collide_alike_share_a_kind(void **state) {
    (void)state;
    amc_manager manager = start_with((small_map){
        SHAPED_TILE(1, FULL) SHAPED_TILE(2, "<object x='0.2' y='-0.1' width='15.9' height='15.8'/>")
            SHAPED_TILE(3,
                        "<object x='16'><polygon points='0,0 -16,0 -16,16 -8,16 0,16'/></object>")
                SHAPED_TILE(4, LOW_HALF) SHAPED_TILE(5, LOW_HALF),
        TILE_LAYER("ground", SOLID, "1,2,3,3758096388, 5,6,2147483653,1073741829")});
    amc_body grid = amc_body_of(amc_level_find(manager, "ground"));
    const amc_tile_kinds *kinds = amc_level_get("test", manager)->cells[0].kinds;
    /* These are the full cell, and a half on each of its four sides. */
    assert_int_equal(kinds->count, 5);
    assert_null(kinds->kinds[0].shapes);
    for (int column = 0; column < 4; column++)
        assert_int_equal(amc_grid_cell(grid, (amc_cell){column, 0}), 1);
    uint32_t low = amc_grid_cell(grid, (amc_cell){0, 1});
    assert_int_equal(amc_grid_cell(grid, (amc_cell){1, 1}), low);
    assert_int_equal(amc_grid_cell(grid, (amc_cell){2, 1}), low);
    assert_int_not_equal(amc_grid_cell(grid, (amc_cell){3, 1}), low);
}

/* Returns where the point (3, 6) of a tile goes, in units from the tile's middle. */
static amc_vec2 flipped_corner(uint32_t flags, bool is_hexagonal) {
    amc_vec2 point = {3 - 8, 6 - 8};
    if (flags & AMC_MAP_FLIP_DIAGONAL && !is_hexagonal) point = amc_v2(point.y, point.x);
    if (flags & AMC_MAP_FLIP_X) point.x = -point.x;
    if (flags & AMC_MAP_FLIP_Y) point.y = -point.y;
    int sixths = (flags & AMC_MAP_FLIP_DIAGONAL ? 1 : 0) + (flags & AMC_MAP_TURN_120 ? 2 : 0);
    if (is_hexagonal) point = amc_vec2_rotate(point, sixths * AMC_PI / 3);
    return amc_v2(point.x / 16, -point.y / 16);
}

static void a_tile_collides_under_every_flip_in_every_orientation(void **state) {
    (void)state;
    static const char *const orientations[] = {
        "orientation='hexagonal' hexsidelength='8' staggeraxis='y' staggerindex='odd'",
        "orientation='hexagonal' hexsidelength='8' staggeraxis='x' staggerindex='even'",
        "orientation='staggered' staggeraxis='y' staggerindex='even'", "orientation='isometric'",
        "orientation='orthogonal'"};
    start();
    for (size_t i = 0; i < 5; i++) {
        amc_manager level = small_map_load((small_map){
            SHAPED_TILE(0, CORNER), TILE_LAYER("ground", "", "0,0,0,0, 0,0,0,0"), orientations[i]});
        amc_controlee layer = amc_level_find(level, "ground");
        amc_vec2 center =
            amc_vec2_add(amc_controlee_position(layer),
                         amc_cell_center(amc_level_layer_of(layer).tiling, (amc_cell){2, 1}));
        for (uint32_t flips = 0; flips < 16; flips++) {
            assert_true(amc_level_set_tile(layer, center, 1 | flips << 28));
            amc_vec2 corner = flipped_corner(flips << 28, i < 2);
            assert_true(is_solid(center.x + corner.x, center.y + corner.y));
            assert_false(is_solid(center.x - corner.x, center.y - corner.y));
        }
        amc_manager_remove(level);
    }
}

static void an_infinite_map_collides_left_of_its_origin(void **state) {
    (void)state;
    amc_manager level = start_with((small_map){
        .layers = "<layer name='ground' offsety='4'>" SOLID "<data encoding='csv'>"
                  "<chunk x='-20' y='-2' width='2' height='2'>0,0,1,0</chunk>"
                  "<chunk x='6' y='4' width='2' height='2'>0,2,0,0</chunk></data></layer>",
        .attributes = "orientation='orthogonal' infinite='1'"});
    assert_near(surface_at(-19.5), 0.75, 1e-9);
    assert_near(surface_at(7.5), -4.25, 1e-9);
    assert_near(surface_at(6.5), -100, 0);
    assert_int_equal(amc_level_tile_at(amc_level_find(level, "ground"), amc_v2(7.5, -5)).id, 2);
}

static void a_body_falls_through_a_tile_that_is_taken_away(void **state) {
    (void)state;
    amc_manager level =
        start_with((small_map){.layers = TILE_LAYER("ground", SOLID, "0,0,0,0, 1,1,1,1")});
    amc_body ball = add_body(amc_v2(1.5, -0.5), (amc_body_desc){.shape = amc_circle(0.3)});
    run_frames(40);
    assert_near(amc_body_position(ball).y, -0.7, 0.02);
    assert_true(amc_level_set_tile(amc_level_find(level, "ground"), amc_v2(1.5, -1.5), 0));
    run_frames(40);
    assert_true(amc_body_position(ball).y < -3);
}

static void objects_of_every_shape_collide_where_they_are_drawn(void **state) {
    (void)state;
    amc_manager level = start_with((small_map){
        SHAPED_TILE(1, "<object width='8' height='8'><ellipse/></object>"),
        "<objectgroup>" SOLID "<object x='16' y='16' width='32' height='16' rotation='90'/>"
        "<object x='32' y='0' width='32' height='32'><ellipse/></object>"
        "<object x='64' y='0' width='64' height='32'><ellipse/></object>"
        "<object x='128' y='0' width='64' height='32'><capsule/></object>"
        "<object x='192' y='0' width='16' height='64'><capsule/></object>"
        "<object x='208' y='16'><polyline points='0,0 16,16 32,0'/></object>"
        "<object x='240' y='16' width='16' height='0'/>"
        "<object x='256' y='16' width='16' height='16'><text>Hi</text></object>"
        "<object gid='1' x='272' y='64' width='16' height='48'/>"
        "<object gid='2147483650' x='288' y='64' width='32' height='64'/>"
        "<object x='320' y='0'><polygon points='0,0 32,32 32,0 0,32'/></object>"
        "<object name='spot' x='360' y='0'><point/></object>"
        "<object name='nothing'><polygon points='0,0 0,0'/></object></objectgroup>"});
    const amc_vec2 surfaces[] = {{0.5, -1},  {1.5, -100},  {3.6, -0.2},  {7.2, -0.2}, {8.4, -0.2},
                                 {10, 0},    {12.2, -0.1}, {13.5, -1.5}, {15.5, -1},  {16.5, -1},
                                 {17.5, -1}, {18.5, -100}, {19.5, 0},    {20.5, -0.5}};
    for (size_t i = 0; i < sizeof surfaces / sizeof *surfaces; i++)
        assert_near(surface_at(surfaces[i].x), surfaces[i].y, 0.01);
    assert_true(is_solid(20.3, -1) && is_solid(21.7, -1));
    assert_true(is_solid(0.5, -2.9) && !is_solid(0.5, -3.1));
    assert_false(amc_body_of(amc_level_find(level, "spot")).id);
    assert_false(amc_body_of(amc_level_find(level, "nothing")).id);
}

static void an_isometric_rectangle_collides_as_a_diamond(void **state) {
    (void)state;
    start_with((small_map){.layers = OBJECTS("<object width='16' height='16'>" SOLID "</object>"),
                           .attributes = "orientation='isometric'"});
    assert_near(surface_at(1.1), -0.1, 1e-9);
    assert_near(surface_at(0.6), -0.4, 1e-9);
}

/* The ground has a level top, but notches below and a tower at its end, so it is cut many times. */
static void load_notched_ground(const char *body) {
    char layers[4096];
    /* clang-format off */
    int length = snprintf(layers, sizeof layers, "<objectgroup><object>" AS("%s")
                          "<polygon points='0,0 1600,0 1600,-64 1616,-64 1616,48", body);
    /* clang-format on */
    for (int x = 1600; x >= 0; x -= 23)
        length +=
            snprintf(layers + length, sizeof layers - (size_t)length, " %d,%d", x, 32 + x % 2 * 16);
    snprintf(layers + length, sizeof layers - (size_t)length, " 0,48'/></object></objectgroup>");
    small_map_load((small_map){.layers = layers});
}

static void a_box_slides_over_the_cuts_of_a_concave_outline(void **state) {
    (void)state;
    for (int kinematic = 0; kinematic < 2; kinematic++) {
        start();
        load_notched_ground(kinematic ? "kinematic" : "static");
        assert_true(is_solid(50, -1));
        amc_body boxes[8];
        for (int i = 0; i < 8; i++) {
            boxes[i] = add_body(amc_v2(1 + 2 * i, 0.49),
                                (amc_body_desc){.shape = amc_box(1, 1), .velocity = {1 + i, 0}});
        }
        run_frames(500);
        for (int i = 0; i < 8; i++) {
            assert_near(amc_body_velocity(boxes[i]).x, 1 + i, 1e-3);
            assert_near(amc_body_position(boxes[i]).y, 0.5, 0.02);
        }
        amc_close();
    }
}

static void every_type_of_body_rests_on_the_ground(void **state) {
    (void)state;
    /* clang-format off */
    amc_manager level = start_with((small_map){.layers = OBJECTS(
        "<object y='48' width='160' height='16'>" AS("static") "</object>"
        "<object name='cup'>" AS("dynamic") "<polygon points='0,0 16,16 32,0 32,32 0,32'/></object>"
        "<object name='hero' x='48' width='16' height='32'>" AS("mover") "<capsule/></object>"
        "<object name='wire' x='80' y='32'>" AS("mover") "<polyline points='0,0 16,0'/></object>"
        "<object name='lift' x='112' width='16' height='16'>" AS("kinematic") "</object>")});
    /* clang-format on */
    run_frames(120);
    amc_body cup = amc_body_of(amc_level_find(level, "cup"));
    assert_near(amc_body_mass(cup), 3, 1e-9);
    assert_near(amc_body_position(cup).y, -1, 0.02);
    assert_true(amc_body_mover(amc_body_of(amc_level_find(level, "hero"))).on_ground);
    assert_true(amc_body_mover(amc_body_of(amc_level_find(level, "wire"))).on_ground);
    assert_near(amc_body_position(amc_body_of(amc_level_find(level, "lift"))).y, -0.5, 0);
}

/* Drives the object "hero" at a step of a quarter, and then a slope of 45 degrees from x = 6. */
static double distance_walked(const char *properties) {
    char layers[1024];
    snprintf(layers, sizeof layers,
             OBJECTS(SOLID
                     "<object y='32'><polyline points='0,0 48,0 48,-4 96,-4 256,-164'/></object>"
                     "<object name='hero' y='15' width='16' height='16'>" //
                     PROPERTIES(PROPERTY("body", "string", "mover") "%s") "</object>"),
             properties);
    amc_manager level = small_map_load((small_map){.layers = layers});
    amc_body hero = amc_body_of(amc_level_find(level, "hero"));
    for (int i = 0; i < 120; i++) {
        amc_body_set_velocity_x(hero, 5);
        run_frames(1);
    }
    double x = amc_body_position(hero).x;
    amc_manager_remove(level);
    return x;
}

static void a_mover_has_the_step_height_and_the_slope_of_its_map(void **state) {
    (void)state;
    start();
#define STEP PROPERTY("step_height", "float", "0.3")
    assert_near(distance_walked(""), 2.5, 0.1);
    assert_near(distance_walked(STEP PROPERTY("max_slope", "int", "30")), 5.7, 0.3);
    assert_true(distance_walked(STEP) > 7);
    small_map steep = {.layers = OBJECTS(PROPERTIES(PROPERTY("body", "string", "mover")
                                                        PROPERTY("max_slope", "int", "90")) FULL)};
    assert_refused(amc_level_load(&(amc_level_desc){small_map_save(steep)}).id,
                   "small.tmx:3: max_slope is 90");
}

static void a_dynamic_body_topples_unless_its_rotation_is_fixed(void **state) {
    (void)state;
#define LEANING "width='4' height='16' rotation='30'>"
    amc_manager level = start_with((small_map){
        .layers = TILE_LAYER("ground", SOLID, "0,0,0,0, 1,1,1,1")
            OBJECTS(AS("dynamic") "<object name='loose' x='16' y='-4' " LEANING "</object>"
                                  "<object name='fixed' x='56' y='-4' " LEANING //
                                      TICKED("fixed_rotation") "</object>")});
    run_frames(90);
    assert_near(amc_body_angle(amc_body_of(amc_level_find(level, "loose"))), -AMC_PI / 2, 0.05);
    assert_near(amc_body_angle(amc_body_of(amc_level_find(level, "fixed"))), -AMC_PI / 6, 1e-9);
}

/* Returns a length in pixels, which is often nothing or next to nothing. */
static double any_length(amc_rng *rng) {
    static const double scales[] = {0, 1e-9, 1e-5, 0.005, 0.02, 1, 30, 30, 30, 2000};
    double scale = scales[amc_rng_int(rng, 0, 9)];
    return scale *
           (amc_rng_int(rng, 0, 1) ? amc_rng_int(rng, -2, 2) / 2.0 : amc_rng_range(rng, -1, 1));
}

static void write_any_object(amc_rng *rng, char *text, size_t size) {
    static const char *const shapes[] = {"polygon", "polygon", "polyline", "ellipse", "capsule"};
    char points[1024] = "";
    for (int i = amc_rng_int(rng, 1, 9), length = 0; i > 0; i--) {
        double x = any_length(rng), y = any_length(rng);
        length += snprintf(points + length, sizeof points - (size_t)length, "%.17g,%.17g ", x, y);
    }
    double width = fabs(any_length(rng)), height = fabs(any_length(rng)), turn = any_length(rng);
    snprintf(text, size, "<object width='%g' height='%g' rotation='%g'><%s points='%s'/></object>",
             width, height, turn, shapes[amc_rng_int(rng, 0, 4)], points);
}

static void physics_accepts_whatever_is_drawn(void **state) {
    (void)state;
    static const char *const types[] = {"static", "dynamic", "mover"};
    amc_rng rng = {5};
    start();
    for (int round = 0; round < 300; round++) {
        char object[2048], tiles[4096], layers[4096];
        write_any_object(&rng, object, sizeof object);
        snprintf(tiles, sizeof tiles, SHAPED_TILE(0, "%s"), object);
        snprintf(layers, sizeof layers,
                 TILE_LAYER("ground", SOLID, "2,0,0,0, 0,0,0,0")
                     OBJECTS(AS("%s") "%s<object gid='1' width='7' height='40'/>"),
                 types[round % 3], object);
        amc_manager_remove(small_map_load((small_map){tiles, layers}));
        run_frames(1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(drawn_shapes_collide_unasked_and_nothing_else_does),
        app_test(one_checkbox_makes_a_layer_solid_or_decorative),
        app_test(a_layer_with_parallax_collides_only_if_asked),
        app_test(the_nearest_property_wins),
        app_test(a_material_and_a_filter_reach_the_shapes),
        app_test(tiles_that_collide_alike_share_a_kind),
        app_test(a_tile_collides_under_every_flip_in_every_orientation),
        app_test(an_infinite_map_collides_left_of_its_origin),
        app_test(a_body_falls_through_a_tile_that_is_taken_away),
        app_test(objects_of_every_shape_collide_where_they_are_drawn),
        app_test(an_isometric_rectangle_collides_as_a_diamond),
        app_test(a_box_slides_over_the_cuts_of_a_concave_outline),
        app_test(every_type_of_body_rests_on_the_ground),
        app_test(a_mover_has_the_step_height_and_the_slope_of_its_map),
        app_test(a_dynamic_body_topples_unless_its_rotation_is_fixed),
        app_test(physics_accepts_whatever_is_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
