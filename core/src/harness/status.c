#include "harness/status.h"

#include "base/log.h"
#include "platform/files.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* This holds any line of the log, and the words before it. */
enum { LINE_SIZE = 1100 };

static intptr_t descriptor;

bool amc_status_open(const char *path) {
    return amc_path_inspect(path, &(amc_path_target){0}) != 0 &&
           amc_descriptor_create(path, &descriptor) == 0;
}

void amc_status_say(const char *format, ...) {
    char line[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    amc_mask_control_characters(line);
    size_t length = strlen(line);
    line[length] = '\n';
    /* A line that is lost shows at the tool as a run that never got that far. */
    amc_descriptor_write(descriptor, line, length + 1);
}
