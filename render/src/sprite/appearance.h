/* A sprite's appearance, and the triangles that show it. */
#ifndef AMC_SPRITE_APPEARANCE_H
#define AMC_SPRITE_APPEARANCE_H

#include "batch/batch.h"
#include "batch/view.h"
#include "texture/texture.h"

#include <amc/sprite.h>

/* This is an amc_sprite_desc that has been checked, and has its defaults filled in. */
typedef struct amc_appearance {
    /* The texture is null for a plain sprite. A sprite retains it. */
    amc_texture *texture;
    amc_vec2 size, pivot;
    amc_color color;
    int frame, layer;
    bool round, on_screen;
} amc_appearance;

/* Fills in an appearance from a descriptor, or logs an error and returns false. */
bool amc_appearance_of(const char *function, const amc_textures *textures,
                       const amc_sprite_desc *desc, amc_appearance *appearance);

/* Adds its triangles to the batch, at the batch's depth. Returns false if none of it is shown. */
bool amc_appearance_draw(amc_batch *batch, const amc_view *view, const amc_appearance *appearance,
                         const amc_transform *transform);

#endif
