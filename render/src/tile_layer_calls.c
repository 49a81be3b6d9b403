/* The public call that adds a tile layer. Those that take its handle are in tiles/. */
#include "renderer.h"
#include "tiles/tile_layer.h"

amc_tile_layer amc_tile_layer_add(amc_controlee owner, const amc_tile_layer_desc *desc) {
    const amc_renderer *renderer = amc_renderer_get(__func__, AMC_EXTEND);
    return renderer && amc_check_given(__func__, "desc", desc)
               ? amc_tile_layer_create(__func__, &renderer->state->textures, owner, desc)
               : (amc_tile_layer){0};
}
