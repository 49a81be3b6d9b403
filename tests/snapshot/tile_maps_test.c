/* Snapshots share the cells of tile layers and grids, and still put each of them back. */
#include "support/allocations.h"
#include "support/fixture.h"

#include "app/app.h"

#include <amc/internal/hash.h>
#include <amc/physics.h>
#include <amc/render.h>

/* The small map is more than one branch of a sparse array across. */
enum { COLUMNS = 280, ROWS = 36, GROUND_ROW = 20, KINDS = 3, BODIES = 8, LARGE_SIDE = 2048 };

typedef struct model {
    uint32_t cells[ROWS][COLUMNS];
} model;

static amc_manager world;
static amc_controlee map;
static amc_tile_layer layer;
static amc_body grid, bodies[BODIES];

/* The physics thread copies its cells to here in each tick, while `is_read_in_ticks`. */
static model tick_side;
static bool is_read_in_ticks;

static void read_tick_side(amc_tick *tick) {
    for (int i = 0; is_read_in_ticks && i < ROWS * COLUMNS; i++) {
        amc_cell cell = {i % COLUMNS, i / COLUMNS};
        tick_side.cells[cell.row][cell.column] = amc_tick_grid_cell(tick, grid, cell);
    }
}

static void initialize(void *user) {
    (void)user;
    amc_physics_add(&(amc_physics_desc){.gravity = {0, -10}, .sleep_after = 0.3});
    amc_renderer_add(NULL);
    world = amc_manager_add(&(amc_manager_desc){.refresh = read_tick_side});
}

static void open_world(amc_settings settings) {
    settings.headless = true;
    is_read_in_ticks = false;
    assert_true(amc_open(&(amc_app_desc){.initialize = initialize, .settings = settings}));
}

/* The kinds after the second are all solid. */
static void add_map(amc_tiling tiling, const uint32_t *cells, size_t kind_count) {
    static const amc_vec2 slope[] = {{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}};
    amc_cell_kind *kinds = calloc(kind_count, sizeof *kinds);
    amc_tile *tiles = calloc(kind_count, sizeof *tiles);
    assert_true(kinds && tiles);
    if (kinds) kinds[1].shape = amc_polygon(slope, 3);
    map = amc_controlee_add(world, NULL);
    layer = amc_tile_layer_add(
        map, &(amc_tile_layer_desc){tiling, cells, .tiles = tiles, .tile_count = kind_count});
    grid = amc_grid_add(map, &(amc_grid_desc){tiling, cells, kinds, kind_count});
    free(kinds);
    free(tiles);
    assert_true(layer.id && grid.id);
}

static void add_small_map(model *cells) {
    for (int i = 0; i < ROWS * COLUMNS; i++)
        cells->cells[i / COLUMNS][i % COLUMNS] = i / COLUMNS >= GROUND_ROW;
    add_map((amc_tiling){COLUMNS, ROWS}, (const uint32_t *)cells, KINDS);
}

static void set_cell(amc_cell cell, uint32_t value) {
    assert_true(amc_tile_layer_set_cell(layer, cell, value));
    assert_true(amc_grid_set_cell(grid, cell, value));
}

/* Size. */

typedef struct weight {
    size_t bytes, regions;
} weight;

/* A restore copies what the first snapshot holds, and visits each region. */
static weight weigh_first_snapshot(int side, size_t kind_count) {
    size_t count = (size_t)side * (size_t)side;
    uint32_t *cells = malloc(count * sizeof *cells);
    for (size_t i = 0; cells && i < count; i++) cells[i] = 1;
    open_world((amc_settings){0});
    add_map((amc_tiling){side, side}, cells, kind_count);
    free(cells);
    amc_body_add(amc_controlee_add(world, &(amc_controlee_desc){.position = {8, 0.5}}),
                 &(amc_body_desc){.shape = amc_circle(0.5)});
    run_frames(3);
    assert_int_equal(amc_query_ray(amc_v2(4, 1), amc_v2(4, -1), NULL).body.id, grid.id);

    assert_true(amc_snapshot_take().id);
    const amc_app *app = amc_current_app();
    weight found = {app->snapshots->game.bytes};
    for (const amc_link *link = app->heap.regions.first; link; link = link->next) found.regions++;
    assert_int_equal(amc_close(), 0);
    return found;
}

static void a_large_map_with_many_kinds_weighs_no_more_than_a_small_one(void **state) {
    (void)state;
    weight small = weigh_first_snapshot(32, KINDS), large = weigh_first_snapshot(LARGE_SIDE, 5000);
    /* The slack is for one more shared region, since the physics thread's timing moves blocks. */
    assert_in_range(large.bytes, 1, small.bytes + (16 << 10));
    assert_in_range(large.regions, 1, small.regions + 1);
}

static void digging_and_restoring_leave_the_heap_flat(void **state) {
    (void)state;
    static model cells;
    open_world((amc_settings){.single_thread = true});
    add_small_map(&cells);
    run_frames(2);
    amc_snapshot start = amc_snapshot_take();
    int64_t blocks = 0;
    for (int i = 0; i < 2 * COLUMNS; i++) {
        if (i == COLUMNS) blocks = allocations_live_in_system();
        set_cell((amc_cell){i % COLUMNS, GROUND_ROW}, 0);
        run_frames(2);
        amc_snapshot dug = amc_snapshot_take();
        assert_true(amc_snapshot_restore(start) && amc_snapshot_free(dug));
    }
    assert_int_equal(allocations_live_in_system(), blocks);
}

/* Cells. */

static void check_frame_side(const model *expected) {
    static model drawn, solid;
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        amc_cell cell = {i % COLUMNS, i / COLUMNS};
        drawn.cells[cell.row][cell.column] = amc_tile_layer_cell(layer, cell);
        solid.cells[cell.row][cell.column] = amc_grid_cell(grid, cell);
    }
    assert_memory_equal(&drawn, expected, sizeof drawn);
    assert_memory_equal(&solid, expected, sizeof solid);
}

/* A query finds the pieces, which must match the cells that they were made from. */
static void check_pieces_at(const model *expected, amc_cell cell) {
    amc_vec2 in_any_kind = {cell.column + 0.8, -cell.row - 0.8};
    amc_hit hit = amc_query_pick(in_any_kind, 0, NULL);
    assert_int_equal(hit.body.id ? hit.shape : 0, expected->cells[cell.row][cell.column]);
}

/* On two threads the last tick may still be running, and a take waits for it. */
static void wait_for_tick(void) {
    assert_true(amc_snapshot_free(amc_snapshot_take()));
}

static void check_tick_side(const model *expected) {
    wait_for_tick();
    is_read_in_ticks = true;
    run_frames(2);
    wait_for_tick();
    is_read_in_ticks = false;
    assert_memory_equal(&tick_side, expected, sizeof tick_side);
}

/* The cells that change are where four chunks and two branches meet. */
static amc_cell busy_cell(int index) {
    return (amc_cell){254 + index % 4, 14 + index / 4};
}

enum { BUSY_CELLS = 16 };

static void edits_and_restores_in_any_order_match_a_model_on_both_threads(void **state) {
    (void)state;
    enum { SLOTS = 5 };
    static model now, then[SLOTS];
    amc_snapshot snapshots[SLOTS] = {0};
    amc_rng rng = {17};
    open_world((amc_settings){0});
    add_small_map(&now);
    for (int turn = 0; turn < 600; turn++) {
        int action = amc_rng_int(&rng, 0, 9), slot = amc_rng_int(&rng, 0, SLOTS - 1);
        amc_cell cell = busy_cell(amc_rng_int(&rng, 0, BUSY_CELLS - 1));
        if (action == 0) {
            if (snapshots[slot].id) assert_true(amc_snapshot_free(snapshots[slot]));
            snapshots[slot] = amc_snapshot_take();
            then[slot] = now;
        } else if (action == 1 && snapshots[slot].id) {
            assert_true(amc_snapshot_restore(snapshots[slot]));
            now = then[slot];
            check_frame_side(&now);
            for (int i = 0; i < BUSY_CELLS; i++) check_pieces_at(&now, busy_cell(i));
            check_tick_side(&now);
        } else if (action < 4) {
            run_frames(1);
        } else {
            now.cells[cell.row][cell.column] = (uint32_t)amc_rng_int(&rng, 0, KINDS);
            set_cell(cell, now.cells[cell.row][cell.column]);
            check_pieces_at(&now, cell);
        }
    }
}

static void a_removed_map_comes_back_and_a_later_one_goes(void **state) {
    (void)state;
    static model cells;
    open_world((amc_settings){0});
    amc_snapshot without = amc_snapshot_take();
    add_small_map(&cells);
    run_frames(2);
    amc_snapshot with = amc_snapshot_take();
    set_cell((amc_cell){0, 0}, 1);
    amc_controlee_remove(map);
    run_frames(5);
    assert_true(amc_snapshot_restore(without));
    assert_true(amc_snapshot_restore(with));
    assert_true(amc_snapshot_free(with));
    check_frame_side(&cells);
    check_tick_side(&cells);
    assert_true(amc_snapshot_restore(without));
}

static bool set_in_layer(amc_cell cell, uint32_t value) {
    return amc_tile_layer_set_cell(layer, cell, value);
}

static bool set_in_grid(amc_cell cell, uint32_t value) {
    return amc_grid_set_cell(grid, cell, value);
}

static void fail_each_allocation_of(bool (*set)(amc_cell, uint32_t), const model *before) {
    const amc_cell cell = {255, GROUND_ROW};
    amc_snapshot start = amc_snapshot_take();
    for (int64_t nth = 1;; nth++) {
        allocations_fail_nth(nth, false);
        bool is_set = set(cell, 0);
        allocations_fail_nth(0, false);
        if (is_set) {
            assert_true(nth > 3);
        } else {
            assert_int_equal(log_take_errors(), 1);
            assert_contains(log_last_error(), "out of memory");
            check_frame_side(before);
            check_pieces_at(before, cell);
            check_tick_side(before);
        }
        assert_true(amc_snapshot_restore(start));
        if (is_set) return;
    }
}

static void a_change_that_cannot_copy_its_path_changes_nothing(void **state) {
    (void)state;
    static model cells;
    open_world((amc_settings){.single_thread = true});
    add_small_map(&cells);
    run_frames(2);
    check_pieces_at(&cells, (amc_cell){255, GROUND_ROW});
    fail_each_allocation_of(set_in_layer, &cells);
    fail_each_allocation_of(set_in_grid, &cells);
}

/* Bodies. */

static void add_bodies(void) {
    for (int i = 0; i < BODIES; i++) {
        amc_controlee_desc at = {.position = {226 + 4 * i, 2 - GROUND_ROW}};
        amc_body_desc desc = {.type = i % 2 ? AMC_BODY_MOVER : AMC_BODY_DYNAMIC,
                              .shape = i % 4 ? amc_box(0.7, 0.9) : amc_circle(0.4),
                              .velocity = {i < BODIES / 2 ? 7 : -7, 0}};
        bodies[i] = amc_body_add(amc_controlee_add(world, &at), &desc);
        assert_true(bodies[i].id);
    }
}

/* The ground changes ahead of the bodies and under them, by the game's own random numbers. */
static uint64_t run_and_dig(void) {
    uint64_t seen = 0;
    for (int frame = 0; frame < 60; frame++) {
        amc_vec2 near = amc_body_position(bodies[frame % BODIES]);
        amc_cell cell = amc_cell_at((amc_tiling){COLUMNS, ROWS}, near);
        cell.column += amc_random_int(-2, 2);
        cell.row += amc_random_int(1, 2);
        if (cell.column < COLUMNS && cell.row < ROWS)
            set_cell(cell, (uint32_t)amc_random_int(0, 2));
        run_frames(1);
        seen = amc_hash_double(amc_hash_double(seen, near.x), near.y);
        seen = amc_hash_word(seen, amc_app_status().state_hash);
    }
    return seen;
}

static void check_reruns(amc_settings settings) {
    enum { STRETCHES = 4 };
    static model cells;
    uint64_t straight[STRETCHES];
    amc_snapshot starts[STRETCHES];
    settings.seed = 17;
    open_world(settings);
    add_small_map(&cells);
    add_bodies();
    for (int i = 0; i < STRETCHES; i++) straight[i] = run_and_dig();
    assert_int_equal(amc_close(), 0);

    open_world(settings);
    add_small_map(&cells);
    add_bodies();
    for (int i = 0; i < STRETCHES; i++) {
        starts[i] = amc_snapshot_take();
        assert_int_equal(run_and_dig(), straight[i]);
    }
    static const int order[] = {2, 0, 3, 1, 1, 3};
    for (size_t i = 0; i < AMC_COUNT_OF(order); i++) {
        assert_true(amc_snapshot_restore(starts[order[i]]));
        assert_int_equal(run_and_dig(), straight[order[i]]);
    }
}

static void bodies_and_movers_on_a_changing_grid_repeat_on_two_threads(void **state) {
    (void)state;
    check_reruns((amc_settings){0});
}

static void bodies_and_movers_on_a_changing_grid_repeat_with_sub_steps(void **state) {
    (void)state;
    check_reruns((amc_settings){.single_thread = true, .substeps = 4});
}

/* Restores defeat the fixture's count of leaks. That of malloc's blocks holds while no body sleeps.
 */
static int64_t blocks_before;

static int start_counting(void **state) {
    blocks_before = allocations_live_in_system();
    return fixture_start(state);
}

static int stop_counting(void **state) {
    return fixture_stop(state) || allocations_live_in_system() > blocks_before ? -1 : 0;
}

#define leakless_test(test) cmocka_unit_test_setup_teardown(test, start_counting, stop_counting)

int main(void) {
    const struct CMUnitTest tests[] = {
        leakless_test(a_large_map_with_many_kinds_weighs_no_more_than_a_small_one),
        leakless_test(digging_and_restoring_leave_the_heap_flat),
        leakless_test(edits_and_restores_in_any_order_match_a_model_on_both_threads),
        leakless_test(a_removed_map_comes_back_and_a_later_one_goes),
        leakless_test(a_change_that_cannot_copy_its_path_changes_nothing),
        app_test(bodies_and_movers_on_a_changing_grid_repeat_on_two_threads),
        app_test(bodies_and_movers_on_a_changing_grid_repeat_with_sub_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
