#include "platform/posix/write_guard.h"

#include <pthread.h>

void amc_write_guard_begin(amc_write_guard *guard) {
    sigemptyset(&guard->own);
    sigaddset(&guard->own, SIGPIPE);
    sigaddset(&guard->own, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &guard->own, &guard->outer_mask);
    if (!sigismember(&guard->outer_mask, SIGPIPE) && !sigismember(&guard->outer_mask, SIGXFSZ))
        return;

    /* A signal that the program had blocked, and that is already pending, is the program's. */
    sigset_t pending;
    sigpending(&pending);
    if (sigismember(&pending, SIGPIPE)) sigdelset(&guard->own, SIGPIPE);
    if (sigismember(&pending, SIGXFSZ)) sigdelset(&guard->own, SIGXFSZ);
}

/* macOS lacks sigtimedwait. sigwait returns at once here, since the signal is pending. */
static void discard_if_pending(const amc_write_guard *guard, int number) {
    sigset_t pending, only;
    sigpending(&pending);
    if (!sigismember(&guard->own, number) || !sigismember(&pending, number)) return;
    sigemptyset(&only);
    sigaddset(&only, number);
    sigwait(&only, &number);
}

void amc_write_guard_end(const amc_write_guard *guard, bool write_failed) {
    if (write_failed) {
        discard_if_pending(guard, SIGPIPE);
        discard_if_pending(guard, SIGXFSZ);
    }
    pthread_sigmask(SIG_SETMASK, &guard->outer_mask, NULL);
}
