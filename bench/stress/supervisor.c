/* Watching the worker process. */
#include "board.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* With no check passed. Long enough for the largest step under valgrind. */
enum { SECONDS_TO_HANG = 60 };

static _Noreturn void work(const run_plan *plan, const sigset_t *mask) {
    /* Ctrl-C is the parent's to hear. amc would stop an Application in the middle of its round. */
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    sigprocmask(SIG_SETMASK, mask, NULL);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    run_rounds(plan);
    exit(0);
}

static uint64_t checks_so_far(void) {
    uint64_t checks = 0;
    for (int i = 0; i < SCENARIO_COUNT; i++) checks += board->tallies[i].checks;
    return checks;
}

/* Returns its status, as from waitpid. */
static int await_worker(pid_t worker, const sigset_t *awaited) {
    int status = 0, idle_seconds = 0;
    for (uint64_t checks = 0; waitpid(worker, &status, WNOHANG) == 0;) {
        int number = sigtimedwait(awaited, NULL, &(struct timespec){.tv_sec = 1});
        if (number == SIGINT || number == SIGTERM) board->interrupted = true;

        uint64_t before = checks;
        checks = checks_so_far();
        idle_seconds = checks == before ? idle_seconds + 1 : 0;
        if (idle_seconds == SECONDS_TO_HANG) {
            fprintf(stderr, "amc-stress: a hang: no check has passed for %d s\n", idle_seconds);
            kill(worker, SIGKILL);
        }
    }
    return status;
}

bool supervise_rounds(const run_plan *plan) {
    sigset_t awaited, before;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    sigaddset(&awaited, SIGINT);
    sigaddset(&awaited, SIGTERM);
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &awaited, &before);

    pid_t worker = fork();
    if (worker == 0) work(plan, &before);
    if (worker < 0) {
        perror("amc-stress: cannot start the worker");
        return false;
    }
    int status = await_worker(worker, &awaited);
    if (WIFSIGNALED(status))
        fprintf(stderr, "amc-stress: the worker died: %s\n", strsignal(WTERMSIG(status)));
    return status == 0;
}
