/* Reads the files of Tiled. docs/level-format.md says what is read and what is refused. */
#ifndef AMC_LEVEL_READ_READ_H
#define AMC_LEVEL_READ_READ_H

#include "map/map.h"

/** Reads a map in TMX or JSON, with its tilesets and templates, for amc_map_free to free. It loads
 *  no image, needs no Application, and works on any thread. If it fails, it logs one error in the
 *  name of `function`, and returns null. */
amc_map *amc_map_read(const char *function, const char *path);

#endif
