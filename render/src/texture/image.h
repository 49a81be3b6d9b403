/* The pixels of a loaded texture, as a chain of mip levels in the atlas.
 *
 * A texture image never changes what it shows: loading an id again makes a new one. It is a
 * resource, so it keeps its room in the atlas for as long as the game or a snapshot has it. */
#ifndef AMC_TEXTURE_IMAGE_H
#define AMC_TEXTURE_IMAGE_H

#include "texture/sheet.h"

#include <amc/internal/heap.h>

enum { AMC_MIP_LEVELS = 10 };

typedef struct amc_texture_image {
    amc_atlas *atlas;
    /* The first level has the full size, and each other is half of the one before. The smaller
     * levels are made when a sprite is first drawn small enough to need them. */
    amc_sheet levels[AMC_MIP_LEVELS];
} amc_texture_image;

/* Copies the frames of a resolved descriptor into the atlas, and takes over their layout. Returns
 * null when out of memory. amc_free frees the image, though not while a picture is being composed,
 * since that may move other regions. */
amc_texture_image *amc_texture_image_new(amc_heap *heap, amc_atlas *atlas, const amc_image *pixels,
                                         const amc_texture_desc *desc, amc_layout *layout);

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
