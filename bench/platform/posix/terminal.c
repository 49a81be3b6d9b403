#include "platform/terminal.h"

#include <signal.h>
#include <unistd.h>

char *const *bench_utf8_arguments(char *const *argv) {
    return argv;
}

bool bench_stderr_is_terminal(void) {
    return isatty(STDERR_FILENO);
}

void bench_ignore_write_signals(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}
