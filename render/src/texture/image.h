/* The pixels of a loaded texture, as a chain of mip levels in the atlas. They are scratch memory.
 *
 * A texture image never changes what it shows: loading an id again makes a new one. Images are
 * items of a pool, so their addresses stay valid and their ids go stale. That lets the textures,
 * which are state, refer to them. */
#ifndef AMC_TEXTURE_IMAGE_H
#define AMC_TEXTURE_IMAGE_H

#include "texture/sheet.h"

#include <amc/internal/pool.h>

enum { AMC_MIP_LEVELS = 10 };

typedef struct amc_texture_image {
    uint64_t id;
    /* The first level has the full size, and each other is half of the one before. The smaller
     * levels are made when a sprite is first drawn small enough to need them. */
    amc_sheet levels[AMC_MIP_LEVELS];
} amc_texture_image;

typedef struct amc_texture_images {
    amc_pool pool;
    amc_atlas *atlas;
} amc_texture_images;

void amc_texture_images_init(amc_texture_images *images, amc_atlas *atlas);

/* Frees every image. Their regions are left to the atlas, which must be freed too. */
void amc_texture_images_free(amc_texture_images *images);

/* Copies the frames of a resolved descriptor into the atlas, and takes over their layout. Returns
 * null when out of memory. */
amc_texture_image *amc_texture_image_add(amc_texture_images *images, const amc_image *pixels,
                                         const amc_texture_desc *desc, amc_layout *layout);

/* Frees an image and its regions. It must not be called while a picture is being composed. */
void amc_texture_image_remove(amc_texture_images *images, amc_texture_image *image);

/* Returns the level that suits a frame drawn at that size in pixels, or null when out of memory.
 * Filtering reads two texels each way, so a level more than twice as fine would alias. */
static inline amc_sheet *amc_texture_image_level(amc_texture_image *image, amc_atlas *atlas,
                                                 int frame, double width, double height) {
    amc_sheet *sheet = image->levels;
    if (sheet->region.page->nearest) return sheet;
    while (sheet->layout.frames[frame].w > 2 * width &&
           sheet->layout.frames[frame].h > 2 * height &&
           sheet + 1 < image->levels + AMC_MIP_LEVELS) {
        sheet++;
        if (!sheet->region.page && !amc_sheet_halve(sheet, atlas, sheet - 1)) return NULL;
    }
    return sheet;
}

#endif
