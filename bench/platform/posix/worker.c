#include "platform/worker.h"

#include "platform/clocks.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

enum { POLLS_PER_SECOND = 20 };

static pid_t worker;
static atomic_bool *_Atomic interrupted_flag;

void *bench_share_memory(size_t size, bool *is_new) {
    *is_new = true;
    void *block = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return block == MAP_FAILED ? NULL : block;
}

static void note_interrupt(int number) {
    (void)number;
    *interrupted_flag = true;
}

static void handle_interrupts(void (*handler)(int number)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool bench_worker_start(void (*work)(const void *argument), const void *argument,
                        atomic_bool *interrupted) {
    interrupted_flag = interrupted;
    handle_interrupts(note_interrupt);
    /* If this were inherited as ignored, the worker's status would be lost. */
    signal(SIGCHLD, SIG_DFL);
    worker = fork();
    if (worker != 0) return worker > 0;

    /* amc leaves an ignored signal alone, and would otherwise stop an Application for it. */
    handle_interrupts(SIG_IGN);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    work(argument);
    exit(0);
}

bool bench_worker_await(bench_worker_end *end) {
    for (int poll = 0; poll < POLLS_PER_SECOND; poll++) {
        bench_sleep_until(amc_wall_seconds() + 1.0 / POLLS_PER_SECOND);
        int status = 0;
        pid_t ended = waitpid(worker, &status, WNOHANG);
        if (ended == 0) continue;
        *end = (bench_worker_end){.succeeded = ended == worker && status == 0};
        if (WIFSIGNALED(status))
            snprintf(end->death, sizeof end->death, "%s", strsignal(WTERMSIG(status)));
        return true;
    }
    return false;
}

void bench_worker_kill(void) {
    kill(worker, SIGKILL);
}
