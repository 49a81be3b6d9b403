/* What a hook or a call costs in amc-lua, against the same in C and against a bare lua_pcall. */
#include "benchmarks.h"

#include <stdio.h>

#ifndef AMC_LUA_PROGRAM

bool bench_lua(void) {
    puts("\nlua is left out, because amc-lua was not built");
    return true;
}

#else

#include "measure.h"
#include "options.h"
#include "platform/paths.h"
#include "platform/worker.h"

#include <amc/physics.h>

#include <lauxlib.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { WARM_UP = 5, USUAL_REPEATS = 9, TIMEOUT_SECONDS = 120 };

/* An empty update may cost this many times as much as a bare lua_pcall. */
static const double LIMIT = 2;

/* A run has so many frames, each with so many calls. */
typedef struct run_size {
    int calls, frames;
} run_size;

static void do_nothing(amc_control self, double dt) {
    (void)self, (void)dt;
}

static void refresh_nothing(amc_tick *tick) {
    (void)tick;
}

static void get_position(amc_controlee thing) {
    (void)amc_controlee_position(thing);
}

static void set_position(amc_controlee thing) {
    amc_controlee_set_position(thing, amc_v2(1, 1));
}

/* bench/lua/calls.lua has a case of the same name for each of these. */
typedef struct lua_case {
    const char *name;
    int frames;
    /* In C, each Controlee either has this Control or is given to this function in each frame. */
    amc_control_desc control;
    void (*call)(amc_controlee thing);
} lua_case;

static const lua_case CASES[] = {
    {"update", 1000, {.update = do_nothing}},    {"refresh", 200, {.refresh = refresh_nothing}},
    {"position", 200, .call = get_position},     {"position_xy", 200, .call = get_position},
    {"set_position", 200, .call = set_position},
};

enum { CASE_COUNT = sizeof CASES / sizeof *CASES, USUAL_CALLS = 5000 };

/* These are the nanoseconds that one call took in each repeat. */
typedef struct figures {
    double lua[BENCH_MAX_REPEATS], c[BENCH_MAX_REPEATS], pcall[BENCH_MAX_REPEATS];
} figures;

static double nanoseconds_each(double seconds, run_size size) {
    return seconds * 1e9 / size.calls / size.frames;
}

/* The function and its first argument wait on the stack, and there is no message handler. */
static bool time_pcall(run_size size, double *nanoseconds) {
    lua_State *lua = luaL_newstate();
    if (!lua) return false;
    bool ran = !luaL_dostring(lua, "return function(self, dt) end");
    lua_newuserdatauv(lua, 0, 0);
    double start = bench_cpu_time();
    for (int left = size.calls * size.frames; ran && left > 0; left--) {
        lua_pushvalue(lua, 1);
        lua_pushvalue(lua, 2);
        lua_pushnumber(lua, 1.0 / 60);
        ran = lua_pcall(lua, 2, 0, 0) == LUA_OK;
    }
    *nanoseconds = nanoseconds_each(bench_cpu_time() - start, size);
    lua_close(lua);
    return ran;
}

static bool time_frames(const lua_case *chosen, const amc_controlee *things, run_size size,
                        double *seconds) {
    double start = 0;
    for (int frame = -WARM_UP; frame < size.frames; frame++) {
        if (frame == 0) start = bench_cpu_time();
        for (int i = 0; things && chosen->call && i < size.calls; i++) chosen->call(things[i]);
        if (!amc_frame()) return false;
    }
    *seconds = bench_cpu_time() - start;
    return true;
}

static bool time_c(const lua_case *chosen, run_size size, double *nanoseconds) {
    amc_controlee things[USUAL_CALLS];
    double bare = 0, full = 0;
    bool ran = amc_open(&(amc_app_desc){.settings = {.headless = true, .single_thread = true}}) &&
               amc_physics_add(NULL).id && time_frames(chosen, NULL, size, &bare);
    amc_manager world = amc_manager_add(NULL);
    for (int i = 0; ran && i < size.calls; i++) {
        things[i] = amc_controlee_add(world, NULL);
        ran = chosen->call ? things[i].id : amc_control_add(things[i], &chosen->control).id;
    }
    ran = ran && time_frames(chosen, things, size, &full);
    *nanoseconds = nanoseconds_each(full - bare, size);
    return amc_close() == 0 && ran;
}

static bool run_script(const lua_case *chosen, run_size size, const char *output) {
    char program[] = AMC_LUA_PROGRAM, script[] = AMC_LUA_SCRIPT, args[80];
    char headless[] = "--headless", single_thread[] = "--single-thread";
    snprintf(args, sizeof args, "--args=%s %d %d", chosen->name, size.calls, size.frames);
    int error =
        bench_worker_run((char *[]){program, script, headless, single_thread, args, NULL}, output);
    if (error) {
        fprintf(stderr, "amc-bench: cannot run %s: %s\n", program, strerror(error));
        return false;
    }
    bench_worker_end end;
    if (bench_worker_await(TIMEOUT_SECONDS, &end)) return end.status == 0;
    bench_worker_kill();
    fprintf(stderr, "amc-bench: amc-lua did not end in %d seconds\n", TIMEOUT_SECONDS);
    return false;
}

/* The script prints one number. Anything else is an error, and is passed on. */
static bool time_lua(const lua_case *chosen, run_size size, const char *output,
                     double *nanoseconds) {
    bool ran = run_script(chosen, size, output);
    FILE *file = bench_open_file(output, "r");
    if (!file) return false;
    char text[4096], *end;
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    remove(output);
    *nanoseconds = strtod(text, &end);
    if (ran && end != text && strcmp(end, "\n") == 0) return true;
    fputs(text, stderr);
    return false;
}

/* The baseline runs just before the script and just after it, since the machine's speed drifts. */
static bool measure(const lua_case *chosen, const char *output, figures *into, int repeat) {
    run_size size = bench_asked.check ? (run_size){10, 2} : (run_size){USUAL_CALLS, chosen->frames};
    double before, after;
    if (!time_pcall(size, &before) || !time_lua(chosen, size, output, &into->lua[repeat]) ||
        !time_pcall(size, &after))
        return false;
    into->pcall[repeat] = (before + after) / 2;
    return time_c(chosen, size, &into->c[repeat]);
}

/* Prints a case's row, and returns whether it is within any limit that it has. */
static bool report(const lua_case *chosen, figures *measured, int repeats) {
    double ratios[BENCH_MAX_REPEATS];
    for (int i = 0; i < repeats; i++) ratios[i] = measured->lua[i] / measured->pcall[i];
    size_t count = (size_t)repeats;
    printf("%-14s %10.1f %10.1f %10.1f   %s\n", chosen->name,
           bench_summarize(measured->c, count).p50, bench_summarize(measured->lua, count).p50,
           bench_summarize(measured->pcall, count).p50, bench_range_of(ratios, repeats).text);
    return !chosen->control.update || bench_summarize(ratios, count).p50 <= LIMIT;
}

static bool run_cases(const char *output) {
    int repeats = bench_asked.repeats ? bench_asked.repeats : USUAL_REPEATS;
    if (bench_asked.check) repeats = 1;
    bool is_within_limit = true;
    for (const lua_case *chosen = CASES; chosen < CASES + CASE_COUNT; chosen++) {
        if (!bench_is_chosen(chosen->name)) continue;
        figures measured;
        for (int repeat = 0; repeat < repeats; repeat++)
            if (!measure(chosen, output, &measured, repeat)) return false;
        if (bench_asked.check)
            printf("%s ran\n", chosen->name);
        else
            is_within_limit &= report(chosen, &measured, repeats);
        if (!bench_flush()) return false;
    }
    return is_within_limit;
}

static void print_heading(void) {
    printf("\nOne of %d calls in a frame, in ns. The baseline is a bare lua_pcall of an empty\n"
           "function, on the %s that amc-lua uses. The limit for update is %g times that.\n"
           "%-14s %10s %10s %10s   %s\n",
           USUAL_CALLS, LUA_RELEASE, LIMIT, "", "C", "Lua", "lua_pcall", "Lua over lua_pcall");
}

bool bench_lua(void) {
    bool has_choice = false;
    for (const lua_case *each = CASES; each < CASES + CASE_COUNT; each++) {
        if (!bench_is_chosen(each->name)) continue;
        has_choice = true;
        if (bench_asked.list) puts(each->name);
    }
    if (!has_choice) return bench_refuse_choice();
    if (bench_asked.list) return true;

    char folder[BENCH_PATH_SIZE - 32], output[BENCH_PATH_SIZE];
    if (!bench_make_temporary_folder("amc-bench", folder, sizeof folder)) {
        fprintf(stderr, "amc-bench: cannot make a temporary folder: %s\n", strerror(errno));
        return false;
    }
    snprintf(output, sizeof output, "%s/output", folder);
    if (!bench_asked.check) print_heading();
    bool has_passed = run_cases(output);
    bench_remove_target(folder);
    return has_passed;
}

#endif
