/* The placement of a map as a whole, and of its layers. */
#include "placement/placement.h"

#include <amc/texture.h>

#include <stdlib.h>
#include <string.h>

static bool check_part(const char *function, const amc_map_tile *tile, amc_vec2 image) {
    amc_map_rect part = tile->part;
    return (part.x >= 0 && part.y >= 0 && part.width > 0 && part.height > 0 &&
            part.width <= image.x - part.x && part.height <= image.y - part.y) ||
           amc_map_refuse(function, tile->place,
                          "tile %u is %d by %d at (%d, %d), outside %s, which is %.0f by %.0f",
                          tile->id, part.width, part.height, part.x, part.y, tile->image.path,
                          image.x, image.y);
}

static bool measure_collection(const char *function, const amc_map_tileset *tileset,
                               amc_vec2 *sizes) {
    const char *measured = "";
    amc_vec2 image = {0, 0};
    for (size_t i = 0; i < tileset->described_count; i++) {
        const amc_map_tile *tile = &tileset->tiles[i];
        sizes[i] = amc_v2(fmax(tileset->tile_width, 1), fmax(tileset->tile_height, 1));
        if (!*tile->image.path) continue;
        if (strcmp(tile->image.path, measured) != 0) {
            measured = tile->image.path;
            image = amc_addon_read_image(amc_map_prefix_of(function, tile->image.place).text,
                                         measured, NULL, NULL);
        }
        bool is_part = amc_tile_is_part(tile);
        if (image.x == 0 || (is_part && !check_part(function, tile, image))) return false;
        sizes[i] = is_part ? amc_v2(tile->part.width, tile->part.height) : image;
    }
    return true;
}

static bool measure_tiles(const char *function, amc_placement *placement) {
    const amc_map *map = placement->map;
    placement->tile_sizes = (amc_vec2 **)calloc(map->tileset_count + 1, sizeof(amc_vec2 *));
    if (!placement->tile_sizes) return amc_addon_refuse(function, "out of memory");
    for (size_t i = 0; i < map->tileset_count; i++) {
        const amc_map_tileset *tileset = map->tilesets[i];
        if (*tileset->image.path || !tileset->described_count) continue;
        amc_vec2 *sizes = placement->tile_sizes[i] =
            calloc(tileset->described_count, sizeof *sizes);
        if (!sizes) return amc_addon_refuse(function, "out of memory");
        if (!measure_collection(function, tileset, sizes)) return false;
    }
    return true;
}

bool amc_check_cell_pixels(const char *function, const amc_placement *placement,
                           amc_map_place place, amc_vec2 size) {
    const double least = 0.01, most = 1e4, unit = placement->pixels_per_unit;
    return (fmin(size.x, size.y) / unit >= least && fmax(size.x, size.y) / unit <= most) ||
           amc_map_refuse(function, place,
                          "%g by %g pixels are %g by %g units at this pixels_per_unit; a cell or a "
                          "repeating image must be from %g to %g",
                          size.x, size.y, size.x / unit, size.y / unit, least, most);
}

bool amc_placement_init(const char *function, amc_placement *placement, const amc_map *map,
                        double pixels_per_unit, amc_vec2 origin) {
    *placement = (amc_placement){map, pixels_per_unit, origin, amc_lattice_of(map)};
    if (amc_check_cell_pixels(function, placement, map->place,
                              placement->lattice.tiling.cell_size) &&
        measure_tiles(function, placement)) {
        return true;
    }
    amc_placement_free(placement);
    return false;
}

void amc_placement_free(amc_placement *placement) {
    for (size_t i = 0; placement->tile_sizes && i < placement->map->tileset_count; i++)
        free(placement->tile_sizes[i]);
    free((void *)placement->tile_sizes);
    *placement = (amc_placement){0};
}

amc_vec2 amc_place_pixel(const amc_placement *placement, amc_vec2 pixel) {
    return amc_v2(placement->origin.x + pixel.x / placement->pixels_per_unit,
                  placement->origin.y - pixel.y / placement->pixels_per_unit);
}

static amc_map_rect stated_cells(const amc_map *map) {
    bool has_size = !map->is_infinite && map->width > 0 && map->height > 0;
    return has_size ? (amc_map_rect){0, 0, map->width, map->height} : (amc_map_rect){0, 0, 1, 1};
}

/* Returns the cells of a finite map, or the box round the chunks of an infinite one. */
static amc_map_rect cells_of_map(const amc_map *map) {
    amc_bounds box = AMC_NO_BOUNDS;
    for (size_t i = 0; map->is_infinite && i < map->layer_count; i++) {
        if (!map->layers[i].chunk_count) continue;
        amc_map_rect cells = map->layers[i].bounds;
        box = amc_bounds_with(box, amc_v2(cells.x, cells.y));
        box = amc_bounds_with(box, amc_v2(cells.x + cells.width, cells.y + cells.height));
    }
    if (box.min.x > box.max.x) return stated_cells(map);
    return (amc_map_rect){(int)box.min.x, (int)box.min.y, (int)(box.max.x - box.min.x),
                          (int)(box.max.y - box.min.y)};
}

amc_bounds amc_place_map(const amc_placement *placement) {
    amc_bounds box = amc_lattice_bounds(placement->lattice, cells_of_map(placement->map));
    return (amc_bounds){amc_place_pixel(placement, amc_v2(box.min.x, box.max.y)),
                        amc_place_pixel(placement, amc_v2(box.max.x, box.min.y))};
}

/* In amc, layers line up when the camera is at the world's origin. In Tiled they do when it is at
 * the map's parallax origin, so a layer is moved by as much as it would have drifted by then. */
amc_vec2 amc_place_layer_pixel(const amc_placement *placement, const amc_map_layer *layer,
                               amc_vec2 pixel) {
    amc_vec2 point = amc_place_pixel(placement, amc_vec2_add(pixel, layer->style.offset));
    amc_vec2 origin = amc_place_pixel(placement, placement->map->parallax_origin);
    amc_vec2 factor = layer->style.parallax;
    return amc_v2(point.x - (1 - factor.x) * origin.x, point.y - (1 - factor.y) * origin.y);
}

amc_layer_place amc_place_layer(const amc_placement *placement, const amc_map_layer *layer) {
    if (layer->kind != AMC_MAP_TILE_LAYER)
        return (amc_layer_place){amc_place_layer_pixel(placement, layer, amc_v2(0, 0))};
    amc_map_rect cells = layer->chunk_count ? layer->bounds : stated_cells(placement->map);
    amc_cell first = {cells.x, cells.y};
    amc_lattice lattice = amc_lattice_from(placement->lattice, first);
    amc_tiling tiling = lattice.tiling;
    tiling.columns = cells.width;
    tiling.rows = cells.height;
    tiling.cell_size.x /= placement->pixels_per_unit;
    tiling.cell_size.y /= placement->pixels_per_unit;
    tiling.hexagon_side /= placement->pixels_per_unit;
    return (amc_layer_place){amc_place_layer_pixel(placement, layer, lattice.origin), tiling,
                             first};
}
