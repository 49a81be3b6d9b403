#include "base/write_guard.h"

#include <errno.h>
#include <pthread.h>
#include <time.h>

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

void amc_write_guard_end(const amc_write_guard *guard, bool write_failed) {
    static const struct timespec no_wait;
    while (write_failed && (sigtimedwait(&guard->own, NULL, &no_wait) > 0 || errno == EINTR))
        continue;
    pthread_sigmask(SIG_SETMASK, &guard->outer_mask, NULL);
}
