#include "platform/worker.h"

#include "platform/clocks.h"
#include "platform/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

/* A wait looks for the end of the worker at least once in this many seconds. */
static const double LONGEST_POLL = 0.05;

static pid_t worker;
static atomic_bool own_flag, *_Atomic interrupted_flag;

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

void bench_catch_interrupts(atomic_bool *flag) {
    interrupted_flag = flag ? flag : &own_flag;
    handle_interrupts(note_interrupt);
}

bool bench_take_interrupt(void) {
    return atomic_exchange(&own_flag, false);
}

/* Returns true in the worker. */
static bool fork_worker(void) {
    /* If this were inherited as ignored, the worker's status would be lost. */
    signal(SIGCHLD, SIG_DFL);
    worker = fork();
#ifdef __linux__
    if (worker == 0) prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    return worker == 0;
}

bool bench_worker_start(void (*work)(const void *argument), const void *argument,
                        atomic_bool *interrupted) {
    bench_catch_interrupts(interrupted);
    if (!fork_worker()) return worker > 0;

    /* amc leaves an ignored signal alone, and would otherwise stop an Application for it. */
    handle_interrupts(SIG_IGN);
    work(argument);
    exit(0);
}

/* execvp would hand a file that is not a program to a shell, so this searches PATH itself. */
static bool find_program(const char *name, char path[BENCH_PATH_SIZE]) {
    if (strchr(name, '/')) return snprintf(path, BENCH_PATH_SIZE, "%s", name) < BENCH_PATH_SIZE;
    for (const char *folder = getenv("PATH"); folder; folder = strchr(folder, ':')) {
        folder += *folder == ':';
        int length = (int)strcspn(folder, ":");
        snprintf(path, BENCH_PATH_SIZE, "%.*s%s%s", length, folder, length ? "/" : "", name);
        if (bench_identify_path(path).is_regular && access(path, X_OK) == 0) return true;
    }
    return false;
}

static bool redirect(const char *path, int flags, int target) {
    int file = open(path, flags, 0600);
    return file == target || (file >= 0 && dup2(file, target) == target && close(file) == 0);
}

/* This runs in the worker, and returns only if it fails. */
static void become(const char *path, char *const *command, const char *output) {
    setpgid(0, 0);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    /* Its group is not the terminal's own, which may otherwise stop it when it prints. */
    signal(SIGTTOU, SIG_IGN);
    if (!redirect("/dev/null", O_RDONLY, STDIN_FILENO)) return;
    if (output) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        if (!redirect(output, O_WRONLY | O_CREAT | O_TRUNC, STDOUT_FILENO)) return;
        dup2(STDOUT_FILENO, STDERR_FILENO);
    }
    execv(path, command);
}

/* The worker sends its errno through a pipe, which a successful exec closes instead. */
int bench_worker_run(char *const *command, const char *output) {
    char path[BENCH_PATH_SIZE];
    if (!find_program(command[0], path)) return ENOENT;
    int ends[2];
    if (pipe(ends) != 0) return errno;
    int writing = fcntl(ends[1], F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close(ends[1]);
    if (fork_worker()) {
        close(ends[0]);
        become(path, command, output);
        _exit(write(writing, &errno, sizeof errno) > 0 ? 127 : 126);
    }
    int error = worker < 0 ? errno : 0;
    close(writing);
    if (!error && read(ends[0], &error, sizeof error) > 0) waitpid(worker, NULL, 0);
    close(ends[0]);
    return error;
}

bool bench_set_variable(const char *name, const char *value) {
    return setenv(name, value, 1) == 0;
}

bool bench_worker_await(double seconds, bench_worker_end *end) {
    for (double deadline = amc_wall_seconds() + seconds; amc_wall_seconds() < deadline;) {
        bench_sleep_until(fmin(amc_wall_seconds() + LONGEST_POLL, deadline));
        int status = 0;
        pid_t ended = waitpid(worker, &status, WNOHANG);
        if (ended == 0) continue;
        *end = (bench_worker_end){ended == worker && WIFEXITED(status) ? WEXITSTATUS(status) : -1};
        if (WIFSIGNALED(status))
            snprintf(end->death, sizeof end->death, "%s", strsignal(WTERMSIG(status)));
        return true;
    }
    return false;
}

/* Only another program has a group of its own. */
void bench_worker_kill(void) {
    if (kill(-worker, SIGKILL) != 0) kill(worker, SIGKILL);
}
