#include "profile/json.h"

#include "platform/c_locale.h"

#include <errno.h>
#include <stdio.h>

json_t *amc_json_text(const char *name) {
    json_t *string = json_string(name);
    if (string) return string;
    char ascii[256];
    snprintf(ascii, sizeof ascii, "%s", name);
    for (char *c = ascii; *c; c++) {
        if ((unsigned char)*c > 127) *c = '?';
    }
    return json_string(ascii);
}

static int write_piece(const char *bytes, size_t size, void *file) {
    amc_file_write(file, bytes, size);
    return 0;
}

void amc_json_write(amc_file *file, const json_t *value, size_t flags) {
    if (amc_c_locale_dump_json(value, write_piece, file, flags) != 0 && !file->error)
        file->error = ENOMEM;
}
