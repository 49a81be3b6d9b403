/* Where in which file a part of a map was written, so that an error can point to it. */
#ifndef AMC_LEVEL_MAP_PLACE_H
#define AMC_LEVEL_MAP_PLACE_H

#include <amc/addon.h>

typedef struct amc_map_place {
    const char *file;
    /** XML has a line, from 1. It is 0 for JSON, and for a file as a whole. */
    unsigned long line;
    /** JSON has a path, such as "layers[2].objects[0]". It is otherwise null or empty. */
    const char *json_path;
} amc_map_place;

typedef struct amc_map_prefix {
    char text[768];
} amc_map_prefix;

/** Returns "function: file:line" or "function: file: path". Given as the `function` of a call in
 *  amc/addon.h, this puts the place in its error. */
amc_map_prefix amc_map_prefix_of(const char *function, amc_map_place place);

/** This is amc_addon_refuse with a place: a format and its arguments follow, and it gives false. */
#define amc_map_refuse(function, place, ...) \
    amc_addon_refuse(amc_map_prefix_of(function, place).text, __VA_ARGS__)

#endif
