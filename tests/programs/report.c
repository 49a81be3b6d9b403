#include "report.h"

#include "support/check.h"

#include <jansson.h>

report read_report(const char *path) {
    json_error_t error;
    json_t *root = json_load_file(path, JSON_REJECT_DUPLICATES, &error);
    report found = {0};
    const char *hash = "";
    if (!root || json_unpack_ex(root, &error, 0, "{s:i, s:i, s:i, s:i, s:i, s:s, s:i, s:i, s:F}",
                                "format", &found.format, "frames", &found.frames, "ticks",
                                &found.ticks, "dropped_ticks", &found.dropped_ticks, "bodies",
                                &found.bodies, "state_hash", &hash, "sprites", &found.sprites,
                                "draw_calls", &found.draw_calls, "wall_s", &found.wall_s) != 0)
        fail_msg("%s: %s", path, error.text);
    snprintf(found.state_hash, sizeof found.state_hash, "%s", hash);
    json_decref(root);
    return found;
}
