#include "watched_map.h"

#include "level.h"
#include "map_files.h"
#include "platform/files.h"

#include <amc/log.h>
#include <amc/manager.h>

#include <stdio.h>
#include <string.h>

/* These are in seconds. A broken map may be waiting for a file that no good one has named yet, so
 * it is tried again even if none of the known files has changed. */
static const double LOOK_EVERY = 0.1, RETRY_EVERY = 1;

static uint64_t stamp_of(const watched_map *watched) {
    return watched->level.id ? stamp_of_map(amc_level_get("amc-level", watched->level)->map)
                             : file_stamp(watched->path);
}

static void ignore_line(amc_log_level level, const char *line, void *user) {
    (void)level, (void)line, (void)user;
}

/* A broken map is tried often, so its error is logged only when that changes. */
static amc_manager load_quietly(watched_map *watched) {
    if (*watched->error) amc_log_set_hook(ignore_line, NULL);
    amc_manager level = amc_level_load(&(amc_level_desc){.path = watched->path});
    if (*watched->error) amc_log_set_hook(NULL, NULL);
    bool is_news = !level.id && *watched->error && strcmp(watched->error, amc_last_error()) != 0;
    snprintf(watched->error, sizeof watched->error, "%s", level.id ? "" : amc_last_error());
    if (is_news) amc_log(AMC_LOG_ERROR, "%s", watched->error);
    return level;
}

bool watched_map_load(watched_map *watched) {
    uint64_t before = stamp_of(watched);
    amc_manager level = load_quietly(watched);
    bool was_saved_meanwhile = stamp_of(watched) != before;
    if (level.id && watched->level.id) amc_manager_remove(watched->level);
    if (level.id) watched->level = level;
    watched->loaded_stamp = watched->seen_stamp = was_saved_meanwhile ? 0 : stamp_of(watched);
    watched->since_load = 0;
    return level.id != 0;
}

bool watched_map_update(watched_map *watched, double dt) {
    watched->since_load += dt;
    watched->since_look += dt;
    if (watched->since_look < LOOK_EVERY) return false;
    watched->since_look = 0;
    /* Files that differ from the last look may still be being written. */
    uint64_t stamp = stamp_of(watched);
    bool is_settled = stamp == watched->seen_stamp;
    watched->seen_stamp = stamp;
    bool is_due =
        stamp != watched->loaded_stamp || (*watched->error && watched->since_load >= RETRY_EVERY);
    return is_settled && is_due && watched_map_load(watched);
}
