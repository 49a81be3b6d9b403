/* These use Windows' own threads and locks. MinGW's pthreads would commit the whole of a large
 * stack, and would allocate when a mutex is first locked. */
#include "platform/thread.h"

#include "platform/thread_pointer.h"

#include <errno.h>
#include <process.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <windows.h>

/* Windows 10 has had this function since version 1607, but older MinGW headers lack it. */
WINBASEAPI HRESULT WINAPI SetThreadDescription(HANDLE thread, PCWSTR description);

/* After a stack overflow, the handler of crashes has this many bytes left to run in. */
enum { CRASH_STACK_BYTES = 64 << 10 };

_Static_assert(sizeof(amc_system_mutex) == sizeof(SRWLOCK), "a mutex holds an SRWLOCK");

void amc_mutex_init(amc_mutex *mutex) {
    InitializeSRWLock((SRWLOCK *)&mutex->handle);
}

/* An SRWLOCK holds no resource. */
void amc_mutex_destroy(amc_mutex *mutex) {
    (void)mutex;
}

void amc_mutex_lock(amc_mutex *mutex) {
    AcquireSRWLockExclusive((SRWLOCK *)&mutex->handle);
}

void amc_mutex_unlock(amc_mutex *mutex) {
    ReleaseSRWLockExclusive((SRWLOCK *)&mutex->handle);
}

static unsigned __stdcall run_named(void *argument) {
    const amc_thread *thread = argument;
    /* Windows starts a thread with less x87 precision than MinGW gives the main one, and MinGW's
     * <math.h> would then give the two different results. */
    fesetenv(&thread->starter_environment);
    SetThreadStackGuarantee(&(ULONG){CRASH_STACK_BYTES});
    wchar_t name[16];
    if (MultiByteToWideChar(CP_UTF8, 0, thread->desc.name, -1, name, ARRAYSIZE(name)))
        SetThreadDescription(GetCurrentThread(), name);
    thread->desc.run(thread->desc.argument);
    return 0;
}

/* There is no signal to block, since Windows handles Ctrl-C on a new thread. */
int amc_thread_start(amc_thread *thread, const amc_thread_desc *desc) {
    thread->desc = *desc;
    fegetenv(&thread->starter_environment);
    thread->handle = (HANDLE)_beginthreadex(NULL, (unsigned)desc->stack_bytes, run_named, thread,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->handle ? 0 : EAGAIN;
}

void amc_thread_join(amc_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

void amc_thread_yield(void) {
    SwitchToThread();
}

/* Every sleep already uses a high-resolution timer. Only a higher priority could do more, and that
 * would take the CPU from the main thread. */
void amc_ask_for_prompt_wakeups(void) {}

void *amc_thread_pointer_get(const amc_thread_pointer *pointer) {
    DWORD slot = atomic_load_explicit(&pointer->slot, memory_order_acquire);
    return slot ? TlsGetValue(slot - 1) : NULL;
}

/* A process has over a thousand slots. Like the C library, amc cannot go on without its own. */
void amc_thread_pointer_set(amc_thread_pointer *pointer, void *value) {
    if (!atomic_load(&pointer->slot)) {
        DWORD index = TlsAlloc(), none = 0;
        if (index == TLS_OUT_OF_INDEXES) abort();
        if (!atomic_compare_exchange_strong(&pointer->slot, &none, index + 1)) TlsFree(index);
    }
    TlsSetValue(atomic_load(&pointer->slot) - 1, value);
}
