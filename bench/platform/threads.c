#include "platform/threads.h"

int bench_thread_start(bench_thread *thread, const char *name, void *(*run)(void *argument),
                       void *argument) {
    int error = pthread_create(&thread->handle, NULL, run, argument);
#ifdef __linux__
    if (!error) pthread_setname_np(thread->handle, name);
#else
    (void)name;
#endif
    return error;
}

void bench_thread_join(bench_thread *thread) {
    pthread_join(thread->handle, NULL);
}
