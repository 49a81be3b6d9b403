#include "checkpoint.h"

#include "episode.h"
#include "refuse.h"

#include <amc/addon.h>

#include <jansson.h>
#include <stdio.h>
#include <string.h>

/* The largest lineage fits in this many bytes, even after an editor has indented it. */
#define MAX_FILE_SIZE ((size_t)256 << 20)

typedef struct reader {
    lineage *line;
    const char *path;
    /* Errors name the entry that is being read by this, as in "history[3].". */
    char place[32];
} reader;

static bool is_within(const json_t *value, double low, double high) {
    double number = json_number_value(value);
    return json_is_number(value) && number >= low && number <= high;
}

static bool read_number(const reader *in, const json_t *object, const char *key, double high,
                        double *number) {
    const json_t *value = json_object_get(object, key);
    *number = json_number_value(value);
    return is_within(value, 0, high) ||
           REFUSE("%s: %s%s must be a number from 0 to %.0f", in->path, in->place, key, high);
}

/* Some tools write 3 as 3.0, which is the same number. */
static bool read_integer(const reader *in, const json_t *value, const char *name, int low, int high,
                         int *integer) {
    if (!is_within(value, low, high) || fmod(json_number_value(value), 1) != 0) {
        return REFUSE("%s: %s%s must be a whole number from %d to %d", in->path, in->place, name,
                      low, high);
    }
    *integer = (int)json_number_value(value);
    return true;
}

static bool check_array(const reader *in, const json_t *array, const char *name, size_t fewest,
                        size_t most) {
    size_t size = json_array_size(array);
    if (json_is_array(array) && size >= fewest && size <= most) return true;
    if (fewest == most)
        return REFUSE("%s: %s%s must be an array of %zu", in->path, in->place, name, most);
    return REFUSE("%s: %s%s must be an array of %zu to %zu", in->path, in->place, name, fewest,
                  most);
}

static bool read_brain(const reader *in, const json_t *weights, const char *name, brain *mind) {
    if (!check_array(in, weights, name, WEIGHTS, WEIGHTS)) return false;
    for (size_t i = 0; i < WEIGHTS; i++) {
        const json_t *weight = json_array_get(weights, i);
        if (!is_within(weight, -MAX_WEIGHT, MAX_WEIGHT)) {
            return REFUSE("%s: %s%s[%zu] must be a number from %d to %d", in->path, in->place, name,
                          i, -MAX_WEIGHT, MAX_WEIGHT);
        }
        mind->weights[i] = json_number_value(weight);
    }
    return true;
}

static bool read_generation(const reader *in, const json_t *object, generation *record) {
    enum { MOST_COINS = COINS * EPISODE_TICKS, MOST_SECONDS = EPISODE_TICKS / TICKS_A_SECOND };
    const json_t *coins = json_object_get(object, "best_coins");
    if (!check_array(in, coins, "best_coins", TRAINING_MAPS, TRAINING_MAPS)) return false;
    for (size_t map = 0; map < TRAINING_MAPS; map++) {
        if (!read_integer(in, json_array_get(coins, map), "best_coins[]", 0, MOST_COINS,
                          &record->best_coins[map]))
            return false;
    }
    return read_number(in, object, "mean_coins", MOST_COINS, &record->mean_coins) &&
           read_number(in, object, "mean_seconds", MOST_SECONDS, &record->mean_seconds) &&
           read_brain(in, json_object_get(object, "best"), "best", &record->best);
}

static bool read_creatures(reader *in, const json_t *creatures) {
    if (!check_array(in, creatures, "creatures", MIN_POPULATION, MAX_POPULATION) ||
        !lineage_allocate(in->line, (int)json_array_size(creatures)))
        return false;
    for (int i = 0; i < in->line->population; i++) {
        char name[32];
        snprintf(name, sizeof name, "creatures[%d]", i);
        if (!read_brain(in, json_array_get(creatures, (size_t)i), name, &in->line->brains[i]))
            return false;
    }
    return true;
}

static bool read_history(reader *in, const json_t *history) {
    if (!check_array(in, history, "history", 0, (size_t)in->line->generations)) return false;
    int count = (int)json_array_size(history);
    for (int i = 0; i < count; i++) {
        snprintf(in->place, sizeof in->place, "history[%d].", i);
        if (!read_generation(in, json_array_get(history, (size_t)i), &in->line->history[i]))
            return false;
    }
    in->line->finished = count;
    return true;
}

static bool check_format(const reader *in, const json_t *root) {
    const char *format = json_string_value(json_object_get(root, "format"));
    if (!format || strcmp(format, CHECKPOINT_FORMAT) != 0)
        return REFUSE("%s: this is no checkpoint, since format is not \"%s\"", in->path,
                      CHECKPOINT_FORMAT);
    int version = 0;
    return read_integer(in, json_object_get(root, "version"), "version", 1, 1000000, &version) &&
           (version <= CHECKPOINT_VERSION ||
            REFUSE("%s: version %d needs a newer " PROGRAM_NAME "; this one reads up to %d",
                   in->path, version, CHECKPOINT_VERSION));
}

static bool read_seed(const reader *in, const json_t *seed) {
    return (json_is_string(seed) && seed_parse(json_string_value(seed), &in->line->seed)) ||
           REFUSE("%s: seed must be a whole number below 2^64, in quotes", in->path);
}

static bool read_text(const void *bytes, size_t size, void *user) {
    reader *in = user;
    size_t bom = size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    json_error_t error;
    json_t *root = json_loadb((const char *)bytes + bom, size - bom,
                              JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &error);
    if (!root) {
        return REFUSE("%s:%d:%d: this is not JSON in UTF-8: %s", in->path, error.line, error.column,
                      error.text);
    }
    bool is_valid = check_format(in, root) && read_seed(in, json_object_get(root, "seed")) &&
                    read_integer(in, json_object_get(root, "generations"), "generations", 1,
                                 MAX_GENERATIONS, &in->line->generations) &&
                    read_creatures(in, json_object_get(root, "creatures")) &&
                    read_history(in, json_object_get(root, "history"));
    json_decref(root);
    return is_valid;
}

bool checkpoint_load(lineage *line, const char *path) {
    reader in = {.line = line, .path = path};
    return amc_addon_read_file(PROGRAM_NAME, path, MAX_FILE_SIZE, read_text, &in);
}
