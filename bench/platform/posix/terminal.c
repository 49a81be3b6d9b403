#include "platform/terminal.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

void bench_write_shell_word(FILE *out, const char *word) {
    static const char PLAIN[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:=";
    if (*word && !word[strspn(word, PLAIN)]) {
        fputs(word, out);
        return;
    }
    fputc('\'', out);
    for (; *word; word++) {
        if (*word == '\'') fputs("'\\'", out);
        fputc(*word, out);
    }
    fputc('\'', out);
}

char **bench_utf8_arguments(char **argv) {
    return argv;
}

bool bench_stderr_is_terminal(void) {
    return isatty(STDERR_FILENO);
}

void bench_ignore_write_signals(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}
