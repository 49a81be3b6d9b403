#include "platform/thread.h"

#include <sched.h>
#include <stdint.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Nanoseconds: the least that the kernel grants. */
enum { SHORT_SLICE = 100000 };

/* The kernel's `struct sched_attr`, whose header cannot be included along with <sched.h>. */
typedef struct scheduling {
    uint32_t size, policy;
    uint64_t flags;
    int32_t nice;
    uint32_t priority;
    uint64_t runtime, deadline, period;
} scheduling;

/* Since Linux 6.12, a thread with a shorter slice is usually given a busy core at once. Otherwise
 * it waits some milliseconds for the running thread's slice to end. */
static void shorten_slice(void) {
    scheduling own = {0};
    if (syscall(SYS_sched_getattr, 0, &own, sizeof own, 0) != 0 || own.policy != SCHED_OTHER)
        return;
    own.runtime = SHORT_SLICE;
    syscall(SYS_sched_setattr, 0, &own, 0);
}

void amc_ask_for_prompt_wakeups(void) {
    /* By default the kernel may wake a sleeper 50 µs late, to batch its timers. */
    prctl(PR_SET_TIMERSLACK, 1UL);
    shorten_slice();
}
