#include "map/place.h"

#include <stdio.h>

amc_map_prefix amc_map_prefix_of(const char *function, amc_map_place place) {
    amc_map_prefix prefix;
    const char *path = place.json_path ? place.json_path : "";
    if (place.line) {
        snprintf(prefix.text, sizeof prefix.text, "%s: %s:%lu", function, place.file, place.line);
    } else {
        snprintf(prefix.text, sizeof prefix.text, "%s: %s%s%s", function, place.file,
                 *path ? ": " : "", path);
    }
    return prefix;
}
