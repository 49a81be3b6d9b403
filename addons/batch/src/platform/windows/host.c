#include "platform/host.h"

#include <stdio.h>
#include <windows.h>

/* The mask covers one processor group, which has at most 64 cores. */
void amc_host_cores(amc_core_set *cores) {
    DWORD_PTR allowed = 0, present = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present);
    for (size_t i = 0; i < AMC_MAX_CORES; i++, allowed >>= 1) cores->has[i] = allowed & 1;
}

double amc_host_seconds(void) {
    LARGE_INTEGER counter, frequency;
    QueryPerformanceCounter(&counter);
    QueryPerformanceFrequency(&frequency);
    return (double)counter.QuadPart / (double)frequency.QuadPart;
}

void amc_host_sleep(double seconds) {
    Sleep((DWORD)(seconds * 1000) + 1);
}

int64_t amc_host_process_id(void) {
    return GetCurrentProcessId();
}

bool amc_host_stderr_is_terminal(void) {
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &(DWORD){0});
}

void amc_host_print(const char *text) {
    fputs(text, stderr);
    fflush(stderr);
}
