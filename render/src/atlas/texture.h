/* Textures by id. */
#ifndef AMC_ATLAS_TEXTURE_H
#define AMC_ATLAS_TEXTURE_H

#include "atlas/atlas.h"
#include "base/table.h"

typedef struct amc_renderer amc_renderer;

/* It outlives its unloading while sprites hold it, so that they show the next image of its id. */
typedef struct amc_texture {
    amc_table_entry *entry;
    size_t holders;
    /* The frames in a grid, each with its edge repeated one pixel outwards, so that filtering never
     * reaches a neighbour. */
    amc_region region;
    int frame_width, frame_height, columns;
    /* Zero while it is not loaded. */
    int frame_count;
} amc_texture;

/* Null, with the error logged, unless it is loaded and has that frame. */
amc_texture *amc_texture_get(const char *function, const amc_renderer *renderer, const char *id,
                             int frame);
bool amc_texture_check_frame(const char *function, const amc_texture *texture, int frame);

/* Both take null. */
amc_texture *amc_texture_hold(amc_texture *texture);
void amc_texture_drop(amc_renderer *renderer, amc_texture *texture);

static inline amc_uv_box amc_texture_uv(const amc_texture *texture, int frame) {
    int column = frame ? frame % texture->columns : 0, row = frame ? frame / texture->columns : 0;
    return amc_region_uv(&texture->region, 1 + column * (texture->frame_width + 2),
                         1 + row * (texture->frame_height + 2), texture->frame_width,
                         texture->frame_height);
}

#endif
