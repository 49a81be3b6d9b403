#include "platform/arguments.h"

#include "platform/thread.h"

#include <stdlib.h>
#include <string.h>
#include <windows.h>

/* The C library splits the wide command line with this, by the rules that gave `main` its
 * arguments. MinGW's headers do not declare it, nor the program's choice of expanding wildcards. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
int __wgetmainargs(int *argc, wchar_t ***argv, wchar_t ***environment, int expands_wildcards,
                   int *new_mode);
extern int _dowildcard;
/* NOLINTEND(bugprone-reserved-identifier) */

typedef struct command_line {
    int count;
    char **words;
} command_line;

/* The copy is one block that lasts for good: the pointers, a null one, and then the text. It has no
 * words if memory ran out. */
static command_line read_as_utf8(void) {
    int count, narrow_count = __argc;
    wchar_t **wide, **environment;
    if (__wgetmainargs(&count, &wide, &environment, _dowildcard, &(int){0}) < 0)
        return (command_line){0};
    /* That call counts the words again in __argc, and a code page can split them differently. */
    __argc = narrow_count;

    size_t pointer_bytes = ((size_t)count + 1) * sizeof(char *);
    int room = 0;
    for (int i = 0; i < count; i++)
        room += WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
    char **words = HeapAlloc(GetProcessHeap(), HEAP_ZERO_MEMORY, pointer_bytes + (size_t)room);
    if (!words) return (command_line){0};

    char *text = (char *)words + pointer_bytes;
    for (int i = 0, used = 0; i < count; i++) {
        words[i] = text + used;
        used += WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, words[i], room - used, NULL, NULL);
    }
    return (command_line){count, words};
}

/* `main` gets a copy of __argv, so only the text can tell. The first word is not an option. */
static bool ends_the_command_line(int argc, char **argv) {
    if (!__argv || argc < 2 || argc > __argc) return false;
    for (int i = 1; i < argc; i++) {
        if (!argv[i] || strcmp(argv[i], __argv[__argc - argc + i]) != 0) return false;
    }
    return true;
}

bool amc_arguments_to_utf8(int *argc, char ***argv) {
    static amc_mutex lock = AMC_MUTEX_INITIALIZER;
    static command_line utf8;
    amc_mutex_lock(&lock);
    bool is_own = ends_the_command_line(*argc, *argv);
    if (is_own && !utf8.words) utf8 = read_as_utf8();
    int skipped = __argc - *argc;
    if (is_own && skipped < utf8.count) {
        *argc = utf8.count - skipped;
        *argv = utf8.words + skipped;
    }
    bool done = !is_own || utf8.words;
    amc_mutex_unlock(&lock);
    return done;
}
