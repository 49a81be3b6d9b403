/* A level that is loaded again whenever one of its files is saved. */
#ifndef AMC_LEVEL_PROGRAM_WATCHED_MAP_H
#define AMC_LEVEL_PROGRAM_WATCHED_MAP_H

#include <amc/handles.h>

typedef struct watched_map {
    const char *path;
    /** This is the last level that loaded, or null. */
    amc_manager level;
    /** This says why the last load failed, and is empty if it did not. */
    char error[1024];
    /** These sum up the files as they were at the last load, and at the last look. */
    uint64_t loaded_stamp, seen_stamp;
    /** So many seconds have passed since the last look, and since the last load. */
    double since_look, since_load;
} watched_map;

/** Loads the map in place of its level, which stays if that fails. Returns whether it loaded. */
bool watched_map_load(watched_map *watched);

/** Lets time pass, and loads the map if that is due. Returns whether it has a new level. */
bool watched_map_update(watched_map *watched, double dt);

#endif
