/* Sleep and the timeouts of waits go by the system's tick, which is 15.6 ms long. A high-resolution
 * timer is good to about half a millisecond, and does not change the tick for other programs. */
#include "platform/clock.h"

#include <windows.h>

/* Windows 10 has had this flag since version 1803, but older MinGW headers lack it. */
#ifndef CREATE_WAITABLE_TIMER_HIGH_RESOLUTION
#define CREATE_WAITABLE_TIMER_HIGH_RESOLUTION 0x2
#endif

/* Timers count in units of this many nanoseconds. */
enum { TIMER_UNIT = 100 };

amc_time amc_clock_now(void) {
    LARGE_INTEGER counter, frequency;
    QueryPerformanceCounter(&counter);
    QueryPerformanceFrequency(&frequency);
    /* Whole seconds are taken out first, or the product would overflow within the hour. */
    int64_t count = counter.QuadPart, rate = frequency.QuadPart;
    return count / rate * AMC_SECOND + count % rate * AMC_SECOND / rate;
}

static amc_time time_of(FILETIME time) {
    return (amc_time)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) * TIMER_UNIT;
}

/* Windows charges each of its ticks whole to the thread that was running at the time. */
amc_thread_usage amc_clock_usage(void) {
    FILETIME created, exited, kernel = {0}, user = {0};
    GetThreadTimes(GetCurrentThread(), &created, &exited, &kernel, &user);
    return (amc_thread_usage){time_of(kernel) + time_of(user), AMC_SECOND / 64, .waits = -1};
}

static HANDLE create_timer(void) {
    return CreateWaitableTimerExW(NULL, NULL, CREATE_WAITABLE_TIMER_HIGH_RESOLUTION,
                                  TIMER_ALL_ACCESS);
}

/* A negative time is relative to now. Setting a timer also clears an expiry that nobody awaited. */
static bool set_timer(HANDLE timer, amc_time duration) {
    LARGE_INTEGER due = {.QuadPart = -(duration / TIMER_UNIT + 1)};
    return duration > 0 && SetWaitableTimer(timer, &due, 0, NULL, NULL, FALSE);
}

void amc_clock_sleep(amc_time duration) {
    HANDLE timer = create_timer();
    if (!timer) return;
    if (set_timer(timer, duration)) WaitForSingleObject(timer, INFINITE);
    CloseHandle(timer);
}

bool amc_wake_signal_init(amc_wake_signal *signal) {
    *signal =
        (amc_wake_signal){.event = CreateEventW(NULL, FALSE, FALSE, NULL), .timer = create_timer()};
    return signal->event && signal->timer;
}

void amc_wake_signal_destroy(amc_wake_signal *signal) {
    if (signal->event) CloseHandle(signal->event);
    if (signal->timer) CloseHandle(signal->timer);
}

/* Each side sets its own flag before it reads the other's, so at least one of them sees both. If
 * both do, the event stays set, and the next sleep ends early. */
void amc_wake_signal_raise(amc_wake_signal *signal) {
    atomic_store(&signal->raised, true);
    if (atomic_load(&signal->has_sleeper)) SetEvent(signal->event);
}

static void sleep_until(amc_wake_signal *signal, amc_time deadline) {
    if (deadline == AMC_NEVER) {
        WaitForSingleObject(signal->event, INFINITE);
    } else if (set_timer(signal->timer, deadline - amc_clock_now())) {
        WaitForMultipleObjects(2, (HANDLE[]){signal->event, signal->timer}, FALSE, INFINITE);
    }
}

bool amc_wake_signal_await(amc_wake_signal *signal, amc_time deadline) {
    atomic_store(&signal->has_sleeper, true);
    if (!atomic_load(&signal->raised)) sleep_until(signal, deadline);
    atomic_store(&signal->has_sleeper, false);
    return amc_wake_signal_take(signal);
}
