/* The clocks, and sleeping until a deadline or until another thread says so. */
#ifndef AMC_PLATFORM_CLOCK_H
#define AMC_PLATFORM_CLOCK_H

#include <amc/internal/time.h>

#include <stdatomic.h>

#ifndef _WIN32
#include <pthread.h>
#endif

/* A signal handler may call these two. The sleep may end early. */
amc_time amc_clock_now(void);
void amc_clock_sleep(amc_time duration);

/* This is what the system has counted for one thread. */
typedef struct amc_thread_usage {
    /* The thread has had so much time on a core. It may advance in steps of up to `cpu_step`. */
    amc_time cpu, cpu_step;
    /* The thread has given up its core to wait so many times. This is negative on a system that
     * does not say. */
    int64_t waits;
} amc_thread_usage;

/* Returns the calling thread's usage, which takes a system call or two. */
amc_thread_usage amc_clock_usage(void);

/* A flag that any thread can raise, and on which one thread can sleep. It carries no data: the
 * sleeper looks again at whatever it was waiting for. */
typedef struct amc_wake_signal {
    atomic_bool raised, has_sleeper;
#ifdef _WIN32
    void *event, *timer;
#else
    pthread_mutex_t lock;
    pthread_cond_t condition;
#endif
} amc_wake_signal;

/* Returns false if the system is out of resources. The signal can be destroyed even then. */
bool amc_wake_signal_init(amc_wake_signal *signal);
void amc_wake_signal_destroy(amc_wake_signal *signal);

void amc_wake_signal_raise(amc_wake_signal *signal);

/* Lowers the flag, and returns whether it was raised. It never sleeps. */
static inline bool amc_wake_signal_take(amc_wake_signal *signal) {
    return atomic_load(&signal->raised) && atomic_exchange(&signal->raised, false);
}

/* Sleeps until the flag is raised or the deadline comes, which may be AMC_NEVER. It may also return
 * early for no reason. It then does as amc_wake_signal_take. */
bool amc_wake_signal_await(amc_wake_signal *signal, amc_time deadline);

#endif
