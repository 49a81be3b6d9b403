#include "render_rounding.h"

#include "render_canvas.h"

/* Where the middle of a pixel falls exactly between two texels, tmxrasterizer takes the one that is
 * higher or further left in the image. Moving the image by so many pixels has the same effect. One
 * that is neither scaled nor at a slant may move further. */
static const double SMALL_NUDGE = 1.0 / 450, NUDGE = 1.0 / 16;

/* tmxrasterizer finds texels in steps of this fraction of one. */
static const double PRECISION = 1.0 / 65536;

/* Moves an edge away from the middle of a pixel. If it is right there, it goes the way of `tie`. */
static double away_from_middle(double edge, double tie) {
    double past = edge - floor(edge) - 0.5;
    return copysign(NUDGE, fabs(past) < PRECISION ? tie : past);
}

amc_vec2 rounding_of_tile(const amc_placement *placement, amc_object_place place) {
    amc_vec2 scale = {place.to_local.x.x, place.to_local.y.y};
    amc_vec2 offset = amc_vec2_rotate(
        amc_v2(copysign(SMALL_NUDGE, scale.x), copysign(SMALL_NUDGE, scale.y)), place.angle);
    double sine = amc_sin(place.angle), cosine = amc_cos(place.angle);
    if (fabs(scale.x) == 1 && fabs(scale.y) == 1 && fabs(sine * cosine) < PRECISION) {
        amc_vec2 corner = amc_vec2_add(amc_vec2_sub(place.position, placement->origin),
                                       amc_vec2_rotate(place.to_local.origin, place.angle));
        return amc_v2(away_from_middle(corner.x, offset.x), away_from_middle(corner.y, offset.y));
    }
    /* If the steps along a row fall short, the texel is the one further left in the picture. */
    double steps = 1 / PRECISION / (fabs(sine) > fabs(cosine) ? scale.y : scale.x);
    return steps == floor(steps) ? offset : amc_v2(fabs(offset.x), offset.y);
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

/* A layer has edges at its offset, and at every `period` from there. This moves them away from the
 * middles of pixels if they are near those, and otherwise by `usual`. */
static double away_from_middles(double offset, double period, double usual) {
    double past = remainder(offset - 0.5, period);
    return fabs(past) < NUDGE ? away_from_middle(0.5 + past, 1) : usual;
}

amc_vec2 rounding_of_layer(const amc_map *map, const amc_map_layer *layer) {
    amc_vec2 offset = layer->style.offset;
    if (layer->kind != AMC_MAP_TILE_LAYER || map->orientation != AMC_MAP_ISOMETRIC) {
        /* The small nudge is for hexagons at a slant, whose steps along a row fall short. */
        return amc_v2(away_from_middles(offset.x, 1, SMALL_NUDGE),
                      -away_from_middles(offset.y, 1, 0));
    }
    amc_vec2 drift = isometric_drift(map, layer);
    return amc_v2(drift.x, -drift.y - away_from_middles(offset.y, 0.5, 0));
}
