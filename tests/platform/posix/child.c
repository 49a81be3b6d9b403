#include "posix.h"

#include "support/check.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static _Noreturn void become(const char *const *argv, const int streams[3]) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* A shell ignores SIGINT in what it starts in the background, and children inherit that. */
    signal(SIGINT, SIG_DFL);
    for (int i = 0; i < 3; i++) dup2(streams[i], i);
    char *const *arguments;
    memcpy(&arguments, &argv, sizeof arguments);
    execvp(arguments[0], arguments);
    perror(arguments[0]);
    _exit(127);
}

static int pipe_holding(const char *text) {
    int ends[2];
    assert_int_equal(pipe2(ends, O_CLOEXEC), 0);
    assert_int_equal(write(ends[1], text, strlen(text)), strlen(text));
    close(ends[1]);
    return ends[0];
}

static int create(const char *path) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    assert_true(descriptor >= 0);
    return descriptor;
}

child_process child_start(const child_desc *desc) {
    int streams[] = {pipe_holding(desc->input), create(desc->out_path), create(desc->err_path)};
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) become(desc->argv, streams);
    for (int i = 0; i < 3; i++) close(streams[i]);
    return child;
}

bool child_has_ended(child_process child) {
    siginfo_t ended = {0};
    waitid(P_PID, (id_t)child, &ended, WEXITED | WNOHANG | WNOWAIT);
    return ended.si_pid != 0;
}

int child_wait(child_process child) {
    int status = 0;
    assert_int_equal(waitpid((pid_t)child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int run_in_child(void (*function)(void)) {
    fflush(NULL);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child > 0) return child_wait(child);
    /* A failed assertion must not go on to the parent's other tests. */
    setenv("CMOCKA_TEST_ABORT", "1", true);
    const int defaults[] = {SIGABRT, SIGINT, SIGTERM, SIGPIPE, SIGXFSZ};
    for (size_t i = 0; i < sizeof defaults / sizeof *defaults; i++) signal(defaults[i], SIG_DFL);
    function();
    _exit(0);
}

void program_signal(const program *run, int number) {
    assert_int_equal(kill((pid_t)run->child, number), 0);
}
