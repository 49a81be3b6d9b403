/* The scenery is what a level looks like: its textures, tile layers, sprites, texts and parallax.
 * Without a renderer, every call here succeeds and draws nothing.
 *
 * The caller makes each Controlee, where placement/placement.h says, and hides it if the layer's
 * `style` or the object is not visible. The scenery gives it its Controls. A call that fails has
 * logged why; the caller then removes the Manager and frees the scenery. */
#ifndef AMC_LEVEL_SCENERY_SCENERY_H
#define AMC_LEVEL_SCENERY_SCENERY_H

#include "placement/placement.h"

#include <amc/handles.h>

typedef struct amc_scenery amc_scenery;

/** Loads a map's images, and gives its draw layers their parallax. The placement must stay at its
 *  address until amc_scenery_free. The lowest layer of the map is drawn on `draw_layer`. `smooth`
 *  filters the images, whose pixels otherwise keep hard edges. If it fails it returns null, and
 *  the world is as it was. */
amc_scenery *amc_scenery_load(const char *function, const amc_placement *placement, int draw_layer,
                              bool smooth);

/** Unloads the images that no other level has, and puts back the parallax. Call it from the cleanup
 *  of the level's Manager, or at once if loading fails. Null is ignored. */
void amc_scenery_free(amc_scenery *scenery);

/** Returns the draw layer of a layer of the map. The next one up is left free for the game. */
int amc_scenery_draw_layer(const amc_scenery *scenery, const amc_map_layer *layer);

/** Gives a layer's Controlee its tiles or its image. Other kinds of layer need nothing. */
bool amc_scenery_add_layer(const char *function, amc_scenery *scenery, const amc_map_layer *layer,
                           amc_controlee owner);

/** Fills `order` with all the objects of a layer, from the one at the back to the one in front.
 *  Controlees are drawn in the order added, so add theirs in this order. */
void amc_scenery_order_objects(const amc_map_layer *layer, const amc_map_object **order);

/** Gives an object's Controlee its sprite or its text. Other shapes need nothing. */
bool amc_scenery_add_object(const amc_scenery *scenery, const amc_map_layer *layer,
                            const amc_map_object *object, amc_controlee owner);

/** Shows another tile on the sprite of a tile object's Controlee, if it has one. */
bool amc_scenery_show_tile(const char *function, const amc_scenery *scenery,
                           const amc_map_object *object, amc_controlee owner,
                           amc_map_tile_ref tile);

/** Shows a tile, or none for a null tileset, in a cell of the tiling of a tile layer's Controlee.
 *  If it fails, the cell is as it was. */
bool amc_scenery_set_cell(const char *function, const amc_scenery *scenery, amc_controlee owner,
                          amc_cell cell, amc_map_tile_ref tile);

#endif
