#include "platform/terminal.h"

#include "platform/windows/quoting.h"

#include <stdlib.h>
#include <string.h>
#include <windows.h>

/* A command line has at most this many UTF-16 units, and each takes up to three bytes in UTF-8. */
enum { LONGEST_COMMAND = 32768 };

void bench_write_shell_word(FILE *out, const char *word) {
    static char quoted[2 * 3 * LONGEST_COMMAND + 3];
    bool is_plain = *word && !strpbrk(word, " \t\n\"&|<>^(),;%!*?");
    if (!is_plain) *bench_add_quoted(quoted, word) = '\0';
    fputs(is_plain ? word : quoted, out);
}

/* `main` gets its arguments in a legacy code page. They serve if the wide ones cannot be had. */
char **bench_utf8_arguments(char **argv) {
    static char text[3 * LONGEST_COMMAND], *words[LONGEST_COMMAND / 2 + 1];
    int count;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    if (!wide) return argv;
    for (int i = 0, used = 0; i < count; i++) {
        words[i] = text + used;
        used += WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, words[i], (int)sizeof text - used,
                                    NULL, NULL);
    }
    LocalFree(wide);
    return words;
}

bool bench_stderr_is_terminal(void) {
    HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

/* On Windows a write that fails raises no signal. */
void bench_ignore_write_signals(void) {}
