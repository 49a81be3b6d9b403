/* The report and the trace write their JSON through these functions. */
#ifndef AMC_PROFILE_JSON_H
#define AMC_PROFILE_JSON_H

#include <amc/internal/file.h>

#include <jansson.h>

/* Returns a user's name as a JSON string, or null when out of memory. JSON holds only UTF-8, so a
 * name in any other encoding keeps its ASCII and gets "?" for the rest. */
json_t *amc_json_text(const char *name);

/* Writes a value with Jansson's `flags`. A null value, or any failure, becomes the file's error. */
void amc_json_write(amc_file *file, const json_t *value, size_t flags);

#endif
