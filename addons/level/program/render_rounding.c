#include "render_rounding.h"

#include "render_canvas.h"

/* Where the middle of a pixel falls exactly between two texels, tmxrasterizer takes the one that is
 * higher or further left in the image. Moving an image by so many pixels has the same effect. A
 * layer may move further, since its images are not scaled. */
static const double TILE_NUDGE = 1.0 / 450, LAYER_NUDGE = 1.0 / 16;

/* Along a row, tmxrasterizer takes steps in 65,536ths of a texel. If those fall short, it takes the
 * texel that is further left in the picture. */
amc_vec2 rounding_of_tile(amc_object_place place) {
    amc_vec2 offset = {copysign(TILE_NUDGE, place.to_local.x.x),
                       copysign(TILE_NUDGE, place.to_local.y.y)};
    offset = amc_vec2_rotate(offset, place.angle);
    bool is_on_its_side = fabs(amc_sin(place.angle)) > fabs(amc_cos(place.angle));
    double step = 65536 / (is_on_its_side ? place.to_local.y.y : place.to_local.x.x);
    return step == floor(step) ? offset : amc_v2(fabs(offset.x), offset.y);
}

/* Returns how far right and down Tiled reckons that a layer's tiles may reach past their cells. */
static amc_vec2 reach_of(const amc_map *map, const amc_map_layer *layer) {
    amc_vec2 offset = {0, 0};
    double side = 0;
    for (size_t c = 0; c < layer->chunk_count; c++) {
        const amc_map_chunk *chunk = &layer->chunks[c];
        for (int i = 0; i < chunk->area.width * chunk->area.height; i++) {
            const amc_map_tileset *used = amc_map_resolve_gid(map, chunk->gids[i]).tileset;
            if (!used) continue;
            offset = amc_v2(fmax(offset.x, used->offset.x), fmax(offset.y, used->offset.y));
            side = fmax(side, fmax(used->tile_width, used->tile_height));
        }
    }
    return amc_v2(offset.x + side - map->tile_width, offset.y);
}

/* Tiled starts an isometric layer at the top left corner of the box round all that it may show. It
 * finds the cell there, and steps on from that by half cells that are rounded down. So if a cell
 * has an odd size, the whole layer is out by up to a pixel. This returns how far, with y down. */
static amc_vec2 isometric_drift(const amc_map *map, const amc_map_layer *layer) {
    amc_bounds cells = blocks_of(layer);
    if (cells.min.x > cells.max.x) return amc_v2(0, 0);
    double width = map->tile_width, height = map->tile_height;
    amc_vec2 step = {floor(width / 2), floor(height / 2)}, reach = reach_of(map, layer);
    amc_vec2 corner = {trunc((cells.min.x - cells.max.y) * width / 2) - reach.x,
                       trunc((cells.min.x + cells.min.y) * height / 2) - reach.y};
    double column = floor(corner.y / height + corner.x / width);
    double row = floor(corner.y / height - corner.x / width);
    double middle = (column - row) * width / 2, bottom = (column + row + 2) * height / 2;
    bool is_above = bottom - corner.y > step.y, is_left = corner.x < middle;

    /* Lines of cells take turns to start at that cell, and half a cell to one side of it. */
    double side = is_left ? -1 : 1, axis = amc_lattice_of(map).projection.origin.x;
    double drawn = trunc(axis + middle - step.x) + trunc(axis + middle + (side - 1) * step.x);
    double exact = 2 * (axis + middle) + (side - 2) * width / 2;
    /* Those starts are whole pixels before the layer's offset is added, and rounded. */
    double offset = layer->style.offset.x;
    return amc_v2((drawn - exact) / 2 + floor(offset + 0.5) - offset,
                  is_above ? height / 2 - step.y : 0);
}

amc_vec2 rounding_of_layer(const amc_map *map, const amc_map_layer *layer) {
    bool has_tiles = layer->kind == AMC_MAP_TILE_LAYER;
    /* The tiles of a hexagonal map may be at a slant, where any nudge would show. */
    if (has_tiles && map->orientation == AMC_MAP_HEXAGONAL) return amc_v2(0, 0);
    amc_vec2 drift = has_tiles && map->orientation == AMC_MAP_ISOMETRIC
                         ? isometric_drift(map, layer)
                         : amc_v2(0, 0);
    return amc_v2(drift.x + LAYER_NUDGE, -drift.y - LAYER_NUDGE);
}
