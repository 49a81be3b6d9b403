/* Where the parts of a map are in the world. Pictures and collision both go by this, so they cannot
 * disagree. Nothing here needs a renderer or an Application.
 *
 * Tiled has two kinds of pixel, both with y down. *Screen* pixels are those of its picture, and
 * *object* pixels are those that objects are saved in. They differ only on an isometric map.
 * A shape's *own* pixels are object pixels from its position: a rectangle, an ellipse, a capsule or
 * a text fills the box from (0, 0) to its size, and the points of a polygon are as the map has
 * them. A *tile's* pixels are those of its image, from the top left corner. */
#ifndef AMC_LEVEL_PLACEMENT_PLACEMENT_H
#define AMC_LEVEL_PLACEMENT_PLACEMENT_H

#include "placement/lattice.h"

typedef struct amc_placement {
    const amc_map *map;
    double pixels_per_unit;
    /** The screen pixel (0, 0), which is the top left corner of a finite map, is here. */
    amc_vec2 origin;
    amc_lattice lattice;
    /** Each collection has the size of each of its `tiles` here, at its own index. */
    amc_vec2 **tile_sizes;
} amc_placement;

/** Places a map, which must outlast the placement. It reads the sizes of the images of collections,
 *  as Tiled does. If it fails it logs one error, and leaves nothing to free. */
bool amc_placement_init(const char *function, amc_placement *placement, const amc_map *map,
                        double pixels_per_unit, amc_vec2 origin);

/** Frees a placement. A zeroed one is ignored. */
void amc_placement_free(amc_placement *placement);

/** Returns whether a cell of so many pixels is within the limits of amc_tiling, or logs why not. */
bool amc_check_cell_pixels(const char *function, const amc_placement *placement,
                           amc_map_place place, amc_vec2 size);

/** Returns the point of the world at a screen pixel. */
amc_vec2 amc_place_pixel(const amc_placement *placement, amc_vec2 pixel);

/** Does the same for a screen pixel of a layer, which has an offset and parallax. */
amc_vec2 amc_place_layer_pixel(const amc_placement *placement, const amc_map_layer *layer,
                               amc_vec2 pixel);

/** Returns the box round the cells of a map, in the world. It leaves out the offsets of layers. */
amc_bounds amc_place_map(const amc_placement *placement);

typedef struct amc_layer_place {
    /** The layer's Controlee is here in the world, with no angle and no parent. This includes the
     *  offsets of its groups, and what makes its parallax line up at the map's parallax origin. */
    amc_vec2 position;
    /** A tile layer has this tiling, with at least one cell. Any other has a zeroed one. */
    amc_tiling tiling;
    /** The cell (0, 0) of the tiling has this column and row in the map. */
    amc_cell first;
} amc_layer_place;

amc_layer_place amc_place_layer(const amc_placement *placement, const amc_map_layer *layer);

typedef struct amc_object_place {
    /** The object's Controlee is here in the world. That is the middle of the shape or of the
     *  tile's image, except that a polygon or a polyline has the origin that it has in Tiled. */
    amc_vec2 position;
    double angle;
    /** The least box round the shape has this size in units, before it is turned. */
    amc_vec2 size;
    /** This takes the shape's own pixels, or the pixels of a tile object's tile, to the coordinates
     *  of the Controlee. It includes the tile's scale and flips. */
    amc_affine to_local;
} amc_object_place;

amc_object_place amc_place_object(const amc_placement *placement, const amc_map_layer *layer,
                                  const amc_map_object *object);

/** This is the picture of a tile object, in the coordinates of its Controlee. */
typedef struct amc_picture_place {
    /** A side of the size is negative if the picture is mirrored. */
    amc_vec2 middle, size;
} amc_picture_place;

/** Places any tile as a tile object shows it: at the object's position and scale, and with the
 *  object's flags on top of its own, which may only mirror it. */
amc_picture_place amc_place_picture(const amc_placement *placement, const amc_map_object *object,
                                    amc_map_tile_ref tile);

/** Returns whether a tile of a collection is only a part of its image. */
static inline bool amc_tile_is_part(const amc_map_tile *tile) {
    return tile->part.width != 0 && tile->part.height != 0;
}

/** Returns the size of a tile that exists, in its pixels. */
amc_vec2 amc_tile_pixel_size(const amc_placement *placement, amc_map_tile_ref tile);

/** Returns the map from a tile's pixels to units from the middle of the cell that shows it. It
 *  includes the tile's flags, its offset, and the size at which it is drawn. */
amc_affine amc_place_tile(const amc_placement *placement, amc_map_tile_ref tile);

/** Returns the box that a tile fills, before any turn of a hexagon, in units from the bottom left
 *  corner of the box round its cell. */
amc_bounds amc_place_tile_box(const amc_placement *placement, amc_map_tile_ref tile);

/** Returns whether a tile's flags swap its width with its height. */
bool amc_tile_is_transposed(const amc_map *map, amc_map_tile_ref tile);

/** Returns the map from the own pixels of one of a tile's shapes to the pixels of that tile. Follow
 *  it with amc_place_tile, or with the `to_local` of a tile object. */
amc_affine amc_place_tile_shape(const amc_placement *placement, amc_map_tile_ref tile,
                                const amc_map_object *shape);

#endif
