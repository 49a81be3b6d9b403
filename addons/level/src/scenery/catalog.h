/* The catalog has every tile of a map's tilesets in one list, as a tile layer takes them. */
#ifndef AMC_LEVEL_SCENERY_CATALOG_H
#define AMC_LEVEL_SCENERY_CATALOG_H

#include "placement/placement.h"
#include "scenery/textures.h"

#include <amc/tile_layer.h>

/** This is the part of the list that has one tileset's tiles, in the order of their ids. */
typedef struct amc_tile_catalog_section {
    size_t first, count;
    /** Tiles that are centred in their cells have another offset once they are transposed. They are
     *  then listed again, straight after the section. */
    bool has_transposed;
} amc_tile_catalog_section;

typedef struct amc_tile_catalog {
    const amc_placement *placement;
    amc_tile_catalog_section *sections;
    amc_tile *tiles;
    size_t tile_count;
    amc_keyframe *keyframes;
    size_t keyframe_count;
} amc_tile_catalog;

/** Loads the images of the tilesets, and lists their tiles. Free it even if this fails. */
bool amc_tile_catalog_load(const char *function, amc_tile_catalog *catalog,
                           const amc_placement *placement, amc_level_textures *textures);

void amc_tile_catalog_free(amc_tile_catalog *catalog);

/** Returns how a tile looks, or null if its image has no such tile. */
const amc_tile *amc_tile_catalog_find(const amc_tile_catalog *catalog, amc_map_tile_ref tile);

/** Does the same, and logs an error if it returns null. */
const amc_tile *amc_tile_catalog_get(const char *function, const amc_tile_catalog *catalog,
                                     amc_map_tile_ref tile);

#endif
