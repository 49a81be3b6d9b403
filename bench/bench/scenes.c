/* The seven hard scenes, with the quality of each engine's result beside its time. */
#include "baselines.h"
#include "benchmarks.h"
#include "measure.h"
#include "options.h"
#include "quality/run.h"

#include <stdio.h>

enum { USUAL_REPEATS = 3 };
enum { BOX2D, STOCK, TUNED, SUBSTEPS, ENGINES };

static const char *const engine_names[ENGINES] = {"Box2D", "stock", "tuned", "substeps"};

typedef struct result {
    /* The entrant's engine is null if it was not chosen, or is not in this build. */
    quality_entrant entrant;
    double ms[BENCH_MAX_REPEATS];
} result;

/* For each repeat, this holds the product of one engine's speeds over the scenes that it and the
 * baseline both finished. */
typedef struct tally {
    double products[BENCH_MAX_REPEATS];
    int scenes;
} tally;

static int repeats(void) {
    return bench_asked.repeats ? bench_asked.repeats : USUAL_REPEATS;
}

static bool measure(const quality_scene *scene, result results[ENGINES]) {
    const quality_entrant all[ENGINES] = {
        [BOX2D] = {quality_box2d_engine()},
        [STOCK] = {&quality_stock_engine},
        [TUNED] = {&quality_tuned_engine},
        [SUBSTEPS] = {&quality_substeps_engine},
    };
    quality_entrant entrants[ENGINES];
    result *owners[ENGINES];
    size_t count = 0;
    for (int e = 0; e < ENGINES; e++) {
        if (!all[e].engine || !bench_engine_is_chosen(engine_names[e])) continue;
        entrants[count] = all[e];
        owners[count++] = &results[e];
    }
    if (!count) return bench_refuse_engines();

    for (int repeat = 0; repeat < repeats(); repeat++) {
        if (!quality_run(scene, entrants, count)) return false;
        for (size_t i = 0; i < count; i++) {
            owners[i]->entrant = entrants[i];
            owners[i]->ms[repeat] = entrants[i].seconds_per_step * 1e3;
        }
    }
    return true;
}

static bool finished(const result *run) {
    return run->entrant.engine && !run->entrant.blew_up_at;
}

static void print_speed(const result *run, const result *baseline, tally *total) {
    if (run == baseline || !finished(baseline)) {
        printf(" %-20s", "");
        return;
    }
    double speeds[BENCH_MAX_REPEATS];
    for (int i = 0; i < repeats(); i++) {
        speeds[i] = baseline->ms[i] / run->ms[i];
        total->products[i] = speeds[i] * (total->scenes ? total->products[i] : 1);
    }
    total->scenes++;
    printf(" %-20s", bench_range_of(speeds, repeats()).text);
}

static void print_scene(const quality_scene *scene, const result results[ENGINES],
                        tally totals[ENGINES][2]) {
    printf("\n%-14s %-23s %-20s %-20s", scene->name, "ms a step", "speed / Box2D's",
           "speed / stock's");
    for (quality_measure m = 0; m < QUALITY_MEASURES; m++)
        if (scene->measures >> m & 1) printf(" %15s", quality_measure_name(m));
    putchar('\n');

    for (int e = 0; e < ENGINES; e++) {
        const quality_entrant *entrant = &results[e].entrant;
        if (!entrant->engine) continue;
        printf("  %-12s", engine_names[e]);
        if (entrant->blew_up_at) {
            printf(" blows up by step %d\n", entrant->blew_up_at);
            continue;
        }
        printf(" %-23s", bench_range_of(results[e].ms, repeats()).text);
        print_speed(&results[e], &results[BOX2D], &totals[e][BOX2D]);
        print_speed(&results[e], &results[STOCK], &totals[e][STOCK]);
        for (quality_measure m = 0; m < QUALITY_MEASURES; m++)
            if (scene->measures >> m & 1) printf(" %15.3g", entrant->score.values[m]);
        putchar('\n');
    }
}

static void print_mean(int engine, int baseline, const tally *total) {
    if (!total->scenes) return;
    double means[BENCH_MAX_REPEATS];
    for (int i = 0; i < repeats(); i++) means[i] = pow(total->products[i], 1.0 / total->scenes);
    printf("Geometric mean of %d, %s against %s: %s\n", total->scenes, engine_names[engine],
           engine_names[baseline], bench_range_of(means, repeats()).text);
}

bool bench_scenes(void) {
    tally totals[ENGINES][2] = {0};
    int chosen = 0;
    for (const quality_scene *scene = quality_scenes; scene < quality_scenes + QUALITY_SCENE_COUNT;
         scene++) {
        if (!bench_is_chosen(scene->name)) continue;
        if (!chosen++ && !bench_asked.list) bench_print_baselines();
        if (bench_asked.list) {
            puts(scene->name);
            continue;
        }
        result results[ENGINES] = {0};
        if (!measure(scene, results)) return false;
        print_scene(scene, results, totals);
        if (!bench_flush()) return false;
    }
    if (!chosen) return bench_refuse_choice();
    if (bench_asked.list) return true;

    printf("\nFigures are the median of %d runs, with their range. Lower quality measures are "
           "better.\n",
           repeats());
    for (int e = TUNED; e < ENGINES; e++)
        for (int baseline = BOX2D; baseline <= STOCK; baseline++)
            print_mean(e, baseline, &totals[e][baseline]);
    return true;
}
