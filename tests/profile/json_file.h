/* Reads JSON that a run wrote. Whatever is missing or malformed fails the test. */
#ifndef AMC_TESTS_PROFILE_JSON_FILE_H
#define AMC_TESTS_PROFILE_JSON_FILE_H

#include <jansson.h>
#include <stdbool.h>

/* Parses a file. The result lasts until the next call. */
const json_t *read_json(const char *path);

const json_t *member(const json_t *object, const char *key);
double number_in(const json_t *object, const char *key);

/* Returns whether the key holds that text, which is false if the key is missing. */
bool has_text(const json_t *object, const char *key, const char *text);

#endif
