/* Tile layers: Controls that draw a map of cells at their Controlee's transform. docs/tiles.md is
 * their guide. Call these functions from the main thread.
 *
 * A picture costs what is on the screen, and a large empty region takes next to no memory. */
#ifndef AMC_TILE_LAYER_H
#define AMC_TILE_LAYER_H

#include <amc/animation.h>
#include <amc/tiling.h>

AMC_BEGIN_DECLS

/** A tile layer has at most this many tiles, and they have at most this many keyframes in all. */
#define AMC_MAX_TILES 1048576

/** Any of these flags may be added to a cell's value. They act on its tile in this order. The first
 *  swaps the image's rows with its columns, and the tile's width with its height. The next two
 *  mirror it, left for right and top for bottom. The last two turn it clockwise about its middle,
 *  by so many degrees. */
#define AMC_TILE_FLIP_DIAGONAL 0x20000000u
#define AMC_TILE_FLIP_X 0x80000000u
#define AMC_TILE_FLIP_Y 0x40000000u
#define AMC_TILE_TURN_60 0x08000000u
#define AMC_TILE_TURN_120 0x10000000u
/** This is all of the flags together. */
#define AMC_TILE_FLAGS 0xF8000000u

/** This is a handle to a tile layer. A zeroed one is null. */
typedef struct amc_tile_layer {
    uint64_t id;
} amc_tile_layer;

/** This says how one kind of cell looks. Any field may be left out. */
typedef struct amc_tile {
    /** This is the id of a loaded texture. The default is the layer's. */
    const char *texture;
    /** The tile shows this frame of the texture, counting from 0. */
    int frame;
    /** The tile has this size, in units. A side that is left out is that of the cell. Its bottom
     *  left corner is that of the box round its cell, so a larger tile reaches up and right. */
    amc_vec2 size;
    /** The tile is moved by so many units, with y up, whatever its flags. */
    amc_vec2 offset;
    /** If these are given, the tile shows them in a loop, in place of `frame` and all at its own
     *  size. Their default texture is the tile's. The layer's time starts at 0 and advances when
     *  its Controlee updates. */
    const amc_keyframe *keyframes;
    size_t keyframe_count;
    /** If this is set, the tile shows nothing, and its other fields are ignored. */
    bool empty;
} amc_tile;

/** This describes a tile layer for amc_tile_layer_add. Everything that it points to is copied. */
typedef struct amc_tile_layer_desc {
    amc_tiling tiling;
    /** Each cell has a value here: 0 if it is empty, 1 for the first tile, and so on, plus any
     *  flags. By default all are empty, which is the cheap way to start a large and sparse map. */
    const uint32_t *cells;
    /** This is the id of a loaded texture. Unless `tiles` are given, its frames are the tiles, and
     *  each fills the box round its cell. A tile with no texture at all is a plain rectangle. */
    const char *texture;
    const amc_tile *tiles;
    size_t tile_count;
    /** If this is given in place of `texture` and `tiles`, the layer shares that layer's tiles, at
     *  no cost in time or memory. They last for as long as any layer has them. */
    amc_tile_layer tiles_of;
    /** These three are as in amc_sprite_desc. amc_camera_set_parallax acts on `layer`. */
    amc_color color;
    int layer;
    bool additive;
    /** Cells are drawn in lines from the top of the map down, and each line from left to right, so
     *  that a tall tile covers what is behind it in any orientation. These two reverse that. */
    bool right_to_left, bottom_to_top;
    /** If these are set, an orthogonal map repeats without end, both ways along that axis. Its
     *  tiles may then reach at most 32 cells along it. */
    bool repeat_x, repeat_y;
} amc_tile_layer_desc;

/** Adds a tile layer to a Controlee, which may have any number of them. Fails if a texture or a
 *  frame is not loaded, or a cell names no tile. */
amc_tile_layer amc_tile_layer_add(amc_controlee owner, const amc_tile_layer_desc *desc);

/** Removes a tile layer. */
bool amc_tile_layer_remove(amc_tile_layer layer);

/** Returns the Controlee's first live tile layer. If there is none it returns the null handle, and
 *  logs no error. */
amc_tile_layer amc_tile_layer_of(amc_controlee controlee);

/** Returns the Controlee that the tile layer belongs to. */
amc_controlee amc_tile_layer_owner(amc_tile_layer layer);

/** Returns whether the tile layer is live. A null, removed or stale handle logs no error. */
bool amc_tile_layer_is_alive(amc_tile_layer layer);

/** Returns the layer's tiling, with the defaults filled in. */
amc_tiling amc_tile_layer_tiling(amc_tile_layer layer);

/** Changes a cell, at a cost that does not grow with the map. Fails if there is no such cell or
 *  tile. */
bool amc_tile_layer_set_cell(amc_tile_layer layer, amc_cell cell, uint32_t value);

/** Returns a cell's value, with its flags. A cell outside the tiling is 0, with no error. */
uint32_t amc_tile_layer_cell(amc_tile_layer layer, amc_cell cell);

/** Sets the colour that multiplies the tiles. Zero is a real colour here, and draws nothing. */
bool amc_tile_layer_set_color(amc_tile_layer layer, amc_color color);

AMC_END_DECLS

#endif
