/* A map of Tiled's, as plain data with everything resolved. read/read.h makes one.
 *
 * The units are Tiled's own: pixels with y down, and degrees clockwise. Every number is finite and
 * at most 1e9 in size, but for the values of properties. Texts are UTF-8, and are empty instead of
 * null. Paths open from the working directory. A map never changes, and owns all that it points to.
 */
#ifndef AMC_LEVEL_MAP_MAP_H
#define AMC_LEVEL_MAP_MAP_H

#include "map/place.h"
#include "map/properties.h"

#include <amc/geometry.h>

/* A global tile id, or gid, has four flags in its top bits. Without them, 0 is an empty cell. On a
 * hexagonal map, the diagonal flag turns a tile by 60 degrees instead. */
#define AMC_MAP_FLIP_X 0x80000000u
#define AMC_MAP_FLIP_Y 0x40000000u
#define AMC_MAP_FLIP_DIAGONAL 0x20000000u
#define AMC_MAP_TURN_120 0x10000000u
#define AMC_MAP_FLAGS 0xF0000000u

typedef struct amc_map_rect {
    int x, y, width, height;
} amc_map_rect;

typedef struct amc_map_image {
    /** The path is empty if there is no image. Nobody has checked that the file exists. */
    const char *path;
    /** This is the size that the file states, or 0. Tiled goes by the size of the image itself. */
    int width, height;
    /** Pixels of this colour are transparent. It is opaque if there is one, and 0 if not. */
    amc_color transparent;
    amc_map_place place;
} amc_map_image;

typedef struct amc_map_object amc_map_object;

typedef struct amc_map_frame {
    /** This is the id of a tile of the same tileset, which exists. */
    uint32_t tile;
    /** This may be 0. */
    int milliseconds;
} amc_map_frame;

/** This is what a tileset says about one of its tiles. A plain tile of a sheet has none. */
typedef struct amc_map_tile {
    uint32_t id;
    const char *class_name;
    amc_map_properties properties;
    /** Each tile of a collection has an image of its own. */
    amc_map_image image;
    /** The tile is this part of its own image. A width or height of 0 means the whole image. */
    amc_map_rect part;
    const amc_map_frame *frames;
    size_t frame_count;
    /** These are the collision shapes, measured from the top left corner of the tile's image. */
    const amc_map_object *shapes;
    size_t shape_count;
    amc_map_place place;
} amc_map_tile;

/** This is the point of a tile object that is at its position. From AMC_MAP_TOP_LEFT on, they go
 *  row by row. Unspecified means the bottom on an isometric map, and otherwise the bottom left. */
typedef enum amc_map_alignment {
    AMC_MAP_UNSPECIFIED,
    AMC_MAP_TOP_LEFT,
    AMC_MAP_TOP,
    AMC_MAP_TOP_RIGHT,
    AMC_MAP_LEFT,
    AMC_MAP_CENTER,
    AMC_MAP_RIGHT,
    AMC_MAP_BOTTOM_LEFT,
    AMC_MAP_BOTTOM,
    AMC_MAP_BOTTOM_RIGHT
} amc_map_alignment;

/** A tileset is a sheet, which is one image cut into tiles, or a collection of images. */
typedef struct amc_map_tileset {
    /** This is its position among the tilesets of the map. */
    size_t index;
    const char *name, *class_name;
    amc_map_properties properties;
    /** A collection has no path here. */
    amc_map_image image;
    /** The tiles of a sheet are at least 1 by 1. Margin and spacing are not negative. */
    int tile_width, tile_height, margin, spacing;
    /** A sheet has so many columns and tiles. An old file may not tell, and they are then 0. */
    int columns;
    uint32_t tile_count;
    /** Every tile that a cell, an object or a frame shows has an id below this. Whoever loads the
     *  image of a sheet checks that it holds so many. */
    uint32_t used_count;
    /** Tiles are drawn so far from where they would be. */
    amc_vec2 offset;
    amc_map_alignment object_alignment;
    /** This is tilerendersize="grid": a tile layer draws the tiles at the size of its cells. */
    bool is_drawn_at_grid_size;
    /** This is fillmode="preserve-aspect-fit". */
    bool preserves_aspect;
    /** If the tileset's own grid is isometric, its tiles' shapes were drawn on a grid of this size.
     *  The size is that of a tile unless the file gives one. */
    bool has_isometric_grid;
    int grid_width, grid_height;
    /** These are sorted by id. */
    const amc_map_tile *tiles;
    size_t described_count;
    amc_map_place place;
} amc_map_tileset;

/** This is a tile as a cell or an object shows it. The tileset is null if there is no tile. */
typedef struct amc_map_tile_ref {
    const amc_map_tileset *tileset;
    uint32_t id;
    /** These are among AMC_MAP_FLAGS. */
    uint32_t flags;
} amc_map_tile_ref;

typedef enum amc_map_shape {
    AMC_MAP_RECTANGLE,
    AMC_MAP_ELLIPSE,
    AMC_MAP_CAPSULE,
    AMC_MAP_POINT,
    AMC_MAP_POLYGON,
    AMC_MAP_POLYLINE,
    AMC_MAP_TEXT,
    AMC_MAP_TILE
} amc_map_shape;

/** This aligns text. The start is the left or the top. Only a horizontal alignment justifies. */
typedef enum amc_map_text_alignment {
    AMC_MAP_TEXT_START,
    AMC_MAP_TEXT_CENTER,
    AMC_MAP_TEXT_END,
    AMC_MAP_TEXT_JUSTIFY
} amc_map_text_alignment;

typedef struct amc_map_text {
    const char *text, *font_family;
    int pixel_size;
    amc_color color;
    bool wraps, is_bold, is_italic, is_underlined, is_struck_out, has_kerning;
    amc_map_text_alignment horizontal, vertical;
} amc_map_text;

/** An object already has what it inherits from its template and its tile. */
struct amc_map_object {
    /** An old file has no ids. Its objects are then numbered in order, as Tiled numbers them. */
    int id;
    const char *name, *class_name;
    amc_map_properties properties;
    amc_map_shape shape;
    /** A tile object that states no size has that of its tile. A side stays 0 only if the tile has
     *  an image of its own, whose size the file does not state either. */
    amc_vec2 position, size;
    double rotation, opacity;
    bool is_visible;
    /** Only AMC_MAP_TILE has a tile. */
    amc_map_tile_ref tile;
    /** A polygon or polyline has any number of points, even none, measured from the position. */
    const amc_vec2 *points;
    size_t point_count;
    /** This is null unless the shape is AMC_MAP_TEXT. */
    const amc_map_text *text;
    amc_map_place place;
};

/** This is a block of cells. Its gids go row by row, and each is 0 or names a tile that exists. */
typedef struct amc_map_chunk {
    /** This is in cells, and is not empty. On an infinite map, x and y may be negative. */
    amc_map_rect area;
    const uint32_t *gids;
} amc_map_chunk;

typedef enum amc_map_layer_kind {
    AMC_MAP_TILE_LAYER,
    AMC_MAP_OBJECT_LAYER,
    AMC_MAP_IMAGE_LAYER,
    AMC_MAP_GROUP
} amc_map_layer_kind;

typedef enum amc_map_blend {
    AMC_MAP_NORMAL,
    AMC_MAP_ADD,
    AMC_MAP_MULTIPLY,
    AMC_MAP_SCREEN,
    AMC_MAP_OVERLAY,
    AMC_MAP_DARKEN,
    AMC_MAP_LIGHTEN,
    AMC_MAP_COLOR_DODGE,
    AMC_MAP_COLOR_BURN,
    AMC_MAP_HARD_LIGHT,
    AMC_MAP_SOFT_LIGHT,
    AMC_MAP_DIFFERENCE,
    AMC_MAP_EXCLUSION
} amc_map_blend;

/** This is what a group hands down to its layers. Offsets add up, and the rest multiply. */
typedef struct amc_map_style {
    amc_vec2 offset, parallax;
    double opacity;
    /** The tint is opaque white if there is none. */
    amc_color tint;
    bool is_visible;
} amc_map_style;

typedef struct amc_map_layer {
    amc_map_layer_kind kind;
    /** An old file has no ids, and they are then 0. */
    int id;
    const char *name, *class_name;
    /** These are the layer's own. Tiled does not hand down those of a group. */
    amc_map_properties properties;
    /** This is the group that holds the layer, or null. */
    const struct amc_map_layer *parent;
    /** The style includes that of every group round the layer, and the own style does not. */
    amc_map_style style, own_style;
    amc_map_blend blend;
    amc_map_place place;

    /** A tile layer has a chunk for each block of data in the file, so perhaps none. They are in
     *  the order of the file, and do not overlap in any file that Tiled wrote. The later one wins.
     */
    const amc_map_chunk *chunks;
    size_t chunk_count;
    /** This is the box round the chunks, in cells. It is within the limits of amc/tiling.h. */
    amc_map_rect bounds;

    /** An object layer has these, in the order of the file. */
    const amc_map_object *objects;
    size_t object_count;
    /** This is draworder="topdown": the objects are drawn in the order of their y. */
    bool is_drawn_top_down;
    /** Tiled outlines the objects in this colour. It is 0 if the file gives none. */
    amc_color color;

    /** An image layer has these. It may have no image. */
    amc_map_image image;
    bool repeats_x, repeats_y;
} amc_map_layer;

typedef enum amc_map_orientation {
    AMC_MAP_ORTHOGONAL,
    AMC_MAP_ISOMETRIC,
    AMC_MAP_STAGGERED,
    AMC_MAP_HEXAGONAL
} amc_map_orientation;

typedef enum amc_map_render_order {
    AMC_MAP_RIGHT_DOWN,
    AMC_MAP_RIGHT_UP,
    AMC_MAP_LEFT_DOWN,
    AMC_MAP_LEFT_UP
} amc_map_render_order;

/** The gids from `first_gid` up to that of the next range are the tiles of this tileset. */
typedef struct amc_map_gid_range {
    uint32_t first_gid;
    const amc_map_tileset *tileset;
} amc_map_gid_range;

typedef struct amc_map {
    const char *class_name;
    amc_map_properties properties;
    amc_map_orientation orientation;
    amc_map_render_order render_order;
    /** The size is in cells. The layers of an infinite map are not bound by it. */
    int width, height;
    bool is_infinite;
    /** A cell is at least 1 by 1. */
    int tile_width, tile_height;
    /** This is 0 unless the map is hexagonal. */
    int hexagon_side;
    /** These are staggeraxis="x" and staggerindex="even", on a staggered or hexagonal map. */
    bool staggers_x, staggers_even;
    amc_vec2 parallax_origin;
    /** The colour is 0 if there is none. */
    amc_color background;

    /** This has each tileset once, and also those that only a template names. */
    const amc_map_tileset *const *tilesets;
    size_t tileset_count;
    /** These are sorted by first_gid. */
    const amc_map_gid_range *ranges;
    size_t range_count;
    /** This has every layer in the order of drawing, with each group just before its layers. */
    const amc_map_layer *layers;
    size_t layer_count;
    /** This has the objects of all the layers, sorted by their ids. If several share an id,
     *  as in a map that was merged by hand, the first in the file comes first. */
    const amc_map_object *const *objects_by_id;
    size_t identified_count;
    /** These are the paths of the files that were read: the map, its tilesets and its templates. */
    const char *const *files;
    size_t file_count;
    amc_map_place place;
    struct amc_arena *arena;
} amc_map;

/** Frees a map and all that it points to. Null is ignored. */
void amc_map_free(amc_map *map);

/* Each of these takes logarithmic time. */

/** Returns the tile that the gid of a cell names. Any other gid may give a tile that does not
 *  exist. */
amc_map_tile_ref amc_map_resolve_gid(const amc_map *map, uint32_t gid);

/** Does the same with any sorted ranges, such as those of a template. */
amc_map_tile_ref amc_map_search_ranges(const amc_map_gid_range *ranges, size_t count, uint32_t gid);

/** Returns what a tileset says about a tile, or null if it says nothing or is null itself. */
const amc_map_tile *amc_map_find_tile(const amc_map_tileset *tileset, uint32_t id);

/** Returns whether a tileset has a tile. A sheet that does not tell its size has every tile. */
bool amc_map_has_tile(const amc_map_tileset *tileset, uint32_t id);

/** Returns how many tiles fit along a side of a sheet. Tiled needs no margin after the last. */
int amc_map_tiles_along(const amc_map_tileset *sheet, int image_side, int tile_side);

/** Returns the first object of the layers that has this id, or null. */
const amc_map_object *amc_map_find_object(const amc_map *map, int id);

#endif
