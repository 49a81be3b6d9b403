#include "files.h"

#include <amc/log.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct file {
    const char *option, *path;
    bool is_input, was_created;
    /* Zero for a file that was not given or not found. */
    struct stat found;
} file;

bool cannot_write(const char *path) {
    amc_log(AMC_LOG_ERROR, "amc-profile: cannot write to %s: %s", path, strerror(errno));
    return false;
}

/* An output that is missing is created, since only a file that exists has an identity. */
static bool identify(file *self) {
    if (!self->path) return true;
    bool exists = stat(self->path, &self->found) == 0;
    /* Opening a pipe would wait for its reader, and closing it would end that reader's input. */
    if (self->is_input || (exists && S_ISFIFO(self->found.st_mode))) return true;
    FILE *stream = fopen(self->path, "a");
    if (!stream) return cannot_write(self->path);
    self->was_created = !exists;
    fstat(fileno(stream), &self->found);
    fclose(stream);
    return true;
}

/* The path may be a link, which was there before and must stay. */
static void remove_target(const char *path) {
    char *target = realpath(path, NULL);
    if (target) remove(target);
    free(target);
}

static bool differ(const file *a, const file *b) {
    if (!S_ISREG(a->found.st_mode) || a->found.st_dev != b->found.st_dev ||
        a->found.st_ino != b->found.st_ino) {
        return true;
    }
    amc_log(AMC_LOG_ERROR, "amc-profile: %s and %s are the same file, %s; give each its own",
            a->option, b->option, a->path);
    return false;
}

bool try_files(const amc_settings *settings, const char *html) {
    file files[] = {
        {"--html", html},
        {"--report", settings->report},
        {"--trace", settings->trace},
        {"--screenshot", settings->screenshot},
        {"--record", settings->record},
        {"--replay", settings->replay, .is_input = true},
    };
    enum { COUNT = sizeof files / sizeof *files };
    bool usable = true;
    for (size_t i = 0; usable && i < COUNT; i++) {
        usable = identify(&files[i]);
        for (size_t earlier = 0; usable && earlier < i; earlier++)
            usable = differ(&files[earlier], &files[i]);
    }
    file printed = {"standard output"};
    if (usable && fstat(STDOUT_FILENO, &printed.found) == 0) usable = differ(&files[0], &printed);

    for (size_t i = 0; i < COUNT; i++)
        if (files[i].was_created) remove_target(files[i].path);
    return usable;
}
