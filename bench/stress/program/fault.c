#include "fault.h"

#include <ctype.h>
#include <stdarg.h>
#include <string.h>

/* Only the last bytes of a program's output are looked at, and only its last lines shown. */
enum { TAIL_BYTES = 1 << 16, TAIL_LINES = 12 };

fault make_fault(fault_kind kind, uint64_t frame, const char *format, ...) {
    fault made = {kind, frame};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    return made;
}

/* Returns the end of a file, with nothing in it that would steer a terminal. The text lasts until
 * the next call. */
static char *read_tail(const char *path) {
    static char tail[TAIL_BYTES + 1];
    size_t size = 0;
    FILE *file = bench_open_file(path, "rb");
    if (file) {
        if (fseek(file, -TAIL_BYTES, SEEK_END) != 0) rewind(file);
        size = fread(tail, 1, TAIL_BYTES, file);
        fclose(file);
    }
    for (size_t i = 0; i < size; i++) {
        if (iscntrl((unsigned char)tail[i]) && tail[i] != '\n')
            tail[i] = isspace(tail[i]) ? ' ' : '?';
    }
    tail[size] = '\0';
    return tail;
}

static char *start_of_line(char *text, char *inside) {
    while (inside > text && inside[-1] != '\n') inside--;
    return inside;
}

/* Finds a sanitizer's report. Returns its first line or null, and gives the one that sums it up. */
static char *find_report(char *text, char **summary) {
    char *found = strstr(text, "Sanitizer: ");
    char *undefined = strstr(text, ": runtime error: ");
    if (undefined && (!found || undefined < found))
        return *summary = start_of_line(text, undefined);
    if (!found) return NULL;
    *summary = strstr(found, "SUMMARY: ");
    *summary = *summary ? *summary + strlen("SUMMARY: ") : start_of_line(text, found);
    return start_of_line(text, found);
}

static fault fault_of_sanitizer(const launch *run, const char *output) {
    char *summary;
    if (!find_report(read_tail(output), &summary)) return (fault){FAULT_NONE};
    summary[strcspn(summary, "\n")] = '\0';
    bool is_race = strstr(summary, "data race") != NULL;
    const char *what = is_race                       ? "a variable shared between the threads"
                       : strstr(summary, " leaked ") ? "a leak"
                                                     : "a fault";
    return make_fault(is_race ? FAULT_RACE : FAULT_SANITIZER, run->frame, "%s, by a sanitizer: %s",
                      what, summary);
}

fault fault_of(const launch *run, const char *output) {
    const char *gap = *run->place ? " " : "";
    if (run->end == LAUNCH_HUNG)
        return make_fault(FAULT_HANG, run->frame, "a hang%s%s", gap, run->place);
    fault reported = run->status != 0 ? fault_of_sanitizer(run, output) : (fault){FAULT_NONE};
    if (reported.kind) return reported;
    if (*run->death)
        return make_fault(FAULT_CRASH, run->frame, "a crash (%s)%s%s", run->death, gap, run->place);
    if (run->has_diverged) {
        /* The line begins with the recording's path, which is of no use to anyone. */
        const char *detail = strstr(run->error, "diverged at ");
        if (detail) return make_fault(FAULT_DIVERGENCE, run->frame, "a replay that %s", detail);
        return make_fault(FAULT_DIVERGENCE, run->frame, "a replay that diverged%s%s",
                          *run->error ? " after an error: " : "", run->error);
    }
    if (*run->error)
        return make_fault(FAULT_ERROR, run->error_frame, "an error in the log: %s", run->error);
    if (run->status != 0)
        return make_fault(FAULT_STATUS, run->frame, "a failing exit status: %d", run->status);
    return (fault){FAULT_NONE};
}

fault blame_declaration(const fault *found, uint64_t from) {
    /* The library adds a sentence of blame, which would say the same twice. */
    const char *blame = strstr(found->text, ". It matched before");
    int length = blame ? (int)(blame - found->text) : (int)strlen(found->text);
    /* The state that is left outside may be that of any frame up to the rewind. */
    fault blamed =
        make_fault(FAULT_REWIND, from > found->frame ? from : found->frame,
                   "a false `rewindable` declaration, through %.*s", length, found->text);
    blamed.symptom = found->kind;
    return blamed;
}

/* One race shows as either, and ThreadSanitizer reports it at whichever access came second. */
static bool may_be_a_race(const fault *found) {
    return found->kind == FAULT_RACE || found->kind == FAULT_DIVERGENCE;
}

bool faults_are_alike(const fault *a, const fault *b) {
    if (may_be_a_race(a) && may_be_a_race(b)) return true;
    if (a->kind != b->kind) return false;
    if (a->kind == FAULT_LEAK || a->kind == FAULT_REWIND) return true;
    static const char NUMERALS[] = "0123456789.-";
    for (const char *x = a->text, *y = b->text;; x++, y++) {
        x += strspn(x, NUMERALS);
        y += strspn(y, NUMERALS);
        if (*x != *y || !*x) return *x == *y;
    }
}

void show_output(const char *output) {
    char *text = read_tail(output), *summary, *from = find_report(text, &summary);
    if (from) {
        summary[strcspn(summary, "\n")] = '\0';
    } else {
        from = text + strlen(text);
        while (from > text && from[-1] == '\n') *--from = '\0';
        for (int lines = 0; lines < TAIL_LINES && from > text; lines++)
            from = start_of_line(text, from - 1);
    }
    if (!*from) return;
    fputs("The program printed:\n", stderr);
    for (char *line = strtok(from, "\n"); line; line = strtok(NULL, "\n"))
        fprintf(stderr, "  | %s\n", line);
}
