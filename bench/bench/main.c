/* amc-bench: runs the named benchmarks, or all of them. */
#include "baselines.h"
#include "benchmarks.h"
#include "measure.h"
#include "options.h"
#include "platform/terminal.h"
#include "trial/output.h"

#include <stdio.h>
#include <string.h>

typedef struct benchmark {
    const char *name;
    bool (*run)(void);
    const char *summary;
} benchmark;

static const benchmark benchmarks[] = {
    {"step", bench_step, "the tuned step against cpSpaceStep, on each scene"},
    {"step-small", bench_step_small, "the same with 50 bodies"},
    {"step-large", bench_step_large, "the same at ten times the usual size"},
    {"step-capacity", bench_step_capacity, "how many bodies each step holds at 60 Hz"},
    {"scenes", bench_scenes, "seven hard scenes, with quality beside time, against Box2D too"},
    {"growth", bench_growth, "each operation whose cost could grow, at N and at 10N"},
    {"recording", bench_recording, "what --record adds to a tick"},
    {"snapshots", bench_snapshots, "taking and restoring one, against a tick and against Box2D's"},
    {"sprites", bench_sprites, "the batch against one SDL_RenderCopyExF for each sprite"},
    {"tweens", bench_tweens, "10,000 tweens against as many Controls that set a position"},
    {"movers", bench_movers, "1,000 movers against as many dynamic characters"},
    {"lua", bench_lua, "hooks and calls in amc-lua against C's, and against a bare lua_pcall"},
    {"tiles", bench_tiles, "tile layers and grids of 2,048 cells a side against those of 64"},
    {"worlds", bench_worlds, "amc_step on worlds of ten bodies, against the bare steps"},
    {"snapshot-tiles", bench_snapshot_tiles, "snapshots with a large map against those without"},
    {"isolation", bench_isolation, "slow frames and slow ticks, on two threads against one"},
    {"overlap", bench_overlap, "a lockstep run on two threads against one"},
    {"pacing", bench_pacing, "the lateness of ticks against a bare clock_nanosleep loop"},
    {"idle", bench_idle, "the CPU that waiting takes: paused, and with --precise"},
    {"handoff", bench_handoff, "publish and sync against cpSpaceStep"},
    {"memory", bench_memory, "the heap for each body against a bare cpSpace"},
    {"timing", bench_timing, "the always-on timing against a step"},
    {"queries", bench_queries, "main-thread queries against cpSpaceStep"},
};

enum { BENCHMARK_COUNT = sizeof benchmarks / sizeof benchmarks[0] };

static void print_help(void) {
    puts("Usage: amc-bench [NAME...] [options]\n"
         "Runs the named benchmarks, or all of them. Each figure is a ratio to a baseline that is\n"
         "measured in the same run.\n");
    for (int i = 0; i < BENCHMARK_COUNT; i++)
        printf("  %-14s %s\n", benchmarks[i].name, benchmarks[i].summary);
    bench_print_options();
}

static const benchmark *find(const char *name) {
    for (int i = 0; i < BENCHMARK_COUNT; i++)
        if (strcmp(name, benchmarks[i].name) == 0) return &benchmarks[i];
    return NULL;
}

static bool run(const benchmark *chosen) {
    if (!bench_flush()) return false;
    if (chosen->run()) return bench_flush();
    fprintf(stderr, "amc-bench: %s failed\n", chosen->name);
    return false;
}

int main(int argc, char **argv) {
    bench_ignore_write_signals();
    int first = bench_parse_options(argc, argv);
    if (first < 0) return 2;
    if (bench_asked.help) {
        print_help();
        return bench_flush() ? 0 : 1;
    }

    for (int i = first; i < argc; i++) {
        if (find(argv[i])) continue;
        fprintf(stderr, "amc-bench: no benchmark is named '%s'; --help lists them\n", argv[i]);
        return 2;
    }

    bench_inspect_baselines();
    bool all_ran = true;
    for (int i = first; i < argc; i++) all_ran &= run(find(argv[i]));
    for (int i = 0; first == argc && i < BENCHMARK_COUNT; i++) all_ran &= run(&benchmarks[i]);
    return all_ran ? 0 : 1;
}
