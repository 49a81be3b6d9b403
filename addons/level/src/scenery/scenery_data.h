/* What the files of the scenery share. */
#ifndef AMC_LEVEL_SCENERY_SCENERY_DATA_H
#define AMC_LEVEL_SCENERY_SCENERY_DATA_H

#include "scenery/catalog.h"
#include "scenery/scenery.h"

typedef struct amc_scenery_layer {
    /** An image layer has this texture, if it has an image. */
    const char *texture;
    /** The draw layer had this parallax before the level gave it its own. */
    amc_vec2 parallax_before;
} amc_scenery_layer;

struct amc_scenery {
    const amc_placement *placement;
    int draw_layer;
    /** This is not set without a renderer, and the fields after it are then zero. */
    bool is_drawn;
    amc_level_textures textures;
    amc_tile_catalog catalog;
    /** This has the catalog's tiles, which the later tile layers share. */
    amc_tile_layer first_tile_layer;
    amc_scenery_layer *layers;
    /** So many of the layers have been given their parallax. */
    size_t parallax_count;
    /** The Application's sceneries are in a list, from the oldest on. */
    amc_scenery **list, *newer;
};

/** Returns whether the map is within the limits of what amc draws, or logs where it is not. */
bool amc_scenery_check(const char *function, const amc_scenery *scenery);

/** Returns a colour with its alpha multiplied by an opacity, as a descriptor takes it. */
amc_color amc_scenery_fade(amc_color color, double opacity);

#endif
