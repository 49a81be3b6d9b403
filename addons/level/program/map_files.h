/* The files that a map is made of: itself, its tilesets, its templates and its images. */
#ifndef AMC_LEVEL_PROGRAM_MAP_FILES_H
#define AMC_LEVEL_PROGRAM_MAP_FILES_H

#include "map/map.h"

/** Returns a number that changes when any of them is saved. */
uint64_t stamp_of_map(const amc_map *map);

/** Returns whether a path names one of them. */
bool is_file_of_map(const amc_map *map, const char *path);

#endif
