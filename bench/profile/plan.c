#include "plan.h"

#include "platform/threads.h"

#include <amc/log.h>

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* A run that is given no length is measured for this long, in which a pile lands and its cost
 * becomes steady. */
static const double USUAL_SECONDS = 5;

/* No size is above the first, or above the second for an option that states no range. */
static const double LARGEST_SIZE = 1e9, LARGEST_SIZE_WITHOUT_RANGE = 1e6;

/* The hogs are threads of the tool's own, which compete with the program for the cores. */
typedef struct hogs {
    bench_thread threads[MAX_CPU_HOGS];
    int count;
    atomic_bool done;
} hogs;

static void *hog(void *done) {
    while (!atomic_load_explicit((atomic_bool *)done, memory_order_relaxed)) continue;
    return NULL;
}

static bool start_hogs(hogs *self, int count) {
    for (; self->count < count; self->count++) {
        int error = bench_thread_start(&self->threads[self->count], "amc-hog", hog, &self->done);
        if (!error) continue;
        amc_log(AMC_LOG_ERROR, "amc-profile: cannot start CPU hog %d: %s", self->count + 1,
                strerror(error));
        return false;
    }
    return true;
}

static void stop_hogs(hogs *self) {
    atomic_store_explicit(&self->done, true, memory_order_relaxed);
    for (int i = 0; i < self->count; i++) bench_thread_join(&self->threads[i]);
}

static void give_orders(const plan *self, launcher *program) {
    launcher_order_settings(program, &self->settings);
    launcher_order(program, "default.clock", "real");
    launcher_order(program, "default.seconds", "%.17g", USUAL_SECONDS + fmax(self->warm_up, 0));
    if (self->varied && !self->settings.replay) {
        char name[STATUS_LINE_SIZE];
        snprintf(name, sizeof name, "vary.%s", self->varied);
        launcher_order(program, name, "%zu", self->size);
    }
    launcher_order(program, "warm-up", "%.17g", self->warm_up);
    launcher_order(program, "tick-load-ms", "%.17g", self->load.tick_ms);
    launcher_order(program, "frame-load-ms", "%.17g", self->load.frame_ms);
    launcher_order(program, "tick-spike-ms", "%.17g", self->load.tick_spike_ms);
    launcher_order(program, "frame-spike-ms", "%.17g", self->load.frame_spike_ms);
    launcher_order(program, "spike-every", "%.17g", self->load.spike_period);
    if (self->until_a_drop) launcher_order(program, "stop-at-a-drop", "1");
    if (!self->is_scene) launcher_order(program, "pictures", "1");
}

/* A frame may have to wait for several ticks, each with its added load. A scene never hangs,
 * however long its size makes it take. */
static double patience_of(const plan *self, const launcher *program) {
    const load *added = &self->load;
    double ms =
        added->frame_ms + added->frame_spike_ms + 5 * (added->tick_ms + added->tick_spike_ms);
    return self->is_scene ? 0 : program->timeout + (1 + added->cpu_hogs) * ms / 1000;
}

static int status_of(const plan *self, const launch *run, const char *label) {
    /* A scene is always fit, so the fault is in one of the run's files. */
    if (run->end == LAUNCH_UNFIT) return self->is_scene ? STATUS_FAILED : STATUS_BAD_OPTION;
    if (run->end == LAUNCH_FAILED) return STATUS_FAILED;
    if (run->end == LAUNCH_ABANDONED) {
        amc_log(AMC_LOG_ERROR, "amc-profile: a signal ended %s before it had a result", label);
    } else if (run->end == LAUNCH_HUNG) {
        amc_log(AMC_LOG_ERROR, "amc-profile: %s hung %s; if it is only slow, raise --timeout",
                label, run->place);
    } else if (*run->death) {
        amc_log(AMC_LOG_ERROR, "amc-profile: %s died (%s) %s", label, run->death, run->place);
    } else if (run->status != 0) {
        amc_log(AMC_LOG_ERROR, "amc-profile: %s ended with status %d", label, run->status);
    } else {
        return STATUS_OK;
    }
    return STATUS_FAILED;
}

int plan_run(const plan *self, launcher *program, outcome *result) {
    char label[256], size[96] = "";
    if (self->varied) snprintf(size, sizeof size, ", %zu %s", self->size, self->varied);
    snprintf(label, sizeof label, "%s%s%s", self->name, size,
             self->settings.single_thread ? ", one thread" : "");
    give_orders(self, program);

    hogs rivals = {0};
    launch run = {LAUNCH_FAILED};
    if (start_hogs(&rivals, self->load.cpu_hogs))
        run = launcher_run(program,
                           &(launch_desc){.patience = patience_of(self, program), .label = label});
    stop_hogs(&rivals);
    int status = status_of(self, &run, label);
    if (status != STATUS_OK) return status;

    char path[BENCH_PATH_SIZE];
    launcher_path(program, "report", path);
    outcome_free(result);
    result->size = self->size;
    if (outcome_read(result, path)) return STATUS_OK;
    amc_log(AMC_LOG_ERROR,
            "amc-profile: %s exited without closing its Application, and so has no figures; end it "
            "with amc_stop",
            label);
    return STATUS_FAILED;
}

typedef struct option_search {
    const char *wanted;
    size_range *range;
    bool is_found;
    char others[512];
} option_search;

static void read_option(void *user, const char *word, const char *rest) {
    option_search *search = user;
    if (strcmp(word, "option") != 0) return;
    char *next;
    bool is_given = strtol(rest, &next, 10);
    double value = strtod(next, &next), min = strtod(next, &next), max = strtod(next, &next);
    const char *name = next + (*next == ' ');
    size_t length = strlen(search->others);
    snprintf(search->others + length, sizeof search->others - length, " %s", name);
    if (strcmp(name, search->wanted) != 0) return;

    double least = fmax(ceil(min), 1);
    double most = min == 0 && max == 0 ? fmax(LARGEST_SIZE_WITHOUT_RANGE, value) : floor(max);
    most = fmin(most, LARGEST_SIZE);
    if (least > most) return;
    search->is_found = true;
    *search->range =
        (size_range){(size_t)least, (size_t)most, (size_t)fmin(fmax(value, least), most), is_given};
}

int plan_find_range(const plan *self, launcher *program, size_range *range) {
    option_search search = {self->varied, range};
    launcher_order(program, "describe", "1");
    launch run = launcher_run(
        program, &(launch_desc){.only_describes = true, .read_line = read_option, .user = &search});
    if (run.end != LAUNCH_ENDED) return status_of(self, &run, self->name);
    if (search.is_found) return STATUS_OK;
    amc_log(AMC_LOG_ERROR,
            "amc-profile: %s has no option --%s that takes a whole number from 1 up; its options "
            "for numbers are:%s",
            self->name, self->varied, *search.others ? search.others : " none");
    return STATUS_BAD_OPTION;
}
