/* The threads and locks of the add-on, which cannot use core's private ones. */
#ifndef AMC_BATCH_THREADS_H
#define AMC_BATCH_THREADS_H

#include <stdbool.h>
#include <stddef.h>

/** A monitor is a lock with a condition for each of the two kinds of thread that wait under it. */
typedef struct amc_monitor amc_monitor;
typedef enum amc_waiter { AMC_WAITER_WORKERS, AMC_WAITER_OWNER, AMC_WAITER_KINDS } amc_waiter;

/** Returns null if there is no memory. */
amc_monitor *amc_monitor_create(void);
void amc_monitor_destroy(amc_monitor *monitor);
void amc_monitor_lock(amc_monitor *monitor);
void amc_monitor_unlock(amc_monitor *monitor);

/** Gives up the lock until the thread is woken. It may return early. */
void amc_monitor_wait(amc_monitor *monitor, amc_waiter waiter);
/** This is amc_monitor_wait with a time limit. */
void amc_monitor_wait_for(amc_monitor *monitor, amc_waiter waiter, double seconds);
void amc_monitor_wake_one(amc_monitor *monitor, amc_waiter waiter);
void amc_monitor_wake_all(amc_monitor *monitor, amc_waiter waiter);

/** A worker has the stack that Linux gives a main thread, on every system. */
enum { AMC_WORKER_STACK_BYTES = 8 << 20 };
typedef struct amc_worker amc_worker;

/** Starts a thread that takes neither SIGINT nor SIGTERM. Returns null if it cannot. */
amc_worker *amc_worker_start(void (*run)(void *argument), void *argument);
/** Waits for the thread to end, and frees it. */
void amc_worker_join(amc_worker *worker);

#endif
