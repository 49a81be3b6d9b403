/* What it costs to take and to restore a snapshot, against a tick and against Box2D's. */
#include "baselines.h"
#include "benchmarks.h"
#include "engines.h"
#include "measure.h"
#include "options.h"
#include "scenes/scene_world.h"

#include <amc/core.h>

#include <stdio.h>

enum { WARM_UP = 300, ROUNDS = 41, SMALL_WORLD = 10 };

/* An Application is an engine here, whose one snapshot at a time is the latest. */

static amc_snapshot latest;

static void add_scene(void *scene) {
    amc_scene_world_add(*(const amc_scene **)scene);
}

static void close_application(void *world) {
    (void)world;
    latest = (amc_snapshot){0};
    amc_close();
}

static void *open_application(const amc_scene *scene, int substeps) {
    amc_app_desc desc = {add_scene, .user = &scene,
                         .settings = {.batch = true, .substeps = substeps}};
    if (amc_open(&desc)) return &latest;
    amc_close();
    return NULL;
}

static void *open_tuned(const amc_scene *scene) {
    return open_application(scene, 0);
}

static void *open_with_substeps(const amc_scene *scene) {
    return open_application(scene, 4);
}

static void step_application(void *world) {
    (void)world;
    amc_step(1);
}

/* Freeing the snapshot before counts as a part of taking one. */
static size_t take_application(void *world) {
    (void)world;
    bool is_first = !latest.id;
    size_t before = is_first ? amc_profile_memory() : 0;
    amc_snapshot taken = amc_snapshot_take();
    if (!is_first) amc_snapshot_free(latest);
    latest = taken;
    return !taken.id ? 0 : is_first ? amc_profile_memory() - before : 1;
}

static bool restore_application(void *world) {
    (void)world;
    return amc_snapshot_restore(latest);
}

static const bench_engine APPLICATIONS[] = {
    {"tuned", AMC_SCENE_MAX_BODIES, open_tuned, NULL, step_application, close_application,
     take_application, restore_application},
    {"sub-steps", AMC_SCENE_MAX_BODIES, open_with_substeps, NULL, step_application,
     close_application, take_application, restore_application}};

/* These are medians in seconds, but for the first snapshot's size and time. */
typedef struct costs {
    double tick, take, restore, first_take, bytes;
} costs;

static double lap(double *since) {
    double before = *since;
    *since = bench_wall_time();
    return *since - before;
}

/* The ticks are timed before there is any snapshot, which would cool their caches. Then each round
 * ticks, takes, ticks and restores, so that both calls find a world that has changed. */
static bool measure_world(const bench_engine *engine, void *world, costs *found) {
    double ticks[ROUNDS], takes[ROUNDS], restores[ROUNDS];
    for (int i = 0; i < WARM_UP; i++) engine->step(world);
    double since = bench_wall_time();
    for (int i = 0; i < ROUNDS; i++) {
        engine->step(world);
        ticks[i] = lap(&since);
    }
    found->bytes = (double)engine->take(world);
    found->first_take = lap(&since);
    bool worked = found->bytes > 0;
    for (int i = 0; worked && i < ROUNDS; i++) {
        engine->step(world);
        lap(&since);
        worked = engine->take(world) > 0;
        takes[i] = lap(&since);
        engine->step(world);
        lap(&since);
        worked = worked && engine->restore(world);
        restores[i] = lap(&since);
    }
    if (!worked) return false;
    found->tick = bench_summarize(ticks, ROUNDS).p50;
    found->take = bench_summarize(takes, ROUNDS).p50;
    found->restore = bench_summarize(restores, ROUNDS).p50;
    return true;
}

static bool measure(const bench_engine *engine, const amc_scene *scene, costs *found) {
    void *world = engine->build(scene);
    bool worked = world && measure_world(engine, world, found);
    if (world) engine->destroy(world);
    return worked;
}

/* `box2d` is null if that has no snapshots. */
static void print_row(const amc_scene *scene, const char *name, const costs *runs,
                      const costs *box2d, int repeats) {
    enum { TICK, FIRST, TAKE, RESTORE, TO_BOX2D, COLUMNS };
    double columns[COLUMNS][BENCH_MAX_REPEATS];
    for (int i = 0; i < repeats; i++) {
        columns[TICK][i] = runs[i].tick * 1e6;
        columns[FIRST][i] = runs[i].first_take / runs[i].tick;
        columns[TAKE][i] = runs[i].take / runs[i].tick;
        columns[RESTORE][i] = runs[i].restore / runs[i].tick;
        columns[TO_BOX2D][i] =
            box2d ? (runs[i].take + runs[i].restore) / (box2d[i].take + box2d[i].restore) : 0;
    }
    printf("%-9s %6zu %-10s %9.1f %7.1f %-18s %-18s %-18s %7.0f\n", amc_scene_name(scene->kind),
           scene->body_count, name, bench_summarize(columns[TICK], (size_t)repeats).p50,
           bench_summarize(columns[FIRST], (size_t)repeats).p50,
           bench_range_of(columns[TAKE], repeats).text,
           bench_range_of(columns[RESTORE], repeats).text,
           box2d ? bench_range_of(columns[TO_BOX2D], repeats).text : "", runs[0].bytes / 1000);
}

static bool compare_on(const amc_scene *scene, int repeats) {
    const bench_engine *engines[] = {&APPLICATIONS[0], &APPLICATIONS[1], bench_box2d_engine()};
    size_t count = engines[2] && engines[2]->take ? 3 : 2;
    costs runs[3][BENCH_MAX_REPEATS] = {0};
    for (int i = 0; i < repeats; i++) {
        for (size_t e = 0; e < count; e++) {
            if (!measure(engines[e], scene, &runs[e][i])) return false;
        }
    }
    for (size_t e = 0; e < count; e++)
        print_row(scene, engines[e]->name, runs[e], count == 3 ? runs[2] : NULL, repeats);
    return bench_flush();
}

static bool compare_at(amc_scene_kind kind, size_t bodies, int repeats) {
    amc_scene scene;
    bool ran = amc_scene_init(&scene, kind, bodies) &&
               compare_on(&scene, bench_asked.repeats ? bench_asked.repeats : repeats);
    amc_scene_destroy(&scene);
    return ran;
}

bool bench_snapshots(void) {
    bench_print_baselines();
    printf("\nSnapshots, in ticks of the same engine; only Box2D 3.2 has any\n"
           "%-9s %6s %-10s %9s %7s %-18s %-18s %-18s %7s\n",
           "", "bodies", "", "tick, us", "first", "take", "restore", "both, over Box2D's", "KB");
    bool ran = true, any_chosen = false;
    for (amc_scene_kind kind = 0; ran && kind < AMC_SCENE_CHURN; kind++) {
        if (!bench_is_chosen(amc_scene_name(kind))) continue;
        any_chosen = true;
        ran = compare_at(kind, amc_scene_usual_size(kind), 3) && compare_at(kind, SMALL_WORLD, 21);
    }
    return any_chosen ? ran : bench_refuse_choice();
}
