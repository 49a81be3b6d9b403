/* Runs the cases, prints their table, and counts those that miss their limit. */
#include "growth.h"

#include "../benchmarks.h"
#include "../measure.h"
#include "../options.h"
#include "timing.h"

#include <stdio.h>

/* Linear work gives 10. The rest allows for a logarithm and for leaving the cache. */
static const double MAX_GROWTH = 20;

static struct {
    /* The subject's title, until its first chosen case has printed it. */
    const char *heading;
    int chosen, over, failed;
} table;

static void print_heading(void) {
    if (!table.heading) return;
    printf("\n%-36s %7s %9s %7s %9s %7s %5s\n", table.heading, "n", "ms", "n", "ms", "ratio",
           "limit");
    table.heading = NULL;
}

void growth_compare(const growth_case *subject, size_t first, size_t second, double limit) {
    if (!bench_is_chosen(subject->name)) return;
    table.chosen++;
    if (bench_asked.list) {
        puts(subject->name);
        return;
    }
    if (!bench_asked.check) print_heading();
    if (!bench_flush()) return;
    double seconds[2] = {0};
    growth_ending ending = growth_time(subject, (size_t[]){first, second}, limit, seconds);
    if (bench_asked.check && ending == GROWTH_MEASURED) return;
    printf("%-36s ", subject->name);
    if (ending == GROWTH_MEASURED) {
        double ratio = seconds[1] / seconds[0];
        table.over += ratio > limit;
        printf("%7zu %9.2f %7zu %9.2f %7.1f %5.0f%s\n", first, seconds[0] * 1e3, second,
               seconds[1] * 1e3, ratio, limit, ratio > limit ? "  OVER" : "");
    } else if (ending == GROWTH_TIMED_OUT) {
        table.over++;
        printf("stopped after %d seconds  OVER\n", GROWTH_MAX_SECONDS);
    } else {
        table.failed++;
        puts("FAILED");
    }
}

void growth_measure(const growth_case *subject) {
    size_t n = (size_t)((double)(subject->n ? subject->n : GROWTH_USUAL_N) * bench_asked.scale);
    growth_compare(subject, n, 10 * n, MAX_GROWTH);
}

void growth_measure_all(const growth_case *cases, size_t count) {
    for (size_t i = 0; i < count; i++) growth_measure(&cases[i]);
}

bool bench_growth(void) {
    static const struct {
        const char *title;
        void (*measure)(void);
    } subjects[] = {
        {"Objects", growth_of_objects},
        {"Bodies", growth_of_bodies},
        {"Joints", growth_of_joints},
        {"Contacts", growth_of_contacts},
        {"Tick hooks", growth_of_ticks},
        {"Queries", growth_of_queries},
        {"Sprites and textures", growth_of_sprites},
        {"Drawing", growth_of_drawing},
        {"What should cost nothing", growth_of_resting_worlds},
    };
    table.chosen = table.over = table.failed = 0;
    for (size_t i = 0; i < sizeof subjects / sizeof *subjects; i++) {
        table.heading = subjects[i].title;
        subjects[i].measure();
    }
    if (!table.chosen) return bench_refuse_choice();
    if (bench_asked.list) return true;
    printf("\nCases under the %s step: %d. Over their limit: %d. Failed to run: %d.\n",
           bench_asked.stepper == AMC_STEPPER_STOCK ? "stock" : "tuned", table.chosen, table.over,
           table.failed);
    return !table.over && !table.failed;
}
