/* Checks the global tile ids of a file against its tilesets. */
#ifndef AMC_LEVEL_READ_GIDS_H
#define AMC_LEVEL_READ_GIDS_H

#include "read/node.h"

/** Notes that a tile is used, or returns false if the tileset has no such tile. */
bool amc_use_tile(const amc_node *node, amc_map_tileset *tileset, uint32_t id);

/** Returns the tile that the gid of an object names, and notes that it is used. If there is no
 *  such tile, it fails, and the tileset is null. */
amc_map_tile_ref amc_use_gid(const amc_node *node, uint32_t gid);

/** Does the same for each cell of a chunk, and takes the flags off those that are empty. */
void amc_use_cells(const amc_node *node, amc_map_rect area, uint32_t *gids);

#endif
