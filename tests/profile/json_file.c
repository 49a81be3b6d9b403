#include "json_file.h"

#include "support/check.h"

#include <string.h>

const json_t *read_json(const char *path) {
    static json_t *latest;
    json_error_t error;
    json_decref(latest);
    latest = json_load_file(path, JSON_REJECT_DUPLICATES, &error);
    if (!latest) fail_msg("%s, line %d: %s", path, error.line, error.text);
    return latest;
}

const json_t *member(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    if (!value) fail_msg("there is no \"%s\"", key);
    return value;
}

double number_in(const json_t *object, const char *key) {
    assert_true(json_is_number(member(object, key)));
    return json_number_value(member(object, key));
}

bool has_text(const json_t *object, const char *key, const char *text) {
    const char *found = json_string_value(json_object_get(object, key));
    return found && strcmp(found, text) == 0;
}
