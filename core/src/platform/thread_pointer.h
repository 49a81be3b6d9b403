/* A pointer of which each thread has its own, for one that is read in nearly every call. It starts
 * as null. GCC for Windows emulates _Thread_local with a chain of calls and a lock, so there this
 * uses a slot of the system's instead. */
#ifndef AMC_PLATFORM_THREAD_POINTER_H
#define AMC_PLATFORM_THREAD_POINTER_H

#ifdef _WIN32

/* This declares one at file scope. */
#define AMC_THREAD_POINTER static amc_thread_pointer

typedef struct amc_thread_pointer {
    /* This is one more than the slot's index, or zero until any thread sets the pointer. */
    _Atomic unsigned long slot;
} amc_thread_pointer;

void *amc_thread_pointer_get(const amc_thread_pointer *pointer);
void amc_thread_pointer_set(amc_thread_pointer *pointer, void *value);

#else

#define AMC_THREAD_POINTER static _Thread_local amc_thread_pointer

typedef struct amc_thread_pointer {
    void *value;
} amc_thread_pointer;

static inline void *amc_thread_pointer_get(const amc_thread_pointer *pointer) {
    return pointer->value;
}

static inline void amc_thread_pointer_set(amc_thread_pointer *pointer, void *value) {
    pointer->value = value;
}

#endif

#endif
