/* This file has the launcher's folder and the orders. run.c has the run. */
#include "launcher.h"

#include "platform/worker.h"

#include <amc/log.h>

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

static const uint64_t UNCHOSEN_SEED = UINT64_MAX;
static const amc_stepper_mode UNCHOSEN_STEPPER = (amc_stepper_mode)-1;

char *const *split_command(int *argc, char *const *argv) {
    for (int i = 1; i < *argc; i++) {
        if (strcmp(argv[i], "--") != 0) continue;
        *argc = i;
        return argv + i + 1;
    }
    return NULL;
}

void launcher_path(const launcher *self, const char *name, char path[BENCH_PATH_SIZE]) {
    snprintf(path, BENCH_PATH_SIZE, "%s/%s", self->folder, name);
}

bool launcher_open(launcher *self) {
    bench_catch_interrupts(NULL);
    char absolute[BENCH_PATH_SIZE];
    if (bench_make_temporary_folder(self->tool, self->folder, sizeof self->folder) &&
        bench_absolute_path(self->folder, absolute) &&
        bench_set_variable(HARNESS_VARIABLE, absolute))
        return true;
    amc_log(AMC_LOG_ERROR, "%s: cannot make a temporary folder: %s", self->tool, strerror(errno));
    return false;
}

void launcher_close(launcher *self) {
    static const char *const files[] = {"orders", "status", "stop", "report"};
    if (self->orders) fclose(self->orders);
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        char path[BENCH_PATH_SIZE];
        launcher_path(self, files[i], path);
        bench_remove_target(path);
    }
    bench_remove_target(self->folder);
}

/* A failure shows when the run starts. */
void launcher_order(launcher *self, const char *name, const char *format, ...) {
    if (!self->orders) {
        char path[BENCH_PATH_SIZE];
        launcher_path(self, "orders", path);
        self->orders = bench_open_file(path, "wb");
    }
    if (!self->orders) return;
    fwrite(name, 1, strlen(name) + 1, self->orders);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(self->orders, format, arguments);
    va_end(arguments);
    fputc('\0', self->orders);
}

amc_settings unchosen_settings(void) {
    return (amc_settings){.seed = UNCHOSEN_SEED, .stepper = UNCHOSEN_STEPPER};
}

bool has_chosen_seed(const amc_settings *settings) {
    return settings->seed != UNCHOSEN_SEED;
}

static void order_flag(launcher *self, const char *name, bool is_set) {
    if (is_set) launcher_order(self, name, "1");
}

static void order_number(launcher *self, const char *name, double number) {
    if (number > 0) launcher_order(self, name, "%.17g", number);
}

static void order_text(launcher *self, const char *name, const char *text) {
    if (text) launcher_order(self, name, "%s", text);
}

/* The program may change its folder before it opens the file. */
static void order_path(launcher *self, const char *name, const char *path) {
    char absolute[BENCH_PATH_SIZE];
    order_text(self, name, path && *path && bench_absolute_path(path, absolute) ? absolute : path);
}

void launcher_order_settings(launcher *self, const amc_settings *s) {
    order_flag(self, "set.headless", s->headless);
    order_flag(self, "set.single-thread", s->single_thread);
    order_flag(self, "set.precise", s->precise);
    if (s->clock) order_text(self, "set.clock", s->clock == AMC_CLOCK_REAL ? "real" : "lockstep");
    if (s->stepper != UNCHOSEN_STEPPER)
        order_text(self, "set.stepper", s->stepper == AMC_STEPPER_STOCK ? "stock" : "tuned");
    if (s->substeps) launcher_order(self, "set.substeps", "%d", s->substeps < 0 ? 0 : s->substeps);
    if (has_chosen_seed(s)) launcher_order(self, "set.seed", "%" PRIu64, s->seed);
    if (s->frames) launcher_order(self, "set.frames", "%" PRIu64, s->frames);
    if (s->fps < 0) order_text(self, "set.fps", "0");
    order_number(self, "set.fps", s->fps);
    order_number(self, "set.hz", s->hz);
    order_number(self, "set.seconds", s->seconds);
    order_number(self, "set.stall-ms", s->stall_ms);
    order_path(self, "set.screenshot", s->screenshot);
    order_path(self, "set.report", s->report);
    order_path(self, "set.trace", s->trace);
    order_path(self, "set.record", s->record);
    order_path(self, "set.replay", s->replay);
}
