#include "platform/thread.h"

#include <sched.h>
#include <signal.h>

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

static void *run_named(void *argument) {
    const amc_thread_desc *desc = argument;
#if defined(__APPLE__)
    pthread_setname_np(desc->name);
#elif defined(__linux__)
    pthread_setname_np(pthread_self(), desc->name);
#endif
    desc->run(desc->argument);
    return NULL;
}

int amc_thread_start(amc_thread *thread, const amc_thread_desc *desc) {
    thread->desc = *desc;
    /* The new thread inherits this mask, so there is no moment at which it could take a signal. */
    sigset_t blocked, before;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGINT);
    sigaddset(&blocked, SIGTERM);
    if (desc->blocks_all_signals) sigfillset(&blocked);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    if (desc->stack_bytes) pthread_attr_setstacksize(&attributes, desc->stack_bytes);
    int error = pthread_create(&thread->handle, &attributes, run_named, &thread->desc);
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return error;
}

void amc_thread_join(amc_thread *thread) {
    pthread_join(thread->handle, NULL);
}

void amc_thread_yield(void) {
    sched_yield();
}

#ifndef __linux__
/* Plain POSIX has no way to ask. */
void amc_ask_for_prompt_wakeups(void) {}
#endif
