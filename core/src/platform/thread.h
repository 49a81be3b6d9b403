/* Threads and locks. */
#ifndef AMC_PLATFORM_THREAD_H
#define AMC_PLATFORM_THREAD_H

#include <stdbool.h>
#include <stddef.h>

#ifdef _WIN32
#include <fenv.h>
/* This has the layout of an SRWLOCK, so that <windows.h> and its macros stay out of other files. */
typedef void *amc_system_mutex;
#define AMC_SYSTEM_MUTEX_INITIALIZER NULL
#else
#include <pthread.h>
typedef pthread_mutex_t amc_system_mutex;
#define AMC_SYSTEM_MUTEX_INITIALIZER PTHREAD_MUTEX_INITIALIZER
#endif

typedef struct amc_mutex {
    amc_system_mutex handle;
} amc_mutex;

/* This initialises a static mutex. Any other needs amc_mutex_init and amc_mutex_destroy. */
#define AMC_MUTEX_INITIALIZER \
    { AMC_SYSTEM_MUTEX_INITIALIZER }

void amc_mutex_init(amc_mutex *mutex);
void amc_mutex_destroy(amc_mutex *mutex);
void amc_mutex_lock(amc_mutex *mutex);
void amc_mutex_unlock(amc_mutex *mutex);

typedef struct amc_thread_desc {
    /* Debuggers and profilers show this name, which may have up to 15 characters. */
    const char *name;
    void (*run)(void *argument);
    void *argument;
    /* This much address space is reserved for the stack. Zero leaves it to the system. */
    size_t stack_bytes;
    /* No thread of amc's takes SIGINT or SIGTERM, which are left to the program's own threads. One
     * that runs none of the user's code sets this, to take no other signal either. */
    bool blocks_all_signals;
} amc_thread_desc;

/* It must stay at its address from its start until it is joined. */
typedef struct amc_thread {
#ifdef _WIN32
    void *handle;
    fenv_t starter_environment;
#else
    pthread_t handle;
#endif
    amc_thread_desc desc;
} amc_thread;

/* Returns zero, or an errno. The thread begins in the caller's floating-point environment. */
int amc_thread_start(amc_thread *thread, const amc_thread_desc *desc);
void amc_thread_join(amc_thread *thread);

/* Lets another thread have the calling thread's core, if one is waiting for it. */
void amc_thread_yield(void);

/* Asks the system to wake the calling thread on time. It needs no privilege, and takes no larger
 * share of the CPU. A system that cannot is left as it is. */
void amc_ask_for_prompt_wakeups(void);

#endif
