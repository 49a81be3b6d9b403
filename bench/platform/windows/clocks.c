#include "platform/clocks.h"

#include <windows.h>

/* Windows 10 has had this flag since version 1803, but older MinGW headers lack it. */
#ifndef CREATE_WAITABLE_TIMER_HIGH_RESOLUTION
#define CREATE_WAITABLE_TIMER_HIGH_RESOLUTION 0x2
#endif

/* Windows counts times in units of this many seconds. */
static const double UNIT = 1e-7;

double amc_wall_seconds(void) {
    LARGE_INTEGER counter, frequency;
    QueryPerformanceCounter(&counter);
    QueryPerformanceFrequency(&frequency);
    return (double)counter.QuadPart / (double)frequency.QuadPart;
}

static double seconds_of(FILETIME time) {
    return (double)((ULONGLONG)time.dwHighDateTime << 32 | time.dwLowDateTime) * UNIT;
}

double amc_thread_cpu_seconds(void) {
    FILETIME created, exited, kernel, user;
    GetThreadTimes(GetCurrentThread(), &created, &exited, &kernel, &user);
    return seconds_of(kernel) + seconds_of(user);
}

double amc_process_cpu_seconds(void) {
    FILETIME created, exited, kernel, user;
    GetProcessTimes(GetCurrentProcess(), &created, &exited, &kernel, &user);
    return seconds_of(kernel) + seconds_of(user);
}

/* Sleep would last until the system's next tick, up to 16 ms away. */
void bench_sleep_until(double deadline) {
    HANDLE timer =
        CreateWaitableTimerExW(NULL, NULL, CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    if (!timer) return;
    /* A negative time is relative to now. */
    LARGE_INTEGER due = {.QuadPart = (LONGLONG)((amc_wall_seconds() - deadline) / UNIT)};
    if (due.QuadPart < 0 && SetWaitableTimer(timer, &due, 0, NULL, NULL, FALSE))
        WaitForSingleObject(timer, INFINITE);
    CloseHandle(timer);
}
