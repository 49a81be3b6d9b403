/* Textures by id. They are state: they hold all that game logic can learn about a texture, while
 * image.h has the pixels. */
#ifndef AMC_TEXTURE_TEXTURE_H
#define AMC_TEXTURE_TEXTURE_H

#include "texture/image.h"

#include <amc/internal/table.h>
#include <amc/texture.h>

typedef struct amc_textures {
    amc_heap *heap;
    amc_table by_id;
} amc_textures;

/* An unloaded texture lasts while it is retained, so that its sprites show the next image that is
 * loaded under its id. */
typedef struct amc_texture {
    amc_textures *owner;
    /* The key of this entry is the texture's id. */
    amc_table_entry *entry;
    /* So many sprites, tile sets and animation steps have retained it. */
    size_t references;
    /* The count is zero while the texture is not loaded. */
    int frame_count;
    /* These are the sizes in pixels of the first frame and of each. The second is null for a grid.
     */
    SDL_Point frame_size, *frame_sizes;
    /* The image is null while the texture is not loaded. */
    amc_texture_image *image;
} amc_texture;

/* Loads `pixels` as a resolved descriptor says, takes over the layout, and frees any image that the
 * id had. When out of memory it returns false and changes nothing. */
bool amc_textures_store(amc_textures *textures, amc_atlas *atlas, const amc_texture_desc *desc,
                        const amc_image *pixels, amc_layout *layout);

/* Frees a texture's image, and the texture too unless it is retained. */
void amc_textures_unload(amc_texture *texture);

void amc_textures_free(amc_textures *textures);

/* Returns the loaded texture with that id, or else null. It logs nothing. */
amc_texture *amc_texture_find(const amc_textures *textures, const char *id);

/* Returns the loaded texture with that id and frame, or logs an error and returns null. */
amc_texture *amc_texture_get(const char *function, const amc_textures *textures, const char *id,
                             int frame);

/* Returns whether the texture has that frame, and logs an error if not. A null texture has only
 * frame 0. */
bool amc_texture_check_frame(const char *function, const amc_texture *texture, int frame);

/* These add and take away one reference. They do nothing with null. */
amc_texture *amc_texture_retain(amc_texture *texture);
void amc_texture_release(amc_texture *texture);

/* Returns the size of a frame in pixels. For a frame that the texture no longer has, it returns
 * that of the first. */
static inline SDL_Point amc_texture_frame_size(const amc_texture *texture, int frame) {
    return texture->frame_sizes && frame < texture->frame_count ? texture->frame_sizes[frame]
                                                                : texture->frame_size;
}

#endif
