/* The placement of what layers hold: tiles and objects. The sums are in pixels with y down, and are
 * turned into units at the end. */
#include "placement/placement.h"

/* A tile that is drawn into a box has this scale, and its middle is this far from the box's. */
typedef struct fitting {
    amc_vec2 scale, offset;
} fitting;

static amc_vec2 times(amc_vec2 a, amc_vec2 b) {
    return amc_v2(a.x * b.x, a.y * b.y);
}

static amc_vec2 half_of(amc_vec2 size) {
    return amc_vec2_scale(size, 0.5);
}

static amc_affine in_units(const amc_placement *placement, amc_affine in_pixels) {
    double unit = placement->pixels_per_unit;
    return (amc_affine){{in_pixels.x.x / unit, -in_pixels.x.y / unit},
                        {in_pixels.y.x / unit, -in_pixels.y.y / unit},
                        {in_pixels.origin.x / unit, -in_pixels.origin.y / unit}};
}

amc_vec2 amc_tile_pixel_size(const amc_placement *placement, amc_map_tile_ref tile) {
    const amc_map_tileset *tileset = tile.tileset;
    const amc_vec2 *sizes = placement->tile_sizes[tileset->index];
    return sizes ? sizes[amc_map_find_tile(tileset, tile.id) - tileset->tiles]
                 : amc_v2(tileset->tile_width, tileset->tile_height);
}

bool amc_tile_is_transposed(const amc_map *map, amc_map_tile_ref tile) {
    return tile.flags & AMC_MAP_FLIP_DIAGONAL && map->orientation != AMC_MAP_HEXAGONAL;
}

static double degrees_of_hexagon(const amc_map *map, amc_map_tile_ref tile) {
    if (map->orientation != AMC_MAP_HEXAGONAL) return 0;
    return (tile.flags & AMC_MAP_FLIP_DIAGONAL ? 60 : 0) +
           (tile.flags & AMC_MAP_TURN_120 ? 120 : 0);
}

static amc_vec2 mirrors_of(amc_map_tile_ref tile) {
    return amc_v2(tile.flags & AMC_MAP_FLIP_X ? -1 : 1, tile.flags & AMC_MAP_FLIP_Y ? -1 : 1);
}

/* A tile that is transposed keeps the bottom left corner of its box. */
static fitting fit_tile(const amc_placement *placement, amc_map_tile_ref tile, amc_vec2 box) {
    amc_vec2 pixels = amc_tile_pixel_size(placement, tile);
    amc_vec2 scale = {box.x / pixels.x, box.y / pixels.y};
    if (tile.tileset->preserves_aspect) scale.x = scale.y = fmin(scale.x, scale.y);
    double shift = amc_tile_is_transposed(placement->map, tile) ? (box.y - box.x) / 2 : 0;
    return (fitting){scale, amc_vec2_add(times(tile.tileset->offset, scale), amc_v2(shift, shift))};
}

/* Fits a tile to a cell. The offset is then from the middle of the cell. */
static fitting fit_tile_to_cell(const amc_placement *placement, amc_map_tile_ref tile) {
    const amc_map *map = placement->map;
    amc_vec2 box = tile.tileset->is_drawn_at_grid_size ? amc_v2(map->tile_width, map->tile_height)
                                                       : amc_tile_pixel_size(placement, tile);
    fitting fit = fit_tile(placement, tile, box);
    amc_vec2 middle = amc_vec2_add(placement->lattice.anchor, amc_v2(box.x / 2, -box.y / 2));
    fit.offset = amc_vec2_add(fit.offset, middle);
    return fit;
}

amc_bounds amc_place_tile_box(const amc_placement *placement, amc_map_tile_ref tile) {
    fitting fit = fit_tile_to_cell(placement, tile);
    amc_vec2 half = half_of(times(amc_tile_pixel_size(placement, tile), fit.scale));
    if (amc_tile_is_transposed(placement->map, tile)) half = amc_v2(half.y, half.x);
    amc_vec2 middle = amc_vec2_add(half_of(placement->lattice.tiling.cell_size),
                                   times(fit.offset, amc_v2(1, -1)));
    double unit = placement->pixels_per_unit;
    return (amc_bounds){{(middle.x - half.x) / unit, (middle.y - half.y) / unit},
                        {(middle.x + half.x) / unit, (middle.y + half.y) / unit}};
}

/* A tile is mirrored along its own axes, and then turned clockwise. A transposition is a quarter
 * turn of a mirrored tile. */
typedef struct tile_pose {
    amc_affine mirrored;
    double degrees;
} tile_pose;

static tile_pose pose_of(const amc_placement *placement, amc_map_tile_ref tile, amc_vec2 scale) {
    amc_vec2 mirrors = mirrors_of(tile);
    double degrees = degrees_of_hexagon(placement->map, tile);
    if (amc_tile_is_transposed(placement->map, tile)) {
        mirrors = amc_v2(mirrors.y, -mirrors.x);
        degrees = 90;
    }
    amc_affine scaling = amc_affine_scaling(scale.x * mirrors.x, scale.y * mirrors.y);
    return (tile_pose){amc_affine_about(scaling, half_of(amc_tile_pixel_size(placement, tile))),
                       degrees};
}

amc_affine amc_place_tile(const amc_placement *placement, amc_map_tile_ref tile) {
    fitting fit = fit_tile_to_cell(placement, tile);
    tile_pose pose = pose_of(placement, tile, fit.scale);
    amc_affine turned = amc_affine_then(pose.mirrored, amc_affine_turn(pose.degrees));
    return in_units(placement, amc_affine_moved(turned, fit.offset));
}

amc_affine amc_place_tile_shape(const amc_placement *placement, amc_map_tile_ref tile,
                                const amc_map_object *shape) {
    const amc_map_tileset *tileset = tile.tileset;
    amc_affine projection = amc_affine_scaling(1, 1);
    if (tileset->has_isometric_grid && tileset->grid_height > 0) {
        projection = amc_isometric_projection(tileset->grid_width, tileset->grid_height, 1);
        projection.origin.y = amc_tile_pixel_size(placement, tile).y - tileset->grid_height;
    }
    amc_affine turned = amc_affine_then(amc_affine_about(projection, amc_v2(0, 0)),
                                        amc_affine_turn(shape->rotation));
    return amc_affine_moved(turned, amc_affine_point(projection, shape->position));
}

/* An object is laid out about its middle, which is so far from its position before its rotation.
 * It is turned by `degrees` more than that rotation. */
typedef struct layout {
    amc_affine about_middle;
    amc_vec2 middle, size;
    double degrees;
} layout;

/* Returns the point of a tile object that is at its position, in fractions of its size. */
static amc_vec2 alignment_of(const amc_map *map, const amc_map_tileset *tileset) {
    if (tileset->object_alignment == AMC_MAP_UNSPECIFIED)
        return amc_v2(map->orientation == AMC_MAP_ISOMETRIC ? 0.5 : 0, 1);
    int index = (int)tileset->object_alignment - AMC_MAP_TOP_LEFT;
    int column = index % 3, row = index / 3;
    return amc_v2(column / 2.0, row / 2.0);
}

static amc_vec2 box_of(const amc_placement *placement, const amc_map_object *object) {
    amc_vec2 pixels = amc_tile_pixel_size(placement, object->tile);
    return amc_v2(object->size.x != 0 ? object->size.x : pixels.x,
                  object->size.y != 0 ? object->size.y : pixels.y);
}

static layout lay_out_tile(const amc_placement *placement, amc_map_tile_ref tile, amc_vec2 box) {
    fitting fit = fit_tile(placement, tile, box);
    tile_pose pose = pose_of(placement, tile, fit.scale);
    amc_vec2 alignment = alignment_of(placement->map, tile.tileset);
    amc_vec2 middle = times(box, amc_vec2_sub(amc_v2(0.5, 0.5), alignment));
    return (layout){pose.mirrored, amc_vec2_add(middle, fit.offset),
                    times(amc_tile_pixel_size(placement, tile), fit.scale), pose.degrees};
}

amc_picture_place amc_place_picture(const amc_placement *placement, const amc_map_object *object,
                                    amc_map_tile_ref tile) {
    amc_vec2 box = box_of(placement, object), pixels = amc_tile_pixel_size(placement, tile);
    amc_vec2 own_pixels = amc_tile_pixel_size(placement, object->tile);
    amc_vec2 growth = {pixels.x / own_pixels.x, pixels.y / own_pixels.y};
    tile.flags ^= object->tile.flags;
    layout own = lay_out_tile(placement, object->tile, box);
    layout laid = lay_out_tile(placement, tile, times(box, growth));
    amc_affine to_local = in_units(placement, laid.about_middle);
    return (amc_picture_place){amc_affine_vector(in_units(placement, amc_affine_turn(-own.degrees)),
                                                 amc_vec2_sub(laid.middle, own.middle)),
                               {pixels.x * to_local.x.x, -pixels.y * to_local.y.y}};
}

static layout lay_out_points(amc_affine projection, const amc_map_object *object) {
    amc_bounds box = AMC_NO_BOUNDS;
    for (size_t i = 0; i < object->point_count; i++)
        box = amc_bounds_with(box, amc_affine_vector(projection, object->points[i]));
    return (layout){amc_affine_about(projection, amc_v2(0, 0)),
                    .size = object->point_count ? amc_vec2_sub(box.max, box.min) : amc_v2(0, 0)};
}

static layout lay_out_box(amc_affine projection, amc_vec2 size) {
    amc_vec2 x = amc_vec2_scale(projection.x, size.x), y = amc_vec2_scale(projection.y, size.y);
    return (layout){amc_affine_about(projection, half_of(size)), half_of(amc_vec2_add(x, y)),
                    amc_v2(fabs(x.x) + fabs(y.x), fabs(x.y) + fabs(y.y))};
}

/* Tiles and texts stand upright on an isometric map, and the other shapes lie on its ground. */
static layout lay_out(const amc_placement *placement, const amc_map_object *object) {
    amc_affine projection = placement->lattice.projection;
    switch (object->shape) {
    case AMC_MAP_TILE:
        return lay_out_tile(placement, object->tile, box_of(placement, object));
    case AMC_MAP_TEXT:
        return lay_out_box(amc_affine_scaling(1, 1), object->size);
    case AMC_MAP_POINT:
        return lay_out_box(projection, amc_v2(0, 0));
    case AMC_MAP_POLYGON:
    case AMC_MAP_POLYLINE:
        return lay_out_points(projection, object);
    default:
        return lay_out_box(projection, object->size);
    }
}

amc_object_place amc_place_object(const amc_placement *placement, const amc_map_layer *layer,
                                  const amc_map_object *object) {
    layout laid = lay_out(placement, object);
    amc_vec2 pixel =
        amc_vec2_add(amc_affine_point(placement->lattice.projection, object->position),
                     amc_affine_vector(amc_affine_turn(object->rotation), laid.middle));
    double unit = placement->pixels_per_unit;
    return (amc_object_place){.position = amc_place_layer_pixel(placement, layer, pixel),
                              .angle = (0 - object->rotation - laid.degrees) * (AMC_PI / 180),
                              .size = {fabs(laid.size.x) / unit, fabs(laid.size.y) / unit},
                              .to_local = in_units(placement, laid.about_middle)};
}
