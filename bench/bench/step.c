/* The tuned step against cpSpaceStep. */
#include "benchmarks.h"
#include "measure.h"
#include "scenes/scene_space.h"

#include <amc/stepper.h>

enum { WARM_UP = 200, SAMPLES = 200 };

static bool compare(const amc_scene *scene) {
    amc_scene_space stock = {0}, tuned = {0};
    amc_stepper *stepper = NULL;
    if (amc_scene_space_init(&stock, scene) && amc_scene_space_init(&tuned, scene))
        stepper = amc_stepper_new(tuned.space);

    double stock_ms[SAMPLES], tuned_ms[SAMPLES];
    for (int step = -WARM_UP; stepper && step < SAMPLES; step++) {
        double start = bench_cpu_time();
        cpSpaceStep(stock.space, 1.0 / AMC_SCENE_HZ);
        double middle = bench_cpu_time();
        amc_stepper_step(stepper, 1.0 / AMC_SCENE_HZ);
        if (step < 0) continue;
        tuned_ms[step] = (bench_cpu_time() - middle) * 1e3;
        stock_ms[step] = (middle - start) * 1e3;
    }
    bool ran = stepper != NULL;
    if (ran) {
        bench_summary baseline = bench_summarize(stock_ms, SAMPLES);
        bench_row(amc_scene_name(scene->kind), "stock", baseline, baseline);
        bench_row("", "tuned", bench_summarize(tuned_ms, SAMPLES), baseline);
    }
    amc_stepper_free(stepper);
    amc_scene_space_destroy(&stock);
    amc_scene_space_destroy(&tuned);
    return ran;
}

bool bench_step(void) {
    bench_table("One step, at the usual size", "ms");
    for (amc_scene_kind kind = 0; kind < AMC_SCENE_CHURN; kind++) {
        amc_scene scene;
        bool ran = amc_scene_init(&scene, kind, amc_scene_usual_size(kind)) && compare(&scene);
        amc_scene_destroy(&scene);
        if (!ran) return false;
    }
    return true;
}
