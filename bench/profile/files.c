#include "files.h"

#include "platform/paths.h"

#include <amc/log.h>

#include <errno.h>
#include <stdio.h>
#include <string.h>

typedef struct file {
    const char *option, *path;
    bool is_input, was_created;
    /* This is zero for a file that was not given or not found. */
    bench_file_identity found;
} file;

bool cannot_write(const char *path) {
    amc_log(AMC_LOG_ERROR, "amc-profile: cannot write to %s: %s", path, strerror(errno));
    return false;
}

/* An output that is missing is created, since only a file that exists has an identity. */
static bool identify(file *self) {
    if (!self->path) return true;
    self->found = bench_identify_path(self->path);
    /* Opening a pipe would wait for its reader, and closing it would end that reader's input. */
    if (self->is_input || self->found.is_pipe) return true;
    FILE *stream = bench_open_file(self->path, "ab");
    if (!stream) return cannot_write(self->path);
    fclose(stream);
    self->was_created = !self->found.exists;
    self->found = bench_identify_path(self->path);
    return true;
}

static bool differ(const file *a, const file *b) {
    if (!a->found.is_regular || a->found.volume != b->found.volume ||
        a->found.number != b->found.number) {
        return true;
    }
    amc_log(AMC_LOG_ERROR, "amc-profile: %s and %s are the same file, %s; give each its own",
            a->option, b->option, a->path);
    return false;
}

bool try_files(const amc_settings *settings, const char *html, const char *baseline) {
    file files[] = {
        {"--html", html},
        {"--report", settings->report},
        {"--trace", settings->trace},
        {"--screenshot", settings->screenshot},
        {"--record", settings->record},
        {"--replay", settings->replay, .is_input = true},
        {"--baseline", baseline, .is_input = true},
    };
    enum { COUNT = sizeof files / sizeof *files };
    bool usable = true;
    for (size_t i = 0; usable && i < COUNT; i++) {
        usable = identify(&files[i]);
        for (size_t earlier = 0; usable && earlier < i; earlier++)
            usable = differ(&files[earlier], &files[i]);
    }
    file printed = {"standard output", .found = bench_identify_stdout()};
    usable = usable && differ(&files[0], &printed);

    for (size_t i = 0; i < COUNT; i++)
        if (files[i].was_created) bench_remove_target(files[i].path);
    return usable;
}
