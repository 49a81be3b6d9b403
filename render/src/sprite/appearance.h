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
    int frame, layer;
    /* `size` is for this frame. The texture's other frames are shown at the same scale. */
    int sized_frame;
    bool round, on_screen, additive;
    amc_color color;
    double flash;
} amc_appearance;

/* Fills in an appearance from a descriptor, or logs an error and returns false. */
bool amc_appearance_of(const char *function, const amc_textures *textures,
                       const amc_sprite_desc *desc, amc_appearance *appearance);

/* Returns the size at which the current frame is shown. */
static inline amc_vec2 amc_appearance_size(const amc_appearance *appearance) {
    if (appearance->frame == appearance->sized_frame || !appearance->texture)
        return appearance->size;
    SDL_Point shown = amc_texture_frame_size(appearance->texture, appearance->frame);
    SDL_Point sized = amc_texture_frame_size(appearance->texture, appearance->sized_frame);
    if (shown.x == sized.x && shown.y == sized.y) return appearance->size;
    return amc_v2(appearance->size.x / sized.x * shown.x, appearance->size.y / sized.y * shown.y);
}

/* Returns a distance from the pivot that none of the sprite exceeds, at that scale and any angle.
 */
static inline double amc_appearance_reach(const amc_appearance *appearance, amc_vec2 scale) {
    amc_vec2 size = amc_appearance_size(appearance);
    return fabs(size.x * scale.x) * (0.5 + fabs(appearance->pivot.x)) +
           fabs(size.y * scale.y) * (0.5 + fabs(appearance->pivot.y));
}

/* Returns the mip level that suits a frame drawn at that size in pixels. Returns null if the
 * texture no longer has that frame, or when out of memory, which it reports to the batch. */
static inline amc_sheet *amc_sheet_to_draw(amc_batch *batch, const amc_texture *texture, int frame,
                                           amc_vec2 size) {
    if (frame >= texture->frame_count) return NULL;
    amc_sheet *sheet =
        amc_texture_image_level(texture->image, batch->atlas, frame, fabs(size.x), fabs(size.y));
    if (!sheet) batch->problem = AMC_OUT_OF_MEMORY;
    return sheet;
}

/* Adds its triangles to the batch, at the batch's depth and with its pivot at that pixel. The angle
 * and the scale are in the view's space. Returns false if none of it is shown. */
bool amc_appearance_draw(amc_batch *batch, const amc_view *view, const amc_appearance *appearance,
                         amc_vec2 pivot, double angle, amc_vec2 scale);

#endif
