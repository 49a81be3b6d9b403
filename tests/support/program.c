#include "program.h"

#include "check.h"
#include "chosen_stepper.h"

#include <ftw.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_ARGUMENTS = 128 };

static bool takes_a_stepper(const char *word) {
    return strncmp(word, PROGRAM(""), strlen(PROGRAM(""))) == 0 &&
           strcmp(word, PROGRAM("bench")) != 0;
}

/* The option goes first, so that a test's own --stepper overrides it. */
static void add_stepper(const char *const *argv, const char **words) {
    for (const char **end = words + MAX_ARGUMENTS - 3; *argv; argv++) {
        assert_true(words < end);
        *words++ = *argv;
        if (chosen_stepper() == AMC_STEPPER_STOCK && takes_a_stepper(*argv))
            *words++ = "--stepper=stock";
    }
    *words = NULL;
}

static _Noreturn void become(const program *run, const char *const *argv) {
    /* A failed test leaves nothing running. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    /* A shell ignores SIGINT in what it starts in the background, and children inherit that. */
    signal(SIGINT, SIG_DFL);
    dup2(fileno(run->out_file), STDOUT_FILENO);
    dup2(fileno(run->err_file), STDERR_FILENO);
    char *const *arguments;
    memcpy(&arguments, &argv, sizeof arguments);
    execvp(arguments[0], arguments);
    perror(arguments[0]);
    _exit(127);
}

void program_start_argv(program *run, const char *const *argv) {
    const char *words[MAX_ARGUMENTS];
    add_stepper(argv, words);
    *run = (program){.out_file = tmpfile(), .err_file = tmpfile()};
    assert_true(run->out_file && run->err_file);
    run->pid = fork();
    assert_true(run->pid >= 0);
    if (run->pid == 0) become(run, words);
}

static void read_so_far(FILE *file, char *text, size_t capacity) {
    ssize_t length = pread(fileno(file), text, capacity - 1, 0);
    text[length > 0 ? length : 0] = '\0';
}

static void read_output(program *run) {
    read_so_far(run->out_file, run->out, sizeof run->out);
    read_so_far(run->err_file, run->err, sizeof run->err);
}

static int await_status(pid_t child) {
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int run_in_child(void (*function)(void)) {
    fflush(NULL);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child > 0) return await_status(child);
    /* A failed assertion must not go on to the parent's other tests. */
    setenv("CMOCKA_TEST_ABORT", "1", true);
    const int defaults[] = {SIGABRT, SIGINT, SIGTERM, SIGPIPE, SIGXFSZ};
    for (size_t i = 0; i < sizeof defaults / sizeof *defaults; i++) signal(defaults[i], SIG_DFL);
    function();
    _exit(0);
}

int program_wait(program *run) {
    run->status = await_status(run->pid);
    read_output(run);
    fclose(run->out_file);
    fclose(run->err_file);
    return run->status;
}

void program_await_output(program *run, const char *part) {
    for (;;) {
        siginfo_t ended = {0};
        waitid(P_PID, (id_t)run->pid, &ended, WEXITED | WNOHANG | WNOWAIT);
        read_output(run);
        if (strstr(run->out, part)) return;
        if (ended.si_pid) fail_msg("it ended without printing \"%s\": %s", part, run->err);
        usleep(2000);
    }
}

static char scratch_folder[PATH_MAX / 2];
static pid_t scratch_owner;

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk) {
    (void)info, (void)type, (void)walk;
    return remove(path);
}

static void remove_scratch_folder(void) {
    if (getpid() == scratch_owner) nftw(scratch_folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *name) {
    static char paths[8][PATH_MAX];
    static size_t given;
    if (!scratch_folder[0]) {
        const char *temporary = getenv("TMPDIR");
        snprintf(scratch_folder, sizeof scratch_folder, "%s/amc-test-XXXXXX",
                 temporary && *temporary ? temporary : "/tmp");
        assert_non_null(mkdtemp(scratch_folder));
        scratch_owner = getpid();
        atexit(remove_scratch_folder);
    }
    char *path = paths[given++ % 8];
    snprintf(path, PATH_MAX, "%s/%s", scratch_folder, name);
    return path;
}
