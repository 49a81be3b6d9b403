/* Watching the worker process. */
#include "board.h"
#include "platform/worker.h"

#include <stdio.h>

/* The worker has hung if no check passes for this long. That allows for the largest step under
 * valgrind. */
enum { SECONDS_TO_HANG = 60 };

static void work(const void *plan) {
    run_rounds(plan);
}

static uint64_t checks_so_far(void) {
    uint64_t checks = 0;
    for (int i = 0; i < SCENARIO_COUNT; i++) checks += board->tallies[i].checks;
    return checks;
}

static bench_worker_end await_worker(void) {
    bench_worker_end end;
    int idle_seconds = 0;
    for (uint64_t checks = 0; !bench_worker_await(1, &end);) {
        uint64_t before = checks;
        checks = checks_so_far();
        idle_seconds = checks == before ? idle_seconds + 1 : 0;
        if (idle_seconds == SECONDS_TO_HANG) {
            fprintf(stderr, "amc-stress: a hang: no check has passed for %d s\n", idle_seconds);
            bench_worker_kill();
        }
    }
    return end;
}

bool supervise_rounds(const run_plan *plan) {
    if (!bench_worker_start(work, plan, &board->interrupted)) {
        perror("amc-stress: cannot start the worker");
        return false;
    }
    bench_worker_end end = await_worker();
    if (*end.death) fprintf(stderr, "amc-stress: the worker died: %s\n", end.death);
    return end.status == 0;
}
