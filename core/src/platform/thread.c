/* What threads and locks have in common on every target. */
#include "platform/thread.h"

#include <sched.h>

void amc_mutex_init(amc_mutex *mutex) {
    pthread_mutex_init(&mutex->handle, NULL);
}

void amc_mutex_destroy(amc_mutex *mutex) {
    pthread_mutex_destroy(&mutex->handle);
}

void amc_mutex_lock(amc_mutex *mutex) {
    pthread_mutex_lock(&mutex->handle);
}

void amc_mutex_unlock(amc_mutex *mutex) {
    pthread_mutex_unlock(&mutex->handle);
}

void amc_thread_join(amc_thread *thread) {
    pthread_join(thread->handle, NULL);
}

void amc_thread_yield(void) {
    sched_yield();
}
