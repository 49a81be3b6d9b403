/* Grids of random cells. The judge is a plain body that has a shape for each cell, in a category
 * that collides with nothing. GRID_SEEDS in the environment gives a longer run. */
#include "drawn_grid.h"

#include <stdlib.h>

enum { COLUMNS = 37, ROWS = 21, CELLS = COLUMNS * ROWS, JUDGE = 2 };

static const amc_query_filter IN_GRID = {.categories = 1}, IN_JUDGE = {.categories = JUDGE};

static amc_rng rng;
static long seed;
static amc_tiling tiling;
static uint32_t cells[CELLS];
static amc_controlee_desc place;

static double between(double low, double high) {
    return amc_rng_range(&rng, low, high);
}

static amc_cell cell_number(int i) {
    return (amc_cell){i % COLUMNS, i / COLUMNS};
}

static amc_body add_grid_of_cells(amc_material material) {
    amc_body grid =
        amc_grid_add(amc_controlee_add(rig_manager(), &place),
                     &(amc_grid_desc){tiling, cells, grid_kinds(), GRID_VALUES - 1, material});
    assert_true(grid.id);
    return grid;
}

static amc_shape outline_of_a_cell(void) {
    static const amc_vec2 diamond[] = {{0.5, 0}, {0, 0.5}, {-0.5, 0}, {0, -0.5}};
    static const amc_vec2 pointed[] = {{0.5, -0.2}, {0.5, 0.2},   {0, 0.5},
                                       {-0.5, 0.2}, {-0.5, -0.2}, {0, -0.5}};
    static const amc_vec2 flat[] = {{-0.2, 0.5}, {0.2, 0.5},   {0.5, 0},
                                    {0.2, -0.5}, {-0.2, -0.5}, {-0.5, 0}};
    if (tiling.orientation == AMC_ORTHOGONAL) return amc_box(1, 1);
    if (tiling.hexagon_side == 0) return amc_polygon(diamond, 4);
    return amc_polygon(tiling.orientation == AMC_STAGGERED_ROWS ? pointed : flat, 6);
}

static amc_body add_judge(void) {
    static amc_shape shapes[CELLS];
    size_t count = 0;
    for (int i = 0; i < CELLS; i++) {
        if (!cells[i]) continue;
        const amc_cell_kind *kind = &grid_kinds()[cells[i] - 1];
        amc_shape *shape = &shapes[count++];
        *shape = kind->shape.type ? kind->shape : outline_of_a_cell();
        shape->offset = amc_vec2_add(shape->offset, amc_cell_center(tiling, cell_number(i)));
        shape->sensor = kind->sensor;
    }
    return amc_body_add(amc_controlee_add(rig_manager(), &place),
                        &(amc_body_desc){AMC_BODY_STATIC, .shapes = shapes, .shape_count = count,
                                         .filter = {JUDGE, UINT32_MAX}});
}

/* Neighbours are often alike, so that there is something to merge. */
static void scatter_cells(int last_value, double share) {
    for (int i = 0; i < CELLS; i++) {
        int like = i - (between(0, 1) < 0.5 ? 1 : COLUMNS);
        cells[i] = between(0, 1) < share ? (uint32_t)amc_rng_int(&rng, BLOCK, last_value) : EMPTY;
        if (like >= 0 && between(0, 1) < 0.5) cells[i] = cells[like];
    }
}

static void choose_any_tiling(long variant) {
    tiling.orientation = (amc_orientation)(variant % 4);
    if (tiling.orientation >= AMC_STAGGERED_ROWS) {
        tiling.hexagon_side = amc_rng_int(&rng, 0, 1) * 0.4;
        tiling.stagger_even = amc_rng_int(&rng, 0, 1);
    }
    place =
        (amc_controlee_desc){.position = {between(-9, 9), between(-9, 9)}, .angle = between(-3, 3)};
}

static void for_each_seed(amc_physics_desc physics, void (*round)(void)) {
    const char *given = getenv("GRID_SEEDS");
    long seeds = given ? strtol(given, NULL, 10) : 4;
    rig_open(physics);
    for (seed = 1; seed <= seeds; seed++) {
        rng.state = (uint64_t)seed;
        tiling = (amc_tiling){COLUMNS, ROWS};
        place = (amc_controlee_desc){0};
        round();
        assert_true(amc_physics_reset());
        run_frames(ROUND_TRIP);
    }
}

static amc_vec2 point_near(amc_body grid) {
    amc_vec2 center = amc_cell_center(tiling, cell_number(amc_rng_int(&rng, 0, CELLS - 1)));
    return amc_body_to_world(grid, amc_vec2_add(center, amc_v2(between(-2, 2), between(-2, 2))));
}

static void assert_alike(amc_hit hit, amc_hit judged) {
    assert_int_equal(hit.body.id != 0, judged.body.id != 0);
    assert_near(fmax(hit.distance, 0), fmax(judged.distance, 0), 1e-6);
}

static void compare_queries(void) {
    choose_any_tiling(seed);
    scatter_cells(WIRE, seed % 3 ? 0.3 : 0.02);
    amc_body grid = add_grid_of_cells((amc_material){0});
    add_judge();
    for (int i = 0; i < 400; i++) {
        amc_vec2 from = point_near(grid), to = point_near(grid);
        amc_bounds box = {from, {from.x + between(0, 2), from.y + between(0, 2)}};
        assert_alike(amc_query_ray(from, to, &IN_GRID), amc_query_ray(from, to, &IN_JUDGE));
        assert_alike(amc_query_nearest(from, HUGE_VAL, &IN_GRID),
                     amc_query_nearest(from, HUGE_VAL, &IN_JUDGE));
        assert_int_equal(!amc_query_point(from, &IN_GRID, NULL, 0),
                         !amc_query_point(from, &IN_JUDGE, NULL, 0));
        assert_int_equal(!amc_query_box(box, &IN_GRID, NULL, 0),
                         !amc_query_box(box, &IN_JUDGE, NULL, 0));
        /* A cast that grazes one small shape may go deep enough into a merged one to count. */
        amc_hit judged = amc_query_cast(amc_circle(0.3), 0, from, to, &IN_JUDGE);
        amc_hit cast = amc_query_cast(amc_circle(0.3), 0, from, to, &IN_GRID);
        assert_true(!judged.body.id || (cast.body.id && cast.distance < judged.distance + 1e-6));
    }
}

static void queries_find_what_they_would_in_a_shape_for_each_cell(void **state) {
    (void)state;
    for_each_seed((amc_physics_desc){0}, compare_queries);
}

/* This is what amc_physics_debug_draw has painted, and what lay on either side of its lines. */
typedef struct drawing {
    double length, moment;
    int lines, misplaced;
} drawing;

static bool is_solid_at(amc_vec2 point) {
    return amc_query_point(point, &IN_GRID, NULL, 0) > 0;
}

static void note_line(void *user, amc_vec2 from, amc_vec2 to, amc_color color) {
    (void)color;
    drawing *seen = user;
    amc_vec2 way = amc_vec2_sub(to, from), along = amc_vec2_normalize(way);
    amc_vec2 on = amc_vec2_lerp(from, to, 0.4567), out = {along.y * 1e-4, -along.x * 1e-4};
    seen->lines++;
    seen->length += amc_vec2_length(way);
    seen->moment += from.x * to.y;
    seen->misplaced += is_solid_at(amc_vec2_add(on, out)) || !is_solid_at(amc_vec2_sub(on, out));
}

static void skip_circle(void *user, amc_vec2 center, double radius, amc_color color) {
    (void)user, (void)center, (void)radius, (void)color;
}

static void skip_polygon(void *user, const amc_vec2 *points, size_t count, amc_color color) {
    (void)user, (void)points, (void)count, (void)color;
}

static void skip_dot(void *user, amc_vec2 at, amc_color color) {
    (void)user, (void)at, (void)color;
}

static drawing draw(void) {
    drawing seen = {0};
    amc_painter painter = {note_line, skip_circle, skip_polygon, skip_dot, &seen};
    assert_true(amc_physics_debug_draw(&painter, AMC_DEBUG_SHAPES));
    return seen;
}

/* Measures the outline in steps that fit the cells' edges, by looking just outside each. */
static double measure_outline(amc_body grid) {
    enum { STEPS = 2 };
    double length = 0;
    for (int i = 0; i < CELLS; i++) {
        if (!cells[i]) continue;
        amc_shape shape =
            cells[i] >= RISING ? grid_kinds()[cells[i] - 1].shape : outline_of_a_cell();
        amc_vec2 box[] = {
            {-0.5, -0.5}, {0.5, -0.5}, {0.5, shape.size.y - 0.5}, {-0.5, shape.size.y - 0.5}};
        if (shape.type == AMC_SHAPE_BOX) shape = amc_polygon(box, 4);
        amc_vec2 center = amc_cell_center(tiling, cell_number(i));
        double winding = amc_vec2_cross(amc_vec2_sub(shape.points[1], shape.points[0]),
                                        amc_vec2_sub(shape.points[2], shape.points[1]));
        for (size_t step = 0; step < STEPS * shape.point_count; step++) {
            amc_vec2 from = shape.points[step / STEPS],
                     to = shape.points[(step / STEPS + 1) % shape.point_count];
            amc_vec2 way = amc_vec2_sub(to, from);
            amc_vec2 on = amc_vec2_lerp(from, to, ((double)(step % STEPS) + 0.5) / STEPS);
            amc_vec2 out = amc_vec2_scale(amc_v2(way.y, -way.x), copysign(1e-4, winding));
            if (!is_solid_at(amc_body_to_world(grid, amc_vec2_add(center, amc_vec2_add(on, out)))))
                length += amc_vec2_length(way) / STEPS;
        }
    }
    return length;
}

static void compare_outlines(void) {
    choose_any_tiling(seed);
    int last_value = tiling.orientation == AMC_ORTHOGONAL ? SLAB : OTHER_BLOCK;
    scatter_cells(last_value, 0.6);
    amc_body grid = add_grid_of_cells((amc_material){0});
    draw();
    for (int i = 0; i < 60; i++) {
        int at = amc_rng_int(&rng, 0, CELLS - 1);
        cells[at] = (uint32_t)amc_rng_int(&rng, EMPTY, last_value);
        assert_true(amc_grid_set_cell(grid, cell_number(at), cells[at]));
        is_solid_at(point_near(grid));
    }
    drawing changed = draw();
    assert_int_equal(changed.misplaced, 0);
    assert_near(changed.length, measure_outline(grid), 1e-6);

    amc_body_remove(grid);
    add_grid_of_cells((amc_material){0});
    drawing fresh = draw();
    assert_true(fresh.lines == changed.lines && fresh.moment == changed.moment);
}

static void the_outline_is_whole_and_is_the_same_after_changes_as_when_new(void **state) {
    (void)state;
    for_each_seed((amc_physics_desc){0}, compare_outlines);
}

static int pushes, pushes_from_inside;

/* Where the outline pushes a ball, the tangent there is in the open on both sides. Where a hidden
 * corner does, the tangent runs into the ground. */
static void judge_push(amc_tick *tick, cpArbiter *arbiter) {
    cpContactPointSet set = cpArbiterGetContactPointSet(arbiter);
    if (cpvlength(cpArbiterTotalImpulse(arbiter)) < 1e-3 || set.points[0].distance < -0.1) return;
    cpVect ahead = cpvadd(set.points[0].pointB, cpvmult(set.normal, -1e-5));
    cpVect aside = cpvmult(cpvperp(set.normal), 0.01);
    pushes++;
    pushes_from_inside +=
        amc_tick_query_point(tick, amc_from_cpv(cpvadd(ahead, aside)), &IN_JUDGE, NULL, 0) ||
        amc_tick_query_point(tick, amc_from_cpv(cpvsub(ahead, aside)), &IN_JUDGE, NULL, 0);
}

static void wall_in(void) {
    for (int i = 0; i < CELLS; i++) {
        amc_cell cell = cell_number(i);
        if (cell.column < 2 || cell.column >= COLUMNS - 2 || cell.row < 2 || cell.row >= ROWS - 2)
            cells[i] = BLOCK;
    }
}

static void tumble(void) {
    enum { BODIES = 30 };
    scatter_cells(SLAB, 0.25);
    wall_in();
    place.angle = seed % 2 ? between(-3, 3) : 0;
    amc_body grid = add_grid_of_cells((amc_material){.friction = 0.5, .elasticity = 1});
    add_judge();
    amc_body bodies[BODIES];
    for (int i = 0; i < BODIES;) {
        amc_shape shapes[] = {amc_box(between(0.4, 1.5), 0.5), amc_circle(between(0.2, 0.6)),
                              amc_segment(amc_v2(-0.3, 0), amc_v2(0.3, 0), 0.2)};
        amc_vec2 at =
            amc_body_to_world(grid, amc_v2(between(2, COLUMNS - 2), between(2 - ROWS, -2)));
        if (amc_query_nearest(at, 0.8, &IN_JUDGE).body.id) continue;
        bodies[i] = rig_add(at.x, at.y,
                            (amc_body_desc){.shape = shapes[i % 3],
                                            .material = {between(0, 1), between(0, 0.6)},
                                            .filter.group = 1,
                                            .velocity = {between(-8, 8), between(-8, 8)},
                                            .angular_velocity = between(-5, 5)});
        if (i % 3 == 1) rig_add_control(bodies[i], (amc_control_desc){.post_solve = judge_push});
        i++;
    }
    pushes = pushes_from_inside = 0;
    run_frames(360);
    if (pushes < 1000 || pushes_from_inside > 0)
        fail_msg("seed %ld: %d of %d pushes came from inside", seed, pushes_from_inside, pushes);
    for (int i = 0; i < BODIES; i++) {
        amc_vec2 at = amc_body_position(bodies[i]);
        amc_hit nearest = amc_query_nearest(at, HUGE_VAL, &IN_JUDGE);
        amc_cell cell = amc_cell_at(tiling, amc_body_to_local(grid, at));
        if (nearest.distance < 0.1 || cell.column < 2 || cell.column >= COLUMNS - 2 ||
            cell.row < 2 || cell.row >= ROWS - 2)
            fail_msg("seed %ld: body %d is in the ground, at (%g, %g)", seed, i, at.x, at.y);
    }
}

static void tumbling_bodies_are_pushed_only_by_the_outline_and_end_outside_it(void **state) {
    (void)state;
    for_each_seed((amc_physics_desc){.gravity = {0, -10}}, tumble);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(queries_find_what_they_would_in_a_shape_for_each_cell),
        app_test(the_outline_is_whole_and_is_the_same_after_changes_as_when_new),
        app_test(tumbling_bodies_are_pushed_only_by_the_outline_and_end_outside_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
