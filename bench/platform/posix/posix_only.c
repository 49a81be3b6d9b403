#include "platform/posix_only.h"

#include <dlfcn.h>
#include <fnmatch.h>
#include <getopt.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { MAX_OPTIONS = 32 };

int bench_read_options(int argc, char **argv, const bench_option *options,
                       bool (*take)(int code, const char *value)) {
    struct option known[MAX_OPTIONS + 1] = {0};
    for (size_t i = 0; i < MAX_OPTIONS && options[i].name; i++) {
        known[i] =
            (struct option){options[i].name, options[i].has_value ? required_argument : no_argument,
                            NULL, options[i].code};
    }
    for (int code; (code = getopt_long(argc, argv, "h", known, NULL)) != -1;) {
        if (code == '?' || !take(code, optarg)) return -1;
    }
    return optind;
}

bool bench_matches_pattern(const char *pattern, const char *name) {
    return fnmatch(pattern, name, FNM_CASEFOLD) == 0;
}

bool bench_capture_stdout(void (*function)(void), bool *printed) {
    FILE *capture = tmpfile();
    if (!capture) return false;
    fflush(stdout);
    int saved = dup(STDOUT_FILENO);
    bool captured = saved >= 0 && dup2(fileno(capture), STDOUT_FILENO) >= 0;
    if (captured) {
        function();
        fflush(stdout);
        *printed = lseek(STDOUT_FILENO, 0, SEEK_CUR) > 0;
        dup2(saved, STDOUT_FILENO);
    }
    if (saved >= 0) close(saved);
    fclose(capture);
    return captured;
}

const char *bench_library_of(const void *address) {
    Dl_info library;
    return dladdr(address, &library) ? library.dli_fname : NULL;
}

static void prepare_child(unsigned cpu_seconds) {
#ifdef __GLIBC__
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
#endif
    setrlimit(RLIMIT_CPU, &(struct rlimit){cpu_seconds, cpu_seconds});
}

bench_child_end bench_run_in_child(void (*work)(void *data), void *data, size_t size,
                                   unsigned cpu_seconds) {
    int ends[2];
    if (pipe(ends) != 0) return BENCH_CHILD_FAILED;
    /* The child would otherwise print again what is waiting in the buffer. */
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        prepare_child(cpu_seconds);
        work(data);
        _exit(write(ends[1], data, size) == (ssize_t)size ? 0 : 1);
    }
    close(ends[1]);
    bool done = read(ends[0], data, size) == (ssize_t)size;
    close(ends[0]);

    int status = 0;
    if (child > 0) waitpid(child, &status, 0);
    if (done) return BENCH_CHILD_DONE;
    /* At the limit on CPU time, Linux sends SIGKILL and macOS sends SIGXCPU. */
    int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    return number == SIGKILL || number == SIGXCPU ? BENCH_CHILD_TIMED_OUT : BENCH_CHILD_FAILED;
}
