#ifndef AMC_PROFILE_JSON_TEXT_H
#define AMC_PROFILE_JSON_TEXT_H

#include <jansson.h>
#include <stdio.h>

/* A user's name as a JSON string. JSON holds only UTF-8, so a name in any other encoding keeps its
 * ASCII and gets "?" for the rest. Null when out of memory. */
static inline json_t *amc_json_text(const char *name) {
    json_t *string = json_string(name);
    if (string) return string;
    char ascii[256];
    snprintf(ascii, sizeof ascii, "%s", name);
    for (char *c = ascii; *c; c++) {
        if ((unsigned char)*c > 127) *c = '?';
    }
    return json_string(ascii);
}

#endif
