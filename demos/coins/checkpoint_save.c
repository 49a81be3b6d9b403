/* A Jansson call that is given the null of a failed one fails too, so only the result is checked.
 */
#include "checkpoint.h"

#include "platform/system.h"
#include "refuse.h"

#include <errno.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

/* Returns the array with the item at its end, or frees both and returns null. */
static json_t *append(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) == 0) return array;
    json_decref(array);
    return NULL;
}

static json_t *pack_brain(const brain *mind) {
    json_t *weights = json_array();
    for (int i = 0; i < WEIGHTS; i++) weights = append(weights, json_real(mind->weights[i]));
    return weights;
}

static json_t *pack_generation(const generation *record) {
    json_t *coins = json_array();
    for (int map = 0; map < TRAINING_MAPS; map++)
        coins = append(coins, json_integer(record->best_coins[map]));
    return json_pack("{so sf sf so}", "best_coins", coins, "mean_coins", record->mean_coins,
                     "mean_seconds", record->mean_seconds, "best", pack_brain(&record->best));
}

/* The seed is a string, since many JSON tools round a number to 53 bits. */
static json_t *pack_lineage(const lineage *line) {
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, line->seed);
    json_t *history = json_array(), *creatures = json_array();
    for (int i = 0; i < line->finished; i++)
        history = append(history, pack_generation(&line->history[i]));
    for (int i = 0; i < line->population; i++)
        creatures = append(creatures, pack_brain(&line->brains[i]));
    return json_pack("{ss si ss si so so}", "format", CHECKPOINT_FORMAT, "version",
                     CHECKPOINT_VERSION, "seed", seed, "generations", line->generations, "history",
                     history, "creatures", creatures);
}

bool checkpoint_save(const lineage *line, const char *path) {
    json_t *root = pack_lineage(line);
    /* Seventeen digits give a double back exactly. */
    char *text = json_dumps(root, JSON_COMPACT | JSON_REAL_PRECISION(17));
    json_decref(root);
    if (!text) return REFUSE("cannot write %s: out of memory", path);
    bool saved = system_replace_file(path, text, strlen(text)) ||
                 REFUSE("cannot write %s: %s", path, strerror(errno));
    free(text);
    return saved;
}
