/* Gets the cycle that crashes into the recording.
 *
 * On the real clock main hears of a cycle only when it is over, so the one that matters most would
 * be missing. The crashing thread therefore holds its signal back until main has ended the file
 * with that cycle's commits, and then dies of it as it would have. */
#include "app/app.h"
#include "app/signals.h"

#include <signal.h>
#include <time.h>

/* Main may be slow, stuck on a lock that the crashing thread holds, or waiting for it to end. */
enum { LONGEST_WAIT_MS = 1500 };

static void hand_over_cycle(amc_app *app, uint64_t commits) {
    amc_tape *tape = app->tape;
    atomic_store_explicit(&tape->fatal_commits, commits, memory_order_release);
    if (!app->ticker.threaded) amc_tape_write_crash(app);
    for (int waited = 0; waited < LONGEST_WAIT_MS; waited++) {
        if (atomic_load_explicit(&tape->crash_written, memory_order_acquire)) return;
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
}

static void on_crash(int number) {
    signal(number, SIG_DFL);
    amc_app *app = amc_here.app;
    const amc_tick *tick = amc_here.tick;
    /* What follows the last cycle takes every commit, and a replay knows that. */
    if (tick && app->tape && app->tape->watches_crashes && tick->progress.commits != UINT64_MAX)
        hand_over_cycle(app, tick->progress.commits);
    raise(number);
}

void amc_tape_watch_crashes(amc_tape *tape, bool watch) {
    static amc_signal_trap trap = {on_crash, {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}};
    if (watch != tape->watches_crashes) amc_signal_trap_use(&trap, watch);
    tape->watches_crashes = watch;
}
