/* Gives a shaper the shapes of Tiled's objects and tiles. Each function logs an error if it fails.
 */
#ifndef AMC_LEVEL_COLLISION_OUTLINES_H
#define AMC_LEVEL_COLLISION_OUTLINES_H

#include "collision/shaper.h"

/** Lets a tile's tileset, and then the tile itself, override the rules. `tile` may be null. */
bool amc_apply_tile_rules(const char *function, amc_rules *rules, const amc_map_tileset *tileset,
                          const amc_map_tile *tile);

/** Returns whether a tile has anything from the collision editor but points. Null has nothing. */
bool amc_tile_has_shapes(const amc_map_tile *tile);

/** Adds those of a tile's shapes that collide. `to_body` takes the tile's pixels to units. */
bool amc_add_tile_shapes(amc_shaper *shaper, const amc_rules *rules, amc_map_tile_ref tile,
                         amc_affine to_body);

/** Describes an object's body, which has no shapes if the object does not collide. They last as
 *  long as the shaper. `rules` are those of its layer. */
bool amc_describe_body(amc_shaper *shaper, amc_rules rules, const amc_map_object *object,
                       amc_affine to_body, amc_body_desc *body);

#endif
