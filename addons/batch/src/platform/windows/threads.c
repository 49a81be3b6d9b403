/* These use Windows' own threads, because MinGW's would commit the whole of each large stack. */
#include "platform/threads.h"

#include <fenv.h>
#include <process.h>
#include <stdlib.h>
#include <windows.h>

struct amc_monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE conditions[AMC_WAITER_KINDS];
};

struct amc_worker {
    HANDLE handle;
    void (*run)(void *argument);
    void *argument;
    fenv_t starter_environment;
};

amc_monitor *amc_monitor_create(void) {
    amc_monitor *monitor = malloc(sizeof *monitor);
    if (!monitor) return NULL;
    InitializeSRWLock(&monitor->lock);
    for (int i = 0; i < AMC_WAITER_KINDS; i++) InitializeConditionVariable(&monitor->conditions[i]);
    return monitor;
}

void amc_monitor_destroy(amc_monitor *monitor) {
    free(monitor);
}

void amc_monitor_lock(amc_monitor *monitor) {
    AcquireSRWLockExclusive(&monitor->lock);
}

void amc_monitor_unlock(amc_monitor *monitor) {
    ReleaseSRWLockExclusive(&monitor->lock);
}

void amc_monitor_wait(amc_monitor *monitor, amc_waiter waiter) {
    SleepConditionVariableSRW(&monitor->conditions[waiter], &monitor->lock, INFINITE, 0);
}

/* The limit is rounded up, since a wait of no milliseconds would make its caller spin. */
void amc_monitor_wait_for(amc_monitor *monitor, amc_waiter waiter, double seconds) {
    DWORD milliseconds = (DWORD)(seconds * 1000) + 1;
    SleepConditionVariableSRW(&monitor->conditions[waiter], &monitor->lock, milliseconds, 0);
}

void amc_monitor_wake_one(amc_monitor *monitor, amc_waiter waiter) {
    WakeConditionVariable(&monitor->conditions[waiter]);
}

void amc_monitor_wake_all(amc_monitor *monitor, amc_waiter waiter) {
    WakeAllConditionVariable(&monitor->conditions[waiter]);
}

static unsigned __stdcall run_as_starter(void *argument) {
    const amc_worker *worker = argument;
    /* A new thread has less x87 precision than the main one, which would change a job's results. */
    fesetenv(&worker->starter_environment);
    worker->run(worker->argument);
    return 0;
}

amc_worker *amc_worker_start(void (*run)(void *argument), void *argument) {
    amc_worker *worker = malloc(sizeof *worker);
    if (!worker) return NULL;
    *worker = (amc_worker){.run = run, .argument = argument};
    fegetenv(&worker->starter_environment);
    worker->handle = (HANDLE)_beginthreadex(NULL, AMC_WORKER_STACK_BYTES, run_as_starter, worker,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (worker->handle) return worker;
    free(worker);
    return NULL;
}

void amc_worker_join(amc_worker *worker) {
    WaitForSingleObject(worker->handle, INFINITE);
    CloseHandle(worker->handle);
    free(worker);
}
