/* Runs the cases, prints their table, and counts those that miss their limit. */
#include "growth.h"

#include "../benchmarks.h"
#include "../measure.h"
#include "../options.h"
#include "timing.h"

#include <stdio.h>

/* Linear work takes 10 times as long at 10N. This limit allows for a logarithm too, and for
 * outgrowing the cache. */
static const double MAX_GROWTH = 20;

/* Linear work can reach this where 10N just outgrows a cache. Such a case is judged at three times
 * the size, where a cache matters less and a quadratic term matters more. */
static const double MAX_CACHE_GROWTH = 35;

static struct {
    /* This is the subject's title until its first chosen case has printed it, and then null. */
    const char *heading;
    int chosen, over, failed;
} table;

static void print_heading(void) {
    if (!table.heading) return;
    printf("\n%-36s %7s %9s %7s %9s %7s %5s\n", table.heading, "n", "ms", "n", "ms", "ratio",
           "limit");
    table.heading = NULL;
}

/* Returns whether the case is to be run. */
static bool begin_case(const growth_case *subject) {
    if (!bench_is_chosen(subject->name)) return false;
    table.chosen++;
    if (bench_asked.list) {
        puts(subject->name);
        return false;
    }
    if (!bench_asked.check) print_heading();
    return bench_flush();
}

/* Prints the case's row. Returns false, with no verdict, if its ratio is over the limit but no more
 * than `doubt`. */
static bool judge(const growth_case *subject, size_t first, size_t second, double limit,
                  double doubt) {
    double seconds[2] = {0};
    growth_ending ending = growth_time(subject, (size_t[]){first, second}, limit, seconds);
    if (bench_asked.check && ending == GROWTH_MEASURED) return true;
    printf("%-36s ", subject->name);
    if (ending == GROWTH_TIMED_OUT) {
        table.over++;
        printf("stopped after %d seconds  OVER\n", GROWTH_MAX_SECONDS);
        return true;
    }
    if (ending == GROWTH_FAILED) {
        table.failed++;
        puts("FAILED");
        return true;
    }
    double ratio = seconds[1] / seconds[0];
    bool is_over = ratio > doubt, is_doubtful = !is_over && ratio > limit;
    table.over += is_over;
    printf("%7zu %9.2f %7zu %9.2f %7.1f %5.0f%s\n", first, seconds[0] * 1e3, second,
           seconds[1] * 1e3, ratio, limit,
           is_over       ? "  OVER"
           : is_doubtful ? "  again, larger:"
                         : "");
    return !is_doubtful;
}

void growth_compare(const growth_case *subject, size_t first, size_t second, double limit) {
    if (begin_case(subject)) judge(subject, first, second, limit, limit);
}

void growth_measure(const growth_case *subject) {
    size_t n = (size_t)((double)(subject->n ? subject->n : GROWTH_USUAL_N) * bench_asked.scale);
    if (begin_case(subject) && !judge(subject, n, 10 * n, MAX_GROWTH, MAX_CACHE_GROWTH))
        judge(subject, 3 * n, 30 * n, MAX_GROWTH, MAX_GROWTH);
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
        {"Levels", growth_of_levels},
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
           bench_asked.stepper == AMC_STEPPER_STOCK ? "stock"
           : bench_asked.substeps                   ? "sub-stepped"
                                                    : "tuned",
           table.chosen, table.over, table.failed);
    return !table.over && !table.failed;
}
