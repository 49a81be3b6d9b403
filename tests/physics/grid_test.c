/* Grids, one behaviour to a case. */
#include "course.h"
#include "drawn_grid.h"
#include "support/allocations.h"

static const amc_material SLIPPERY = {0}, ROUGH = {.friction = 1}, BOUNCY = {.elasticity = 1};

/* No two neighbours in the first row merge, and the second crosses two chunk borders. */
#define JOINS "#X#X#X#X#X#X#X#X#X#X#X#X#X#X#X#X#X#X#X#X"
#define SOLID "########################################"

static void open_with_gravity(void) {
    rig_open((amc_physics_desc){.gravity = {0, -10}});
}

/* These bodies pass through each other. */
static amc_body add_slider(amc_shape shape, double x, double y, amc_vec2 velocity) {
    return rig_add(
        x, y,
        (amc_body_desc){
            .shape = shape, .fixed_rotation = true, .filter.group = 1, .velocity = velocity});
}

static amc_shape shape_number(int i) {
    amc_shape shapes[] = {amc_box(0.8, 1), amc_circle(0.5),
                          amc_segment(amc_v2(0, -0.2), amc_v2(0, 0.2), 0.3)};
    return shapes[i % 3];
}

/* Drops bodies of each shape onto a floor whose top is at y = 1, and has them slide for 3 s. */
static void assert_nothing_catches(const char *floor) {
    enum { COUNT = 21 };
    open_with_gravity();
    add_drawn_grid(SLIPPERY, DRAW(floor));
    amc_body sliders[COUNT];
    for (int i = 0; i < COUNT; i++)
        sliders[i] = add_slider(shape_number(i), 1, 1.6 + 0.02 * i, amc_v2(2 + 0.5 * i, 0));
    run_frames(180);
    for (int i = 0; i < COUNT; i++) {
        assert_vec2(amc_body_velocity(sliders[i]), 2 + 0.5 * i, 0, 1e-3);
        assert_near(amc_body_position(sliders[i]).y, 1.5, 0.02);
    }
}

static void nothing_catches_on_the_joins_of_a_floor(void **state) {
    (void)state;
    assert_nothing_catches(JOINS);
}

static void nothing_catches_on_the_borders_of_chunks(void **state) {
    (void)state;
    assert_nothing_catches(SOLID);
}

static void nothing_catches_on_a_row_of_segments(void **state) {
    (void)state;
    assert_nothing_catches("========================================");
}

static void nothing_catches_between_a_ledge_and_a_one_way_platform(void **state) {
    (void)state;
    assert_nothing_catches("###---###===###---###===###---===---####");
}

static void nothing_catches_on_shapes_that_were_drawn_a_little_off(void **state) {
    (void)state;
    open_with_gravity();
    amc_cell_kind kinds[2] = {{amc_box(0.99, 1)}, {amc_box(0.995, 1.02)}};
    uint32_t cells[40];
    for (uint32_t i = 0; i < 40; i++) cells[i] = 1 + i % 2;
    amc_grid_add(amc_controlee_add(rig_manager(), NULL),
                 &(amc_grid_desc){{40, 1}, cells, kinds, 2});
    amc_body box = add_slider(amc_box(0.8, 1), 1, 0.6, amc_v2(3, 0));
    run_frames(300);
    assert_near(amc_body_velocity(box).x, 3, 1e-3);
}

static void a_body_bounces_true_wherever_it_lands(void **state) {
    (void)state;
    enum { COUNT = 40 };
    rig_open((amc_physics_desc){0});
    add_drawn_grid(BOUNCY, DRAW(JOINS, JOINS));
    amc_body bodies[COUNT];
    for (int i = 0; i < COUNT; i++) {
        bodies[i] = rig_add(15.5 + i / 40.0, 3.2,
                            (amc_body_desc){.shape = shape_number(i / 3),
                                            .material.elasticity = 1,
                                            .filter.group = 1,
                                            .velocity = {i % 3 - 1, -5 - i % 7}});
    }
    run_frames(60);
    for (int i = 0; i < COUNT; i++)
        assert_vec2(amc_body_velocity(bodies[i]), i % 3 - 1, 5 + i % 7, 1e-3);
}

static void a_box_slides_down_a_slope_of_cells_as_down_one_plane(void **state) {
    (void)state;
    open_with_gravity();
    add_drawn_grid(SLIPPERY, DRAW("\\.......", "#\\......", "##\\.....", "###\\....", "####\\...",
                                  "#####\\..", "######\\.", "#######\\"));
    for (int i = 0; i < 3; i++) {
        amc_controlee_desc on_it = {.position = {0.5 + 0.5 / sqrt(2), 7.5 + 0.5 / sqrt(2)},
                                    .angle = -AMC_PI / 4};
        amc_body body =
            amc_body_add(amc_controlee_add(rig_manager(), &on_it),
                         &(amc_body_desc){.shape = shape_number(i), .fixed_rotation = true});
        run_frames(30);
        amc_vec2 before = amc_body_velocity(body);
        run_frames(60);
        assert_vec2(amc_vec2_sub(amc_body_velocity(body), before), 5, -5, 1e-3);
        amc_controlee_remove(amc_body_owner(body));
    }
}

static void a_fast_body_does_not_stay_in_the_ground(void **state) {
    (void)state;
    enum { COUNT = 30 };
    open_with_gravity();
    add_drawn_grid(ROUGH, DRAW(JOINS, SOLID, SOLID, SOLID));
    amc_body bodies[COUNT];
    for (int i = 0; i < COUNT; i++) {
        amc_shape small = i % 2 ? amc_circle(0.1) : amc_box(0.2, 0.2);
        bodies[i] = add_slider(small, 10 + i / 4.0, 6 + i / 10.0, amc_v2(0, -20 - 2 * i));
    }
    run_frames(120);
    for (int i = 0; i < COUNT; i++)
        assert_vec2(amc_body_position(bodies[i]), 10 + i / 4.0, 4.1, 0.02);
}

static void a_bullet_stops_at_a_wall_that_nothing_has_been_near(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_body grid = add_grid(SLIPPERY, 1000, 3, NULL);
    for (int row = 0; row < 3; row++) amc_grid_set_cell(grid, (amc_cell){900, row}, BLOCK);
    amc_body bullet = rig_add(
        1, 1, (amc_body_desc){.shape = amc_circle(0.1), .bullet = true, .velocity = {30000, 0}});
    run_frames(30);
    assert_vec2(amc_body_position(bullet), 899.9, 1, 0.02);
}

static void one_way_cells_hold_from_above_only(void **state) {
    (void)state;
    open_with_gravity();
    add_drawn_grid(ROUGH,
                   DRAW("----------------====", "....................", "...................."));
    amc_body jumpers[24];
    for (int i = 0; i < 24; i++)
        jumpers[i] = add_slider(shape_number(i), 14 + i / 5.0, 1, amc_v2(0, 8));
    run_frames(120);
    for (int i = 0; i < 24; i++)
        assert_vec2(amc_body_position(jumpers[i]), 14 + i / 5.0, 3.5, 0.02);
}

/* A jumper gets its feet above the join of two rows, but not above the top. */
static void one_way_cells_hold_nothing_on_a_hidden_edge(void **state) {
    (void)state;
    open_with_gravity();
    amc_cell_kind kinds[2] = {{.one_way = true}, {.one_way = true}};
    amc_grid_add(amc_controlee_add(rig_manager(), NULL),
                 &(amc_grid_desc){{3, 2}, (uint32_t[]){1, 1, 1, 2, 2, 2}, kinds, 2});
    amc_body jumpers[3];
    for (int i = 0; i < 3; i++) jumpers[i] = add_slider(shape_number(i), 1.5, -3, amc_v2(0, 7.4));
    run_frames(120);
    for (int i = 0; i < 3; i++) assert_true(amc_body_position(jumpers[i]).y < -4);
}

static void a_pool_of_sensor_cells_is_entered_once_and_left_once(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_body grid = add_drawn_grid(SLIPPERY, DRAW("...~~~~~~~~~.~~~~~~~~~~~~~~~~~~~~~~~~...",
                                                  "....~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~...."));
    amc_body swimmer = add_slider(amc_circle(0.4), 1, 1, amc_v2(10, 0));
    const contact_log *heard = rig_listen(swimmer);
    run_frames(60);
    assert_true(heard->begins == 1 && heard->ends == 0 && heard->last_begin.sensor);
    assert_int_equal(heard->last_begin.other_shape, WATER);
    amc_grid_set_cell(grid, (amc_cell){12, 0}, WATER);
    run_frames(120);
    assert_true(heard->begins == 1 && heard->ends == 0);
    run_frames(60);
    assert_true(heard->begins == 1 && heard->ends == 1);
    assert_vec2(amc_body_velocity(swimmer), 10, 0, 0);
}

static void a_sleeper_stays_in_a_pool_that_changes_elsewhere(void **state) {
    (void)state;
    rig_open((amc_physics_desc){.gravity = {0, -10}, .sleep_after = 0.2});
    amc_body grid = add_drawn_grid(ROUGH, DRAW("~~~~~~~~~~~~", "............", "############"));
    amc_body wader = add_slider(amc_box(2, 1.4), 2, 1.7, amc_v2(0, 0));
    const contact_log *heard = rig_listen(wader);
    rig_await_sleep(wader);
    amc_grid_set_cell(grid, (amc_cell){10, 0}, EMPTY);
    run_frames(30);
    assert_true(heard->begins == 2 && heard->ends == 0);
}

static amc_body spawned;

static void adopt(amc_controlee controlee) {
    spawned = amc_body_of(controlee);
}

static void spawn_a_swimmer(amc_tick *tick) {
    amc_spawn_desc swimmer = {
        {0.5, 0.5}, .body = {.shape = amc_circle(0.2), .velocity = {4, 0}}, .adopt = adopt};
    if (amc_tick_number(tick) == 2) amc_tick_spawn(tick, &swimmer);
}

static void a_body_that_was_spawned_in_one_pool_enters_the_next(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    add_drawn_grid(SLIPPERY, DRAW("~...~~~~"));
    amc_manager_add(&(amc_manager_desc){.refresh = spawn_a_swimmer});
    run_frames(30);
    const contact_log *heard = rig_listen(spawned);
    run_frames(60);
    assert_true(heard->begins == 1 && heard->ends == 0);
}

static void a_changed_cell_wakes_only_what_it_touches(void **state) {
    (void)state;
    rig_open((amc_physics_desc){.gravity = {0, -10}, .sleep_after = 0.2});
    amc_body grid = add_drawn_grid(ROUGH, DRAW(SOLID, SOLID));
    amc_body near = add_slider(amc_box(0.5, 0.5), 3.5, 2.25, amc_v2(0, 0));
    amc_body far = add_slider(amc_box(0.5, 0.5), 24, 2.25, amc_v2(0, 0));
    const contact_log *heard = rig_listen(far);
    rig_await_sleep(near);
    rig_await_sleep(far);

    assert_true(amc_grid_set_cell(grid, (amc_cell){3, 0}, EMPTY));
    assert_int_equal(amc_grid_cell(grid, (amc_cell){3, 0}), EMPTY);
    assert_vec2(amc_query_ray(amc_v2(3.1, 5), amc_v2(3.1, 0), NULL).point, 3.1, 1, 1e-12);
    run_frames(ROUND_TRIP);
    assert_true(!amc_body_is_sleeping(near) && amc_body_is_sleeping(far));
    run_frames(60);
    assert_vec2(amc_body_position(near), 3.5, 1.25, 0.03);
    assert_true(heard->begins == 1 && heard->ends == 0);
}

static int shapes_in_space;

static void count_shape(cpShape *shape, void *unused) {
    (void)shape, (void)unused;
    shapes_in_space++;
}

static void count_shapes(amc_tick *tick) {
    shapes_in_space = 0;
    cpSpaceEachShape(amc_tick_space(tick), count_shape, NULL);
}

static void a_large_kind_that_no_cell_has_widens_nothing(void **state) {
    (void)state;
    rig_open((amc_physics_desc){.gravity = {0, -10}, .sleep_after = 0.2});
    amc_manager_add(&(amc_manager_desc){.refresh = count_shapes});
    amc_cell_kind kinds[2] = {{.material = &ROUGH}, {amc_box(120, 3)}};
    uint32_t cells[100];
    for (int i = 0; i < 100; i++) cells[i] = 1;
    amc_body grid = amc_grid_add(amc_controlee_add(rig_manager(), NULL),
                                 &(amc_grid_desc){{100, 1}, cells, kinds, 2});
    amc_body crate = rig_add_crate(56, 0.5);
    rig_await_sleep(crate);
    amc_grid_set_cell(grid, (amc_cell){3, 0}, 0);
    run_frames(ROUND_TRIP);
    assert_true(amc_body_is_sleeping(crate));
    assert_int_equal(shapes_in_space, 2);

    amc_grid_set_cell(grid, (amc_cell){3, 0}, 2);
    assert_vec2(amc_query_ray(amc_v2(62, 9), amc_v2(62, 0), NULL).point, 62, 1, 1e-12);
    run_frames(120);
    assert_true(amc_body_position(crate).y > 0.8);
}

static void a_long_lift_brings_into_the_space_only_what_is_near_it(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_manager_add(&(amc_manager_desc){.refresh = count_shapes});
    amc_body grid = add_grid(SLIPPERY, 100, 40, NULL);
    amc_grid_set_cell(grid, (amc_cell){50, 39}, BLOCK);
    amc_grid_set_cell(grid, (amc_cell){99, 2}, BLOCK);
    rig_add(50, 36, (amc_body_desc){AMC_BODY_KINEMATIC, amc_box(100, 1), .velocity = {0, 1}});
    run_frames(10);
    assert_int_equal(shapes_in_space, 2);
}

static void look_for_what_is_not_there(amc_tick *tick) {
    amc_query_filter other = {.categories = 2};
    int64_t before = allocations_made();
    assert_false(amc_tick_query_nearest(tick, amc_v2(0, 0), HUGE_VAL, &other).body.id);
    assert_int_equal(allocations_made(), before);
}

static void a_query_for_another_category_makes_no_pieces(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_body grid =
        amc_grid_add(amc_controlee_add(rig_manager(), NULL),
                     &(amc_grid_desc){{2, 1}, (uint32_t[]){1, 1}, .filter.categories = 1});
    rig_add_control(grid, (amc_control_desc){.refresh = look_for_what_is_not_there});
    run_frames(ROUND_TRIP);
}

static void a_body_is_pushed_out_of_a_cell_that_is_filled_over_it(void **state) {
    (void)state;
    open_with_gravity();
    amc_body grid = add_drawn_grid(ROUGH, DRAW("#.#", "###"));
    amc_body ball = add_slider(amc_circle(0.3), 1.5, 1.3, amc_v2(0, 0));
    run_frames(10);
    amc_grid_set_cell(grid, (amc_cell){1, 0}, BLOCK);
    run_frames(180);
    assert_vec2(amc_body_position(ball), 1.5, 2.3, 0.02);
}

static void a_grid_can_be_moved_and_removed_under_a_sleeper(void **state) {
    (void)state;
    rig_open((amc_physics_desc){.gravity = {0, -10}, .sleep_after = 0.2});
    amc_body grid = add_drawn_grid(ROUGH, DRAW(SOLID));
    amc_body crate = rig_add_crate(3, 1.5);
    const contact_log *heard = rig_listen(grid);
    rig_await_sleep(crate);
    /* The crate comes down on a part that has not been in the space yet. */
    amc_controlee_set_position(amc_body_owner(grid), amc_v2(-34, 0));
    run_frames(ROUND_TRIP);
    rig_await_sleep(crate);
    assert_near(amc_body_position(crate).y, 0.5, 0.03);
    assert_true(heard->begins == heard->ends + 1 && heard->last_begin.shape == BLOCK);

    amc_grid_set_cell(grid, (amc_cell){37, 0}, SLAB);
    amc_body_remove(grid);
    run_frames(60);
    assert_true(amc_body_position(crate).y < -3);
    assert_int_equal(heard->begins, heard->ends);
}

static void a_cell_hides_no_edge_from_what_passes_through_it(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_cell_kind kinds[2] = {{.filter = &(amc_filter){.categories = 2}}, {.material = &BOUNCY}};
    amc_grid_add(amc_controlee_add(rig_manager(), NULL),
                 &(amc_grid_desc){{3, 1}, (uint32_t[]){1, 1, 2}, kinds, 2});
    amc_body ghost = rig_add(
        -1, -0.5,
        (amc_body_desc){
            .shape = amc_circle(0.2), .material = BOUNCY, .filter.ignores = 2, .velocity = {4, 0}});
    run_frames(55);
    assert_vec2(amc_body_velocity(ghost), -4, 0, 1e-3);
    assert_true(amc_body_position(ghost).x > 0);
}

static amc_body probed;
static uint32_t cell_in_tick;
static amc_hit hit_in_tick;

static void probe(amc_tick *tick) {
    cell_in_tick = amc_tick_grid_cell(tick, probed, (amc_cell){500, 300});
    hit_in_tick = amc_tick_query_nearest(tick, amc_v2(0, 0), HUGE_VAL, NULL);
}

static void hooks_read_and_query_cells_that_no_body_is_near(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    probed = add_grid(SLIPPERY, 600, 400, NULL);
    rig_add_control(probed, (amc_control_desc){.refresh = probe});
    run_frames(ROUND_TRIP);
    assert_true(!cell_in_tick && !hit_in_tick.body.id);
    amc_grid_set_cell(probed, (amc_cell){500, 300}, SLAB);
    run_frames(ROUND_TRIP);
    assert_true(cell_in_tick == SLAB && hit_in_tick.shape == SLAB);
    assert_vec2(hit_in_tick.point, 500, 99, 1e-9);
    assert_int_equal(amc_grid_cell(probed, (amc_cell){-1, 400}), EMPTY);
}

static void a_ray_at_a_join_finds_the_outline(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    add_drawn_grid(SLIPPERY, DRAW("../#X#", "./X#X#", "/X#X#X"));
    for (int x = 1; x <= 2; x++)
        assert_vec2(amc_query_ray(amc_v2(x, 9), amc_v2(x, 0), NULL).normal, -sqrt(0.5), sqrt(0.5),
                    1e-12);
    for (int side = -1; side <= 1; side += 2) {
        for (int x = 4; x <= 5; x++) {
            amc_hit hit = amc_query_ray(amc_v2(x + side, 4), amc_v2(x - side, 2), NULL);
            assert_vec2(hit.point, x, 3, 1e-12);
            assert_vec2(hit.normal, 0, 1, 0);
        }
    }
}

static void a_mover_walks_over_slopes_and_platforms_of_cells(void) {
    add_drawn_grid(SLIPPERY, DRAW("....../#X--=#\\..........", "...../#X#...#X\\.........",
                                  "#X#X##X#X...X#X#X#X#X#X#"));
    course_add_mover(1, 1, (amc_mover_desc){0});
    the.pilot.walk.x = 7;
    run_seconds(3);
    assert_int_equal(the.pilot.in_air + the.pilot.at_wall, 0);
    assert_near(the.pilot.highest, 3, AT_REST);
    assert_true(feet().x > 19);
    assert_in_range(mover_state().ground.shape, BLOCK, OTHER_BLOCK);
}

static void a_mover_stands_while_the_cells_around_it_change_and_falls_when_its_own_goes(void) {
    amc_body grid = add_drawn_grid(SLIPPERY, DRAW("########", "########"));
    course_add_mover(2.5, 2, (amc_mover_desc){0});
    for (uint32_t i = 0; i < 20; i++) {
        amc_grid_set_cell(grid, (amc_cell){3 + (int)i % 3, 0}, i % 4);
        run_frames(1);
    }
    assert_int_equal(the.pilot.in_air, 0);
    assert_int_equal(mover_state().ground.shape, BLOCK);
    amc_grid_set_cell(grid, (amc_cell){2, 0}, EMPTY);
    run_seconds(1);
    assert_vec2(feet(), 2.5, 1, AT_REST);
}

static void a_mover_drops_through_stacked_one_way_cells_as_through_one(void) {
    amc_cell_kind kinds[2] = {{.one_way = true}, {.one_way = true}};
    amc_grid_add(amc_controlee_add(rig_manager(), NULL),
                 &(amc_grid_desc){{3, 2}, (uint32_t[]){1, 1, 0, 2, 2, 2}, kinds, 2});
    course_add_mover(1, 0, (amc_mover_desc){0});
    the.pilot.drop = true;
    run_seconds(1);
    assert_true(feet().y < -3);

    /* The same piece holds it where that is bare. */
    amc_body_set_velocity(the.mover, amc_v2(0, 0));
    amc_controlee_set_position(amc_body_owner(the.mover), amc_v2(2.2, -0.5));
    run_seconds(1);
    assert_vec2(feet(), 2.2, -1, AT_REST);
}

static void a_mover_comes_up_out_of_cells_that_are_filled_over_it(void) {
    amc_body grid = add_drawn_grid(SLIPPERY, DRAW("......", "......", "......", "######"));
    course_add_mover(3.1, 1, (amc_mover_desc){0});
    for (int i = 0; i < 12; i++)
        amc_grid_set_cell(grid, (amc_cell){i / 2, 1 + i % 2},
                          (i / 2 + i) % 2 ? BLOCK : OTHER_BLOCK);
    run_seconds(0.5);
    assert_vec2(feet(), 3.1, 3, AT_REST);
    assert_int_equal(the.pilot.crushed, 0);
}

static void a_fast_belt_does_not_carry_a_mover_through_a_wall_of_its_grid(void) {
    add_drawn_grid((amc_material){.friction = 1, .surface_velocity = {60, 0}},
                   DRAW("......#.", "......#.", "########"));
    course_add_mover(1, 1, (amc_mover_desc){0});
    assert_vec2(feet(), 6 - MOVER_WIDTH / 2, 1, AT_REST);
}

static uint64_t try_grid(amc_grid_desc desc) {
    amc_controlee owner = amc_controlee_add(rig_manager(), NULL);
    amc_body grid = amc_grid_add(owner, &desc);
    assert_int_equal(amc_body_of(owner).id, grid.id);
    return grid.id;
}

static uint64_t try_kind(amc_cell_kind kind) {
    return try_grid((amc_grid_desc){{1, 1}, NULL, (amc_cell_kind[]){{.empty = true}, kind}, 2});
}

static void bad_descriptors_and_calls_are_refused(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    assert_refused(try_grid((amc_grid_desc){{0, 1}}), "tiling.columns is 0");
    assert_refused(try_grid((amc_grid_desc){{65536, 65536}}), "at most 67108864");
    assert_refused(try_grid((amc_grid_desc){{2, 1}, (uint32_t[]){1, 2}}),
                   "cell (1, 0) is 2, but the grid's last kind is 1");
    assert_refused(try_grid((amc_grid_desc){{1, 1}, .kind_count = 1}), "kinds is null");
    assert_refused(try_grid((amc_grid_desc){{1, 1}, .kinds = grid_kinds()}), "kind_count is 0");
    assert_refused(try_kind((amc_cell_kind){amc_circle(-1)}), "kinds[1]: shape.radius is -1");
    assert_refused(try_kind((amc_cell_kind){amc_circle(300)}), "more than 256 cells");
    assert_refused(try_kind((amc_cell_kind){amc_circle(1), .empty = true}), "has shapes");
    assert_refused(try_kind((amc_cell_kind){.sensor = true, .one_way = true}), "on a sensor");

    amc_body grid = add_grid(SLIPPERY, 2, 2, NULL), crate = rig_add_crate(9, 9);
    assert_refused(amc_grid_add(amc_body_owner(crate), &(amc_grid_desc){{1, 1}}).id, "has a body");
    assert_refused(amc_grid_set_cell(grid, (amc_cell){2, 0}, 1), "there is no cell (2, 0)");
    assert_refused(amc_grid_set_cell(grid, (amc_cell){0, 0}, GRID_VALUES), "last kind is 9");
    assert_refused(amc_grid_cell(crate, (amc_cell){0, 0}), "not a grid");
    assert_refused(amc_body_set_type(grid, AMC_BODY_DYNAMIC), "is a grid");
    assert_refused(amc_body_set_filter(grid, (amc_filter){0}), "is a grid");
    assert_refused(amc_body_set_shape_enabled(grid, 0, false), "is a grid");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(nothing_catches_on_the_joins_of_a_floor),
        app_test(nothing_catches_on_the_borders_of_chunks),
        app_test(nothing_catches_on_a_row_of_segments),
        app_test(nothing_catches_between_a_ledge_and_a_one_way_platform),
        app_test(nothing_catches_on_shapes_that_were_drawn_a_little_off),
        app_test(a_body_bounces_true_wherever_it_lands),
        app_test(a_box_slides_down_a_slope_of_cells_as_down_one_plane),
        app_test(a_fast_body_does_not_stay_in_the_ground),
        app_test(a_bullet_stops_at_a_wall_that_nothing_has_been_near),
        app_test(one_way_cells_hold_from_above_only),
        app_test(one_way_cells_hold_nothing_on_a_hidden_edge),
        app_test(a_pool_of_sensor_cells_is_entered_once_and_left_once),
        app_test(a_sleeper_stays_in_a_pool_that_changes_elsewhere),
        app_test(a_body_that_was_spawned_in_one_pool_enters_the_next),
        app_test(a_changed_cell_wakes_only_what_it_touches),
        app_test(a_large_kind_that_no_cell_has_widens_nothing),
        app_test(a_long_lift_brings_into_the_space_only_what_is_near_it),
        app_test(a_query_for_another_category_makes_no_pieces),
        app_test(a_body_is_pushed_out_of_a_cell_that_is_filled_over_it),
        app_test(a_grid_can_be_moved_and_removed_under_a_sleeper),
        app_test(a_cell_hides_no_edge_from_what_passes_through_it),
        app_test(hooks_read_and_query_cells_that_no_body_is_near),
        app_test(a_ray_at_a_join_finds_the_outline),
        course_test(a_mover_walks_over_slopes_and_platforms_of_cells),
        course_test(a_mover_stands_while_the_cells_around_it_change_and_falls_when_its_own_goes),
        course_test(a_mover_drops_through_stacked_one_way_cells_as_through_one),
        course_test(a_mover_comes_up_out_of_cells_that_are_filled_over_it),
        course_test(a_fast_belt_does_not_carry_a_mover_through_a_wall_of_its_grid),
        app_test(bad_descriptors_and_calls_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
