/* Threads of a measuring program's own. Every system has pthreads, which on Windows are MinGW's. */
#ifndef BENCH_PLATFORM_THREADS_H
#define BENCH_PLATFORM_THREADS_H

#include <pthread.h>

typedef struct bench_thread {
    pthread_t handle;
} bench_thread;

/* Returns zero, or an errno. Linux's profilers show the name, which may have 15 characters. */
int bench_thread_start(bench_thread *thread, const char *name, void *(*run)(void *argument),
                       void *argument);
void bench_thread_join(bench_thread *thread);

#endif
