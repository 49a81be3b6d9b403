/* What the files of the scenery share. */
#ifndef AMC_LEVEL_SCENERY_SCENERY_DATA_H
#define AMC_LEVEL_SCENERY_SCENERY_DATA_H

#include "scenery/catalog.h"
#include "scenery/scenery.h"

/** The Application's drawn sceneries are a list of these, from the oldest on. They have all that
 *  changes after loading, and snapshots hold them. */
typedef struct amc_scenery_link {
    struct amc_scenery_link *newer;
    const amc_scenery *scenery;
    /** Each layer's draw layer had this parallax before the level gave it its own. */
    amc_vec2 parallax_before[];
} amc_scenery_link;

/** A scenery never changes once its level has loaded, and is a resource. */
struct amc_scenery {
    const amc_placement *placement;
    int draw_layer;
    /** This is not set without a renderer, and the fields after it are then zero. */
    bool is_drawn;
    amc_level_textures textures;
    amc_tile_catalog catalog;
    /** This has the catalog's tiles, which the later tile layers share. */
    amc_tile_layer first_tile_layer;
    /** Each image layer has its texture here, if it has an image. */
    const char **layer_textures;
    /** So many of the layers have been given their parallax. */
    size_t parallax_count;
    /** The list starts at `list`, and has `link` unless that is null. */
    amc_scenery_link **list, *link;
};

/** Returns whether the map is within the limits of what amc draws, or logs where it is not. */
bool amc_scenery_check(const char *function, const amc_scenery *scenery);

/** Returns a colour with its alpha multiplied by an opacity, as a descriptor takes it. */
amc_color amc_scenery_fade(amc_color color, double opacity);

#endif
