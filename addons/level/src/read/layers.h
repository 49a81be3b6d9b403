/* Reads the layers of a map, with what they inherit from their groups. */
#ifndef AMC_LEVEL_READ_LAYERS_H
#define AMC_LEVEL_READ_LAYERS_H

#include "read/node.h"

/** Fills in the layers of a map whose size and tilesets have been read. */
void amc_read_layers(const amc_node *root, amc_map *map);

#endif
