/* What a large map adds to snapshots. Ten balls bounce on a plain floor, or on top of a map that is
 * a full tile layer and a full grid. */
#include "benchmarks.h"
#include "measure.h"
#include "options.h"

#include <amc/physics.h>
#include <amc/render.h>

#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 4096, BALLS = 10, WARM_UP = 60, SAMPLES = 201, KEPT = 50, REPEATS = 7 };

/* The first snapshot of the map's world may be at most so many times as large as the floor's. */
static const double MOST_BYTES_RATIO = 2;

typedef enum variant { FLOOR, UNCHANGED_MAP, CHANGING_MAP, VARIANTS } variant;

/* A *round* is a frame with any change, a take, two restores and a free. So it also has the copying
 * that a change does, and the freeing of that copy. */
typedef enum figure { FIRST_TAKE, TAKE, RESTORE, ROUND, FIRST_BYTES, NEXT_BYTES, FIGURES } figure;

static const char *const FIGURE_NAMES[FIGURES] = {[FIRST_TAKE] = "first take, us",
                                                  [TAKE] = "take, us",
                                                  [RESTORE] = "restore, us",
                                                  [ROUND] = "round, us",
                                                  [FIRST_BYTES] = "first snapshot, KB",
                                                  [NEXT_BYTES] = "each further one, KB"};

typedef struct trial {
    variant variant;
    const uint32_t *cells;
    amc_tile_layer layer;
    amc_body ground;
    amc_rng rng;
} trial;

static void add_ground(trial *run, amc_controlee owner) {
    const amc_material bouncy = {.elasticity = 1};
    if (run->variant == FLOOR) {
        amc_controlee_set_position(owner, amc_v2(0, -0.5));
        run->ground = amc_body_add(
            owner, &(amc_body_desc){AMC_BODY_STATIC, amc_box(SIDE, 1), .material = bouncy});
        return;
    }
    amc_tiling tiling = {SIDE, SIDE};
    run->layer = amc_tile_layer_add(owner, &(amc_tile_layer_desc){tiling, run->cells});
    run->ground = amc_grid_add(owner, &(amc_grid_desc){tiling, run->cells, .material = bouncy});
}

static void initialize(void *user) {
    amc_physics_add(&(amc_physics_desc){.gravity = {0, -10}});
    amc_renderer_add(NULL);
    amc_manager world = amc_manager_add(NULL);
    add_ground(user, amc_controlee_add(world, NULL));
    for (int i = 0; i < BALLS; i++) {
        amc_controlee_desc ball = {.position = {8 + 1.5 * i, 1 + 0.2 * i}};
        amc_body_add(amc_controlee_add(world, &ball),
                     &(amc_body_desc){.shape = amc_circle(0.5), .material.elasticity = 1});
    }
}

/* A changing map loses a cell in each frame, anywhere below its top row. */
static bool advance(trial *run) {
    if (run->variant != CHANGING_MAP) return amc_frame();
    amc_cell cell;
    cell.column = amc_rng_int(&run->rng, 0, SIDE - 1);
    cell.row = amc_rng_int(&run->rng, 1, SIDE - 1);
    return amc_tile_layer_set_cell(run->layer, cell, 0) &&
           amc_grid_set_cell(run->ground, cell, 0) && amc_frame();
}

static double microseconds_since(double start) {
    return (bench_cpu_time() - start) * 1e6;
}

static double kilobytes(void) {
    return (double)amc_profile_memory() / 1000;
}

/* The snapshots are left for amc_close to free. */
static bool measure_sizes(trial *run, double found[FIGURES]) {
    double before = kilobytes(), start = bench_cpu_time();
    bool ran = amc_snapshot_take().id;
    found[FIRST_TAKE] = microseconds_since(start);
    found[FIRST_BYTES] = kilobytes() - before;

    before = kilobytes();
    for (int i = 0; ran && i < KEPT; i++) ran = advance(run) && amc_snapshot_take().id;
    found[NEXT_BYTES] = (kilobytes() - before) / KEPT;
    return ran;
}

static bool measure_rounds(trial *run, double found[FIGURES]) {
    double takes[SAMPLES], restores[SAMPLES], rounds[SAMPLES];
    amc_snapshot older = amc_snapshot_take();
    for (int i = 0; i < SAMPLES; i++) {
        double round_start = bench_cpu_time();
        if (!advance(run)) return false;
        double start = bench_cpu_time();
        amc_snapshot newer = amc_snapshot_take();
        takes[i] = microseconds_since(start);
        start = bench_cpu_time();
        if (!amc_snapshot_restore(older) || !amc_snapshot_restore(newer)) return false;
        restores[i] = microseconds_since(start) / 2;
        amc_snapshot_free(older);
        older = newer;
        rounds[i] = microseconds_since(round_start);
    }
    found[TAKE] = bench_summarize(takes, SAMPLES).p50;
    found[RESTORE] = bench_summarize(restores, SAMPLES).p50;
    found[ROUND] = bench_summarize(rounds, SAMPLES).p50;
    return true;
}

static bool measure(variant chosen, const uint32_t *cells, double found[FIGURES]) {
    trial run = {chosen, cells, .rng = {1}};
    amc_settings settings = {.headless = true, .single_thread = true};
    bool ran = amc_open(&(amc_app_desc){initialize, .user = &run, .settings = settings}) &&
               run.ground.id && (chosen == FLOOR || run.layer.id);
    for (int i = 0; ran && i < WARM_UP; i++) ran = amc_frame();
    ran = ran && measure_sizes(&run, found) && measure_rounds(&run, found);
    return amc_close() == 0 && ran;
}

typedef struct results {
    double of[BENCH_MAX_REPEATS][VARIANTS][FIGURES];
    int repeats;
} results;

/* The floor's column has its own figures, and the others have ratios to those. */
static bench_range column_of(const results *all, variant column, figure row) {
    double values[BENCH_MAX_REPEATS];
    for (int i = 0; i < all->repeats; i++)
        values[i] = all->of[i][column][row] / (column == FLOOR ? 1 : all->of[i][FLOOR][row]);
    return bench_range_of(values, all->repeats);
}

static bool report(const results *all) {
    printf("\nSnapshots of ten bodies, without and with a full layer and grid of %d cells a side\n"
           "A round is a frame with its change, a take, two restores and a free\n"
           "%-22s %-26s %-26s %s\n",
           SIDE, "", "no map", "unchanged map, over that", "a cell a frame, over that");
    for (figure row = 0; row < FIGURES; row++) {
        printf("%-22s %-26s %-26s %s\n", FIGURE_NAMES[row], column_of(all, FLOOR, row).text,
               column_of(all, UNCHANGED_MAP, row).text, column_of(all, CHANGING_MAP, row).text);
    }
    const double(*first)[FIGURES] = all->of[0];
    return first[UNCHANGED_MAP][FIRST_BYTES] <= MOST_BYTES_RATIO * first[FLOOR][FIRST_BYTES];
}

bool bench_snapshot_tiles(void) {
    uint32_t *cells = malloc(sizeof *cells * SIDE * SIDE);
    if (!cells) return false;
    for (int i = 0; i < SIDE * SIDE; i++) cells[i] = 1;
    results all = {.repeats = bench_asked.repeats ? bench_asked.repeats : REPEATS};
    bool ran = true;
    for (int i = 0; ran && i < all.repeats; i++) {
        for (variant each = 0; ran && each < VARIANTS; each++)
            ran = measure(each, cells, all.of[i][each]);
    }
    free(cells);
    return ran && report(&all);
}
