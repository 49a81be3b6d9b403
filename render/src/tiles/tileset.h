/* A tile set is the tiles of a descriptor, which any number of layers may share. It is state. Its
 * two arrays never change once they are made, so they are resources. */
#ifndef AMC_TILES_TILESET_H
#define AMC_TILES_TILESET_H

#include "sprite/steps.h"

#include <amc/tile_layer.h>

/* This is an amc_tile that has been checked. */
typedef struct amc_tile_entry {
    /* A side of zero is still that of the cell, since each layer has a tiling of its own. */
    amc_vec2 size, offset;
    /* A still tile has one of the set's steps, and an empty tile has none. */
    uint32_t first_step, step_count;
} amc_tile_entry;

typedef struct amc_tileset {
    /* So many layers have the set. */
    size_t references;
    uint32_t count, step_count;
    /* If no tiles were listed, these two are null, and the frames of `texture` are the tiles. */
    amc_tile_entry *tiles;
    amc_animation_step *steps;
    /* This is the descriptor's texture, which is retained, or null. */
    amc_texture *texture;
    bool animated;
} amc_tileset;

/* Makes a set with one reference from a descriptor's `texture` and `tiles`, or logs an error and
 * returns null. */
amc_tileset *amc_tileset_create(const char *function, const amc_textures *textures,
                                const amc_tile_layer_desc *desc);

/* Takes away one reference, and frees the set with the last. It does nothing with null. */
void amc_tileset_release(amc_tileset *set);

/* Returns which tile a cell's value names, counting from 1, or 0 for none. */
static inline uint32_t amc_tile_number(uint32_t value) {
    return value & ~AMC_TILE_FLAGS;
}

/* A map uses the same few values over and over, so work on a value is kept in a small table. This
 * returns its place there, by Fibonacci hashing. */
enum { AMC_TILE_CACHE_BITS = 8, AMC_TILE_CACHE_SIZE = 1 << AMC_TILE_CACHE_BITS };

static inline size_t amc_tile_cache_slot(uint32_t value) {
    return value * 2654435769u >> (32 - AMC_TILE_CACHE_BITS);
}

/* The two functions below take a value that names a tile of the set. */

/* Returns what the tile shows at a time in seconds. Returns false if it is empty. */
bool amc_tileset_step(const amc_tileset *set, uint32_t value, double time,
                      amc_animation_step *step);

/* Gives where the tile's top left, top right, bottom right and bottom left corners go. They are
 * measured from the middle of the cell, in widths and heights of a cell, with y up. */
void amc_tileset_corners(const amc_tileset *set, uint32_t value, amc_vec2 cell_size,
                         amc_vec2 corners[4]);

#endif
