#include "platform/crashes.h"

#include <signal.h>
#include <unistd.h>

static _Thread_local const amc_job *volatile blamed;

/* A signal handler may not call printf, so these two build its line. Each returns the new end. */
static char *append_text(char *end, const char *text) {
    while (*text) *end++ = *text++;
    return end;
}

static char *append_number(char *end, uint64_t number) {
    if (number >= 10) end = append_number(end, number / 10);
    *end = (char)('0' + number % 10);
    return end + 1;
}

static void on_crash(int number) {
    const amc_job *job = blamed;
    if (job) {
        char line[128], *end = append_number(append_text(line, "amc_batch_run: job "), job->index);
        end = append_number(append_text(end, " (seed "), job->seed);
        end = append_number(append_text(end, ") crashed with signal "), (uint64_t)number);
        end = append_text(end, "\n");
        (void)!write(STDERR_FILENO, line, (size_t)(end - line));
    }
    signal(number, SIG_DFL);
    raise(number);
}

void amc_crashes_trap(bool use) {
    static const int numbers[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction action;
        if (sigaction(numbers[i], NULL, &action) != 0) continue;
        if (action.sa_handler != (use ? SIG_DFL : on_crash)) continue;
        action = (struct sigaction){.sa_handler = use ? on_crash : SIG_DFL, .sa_flags = SA_ONSTACK};
        sigaction(numbers[i], &action, NULL);
    }
}

void amc_crashes_blame(const amc_job *job) {
    blamed = job;
}
