#include "texture/image.h"

/* A closing renderer frees the atlas first, so that no region is moved for nothing. */
static void release(void *block) {
    amc_texture_image *image = block;
    for (size_t i = 0; i < AMC_MIP_LEVELS; i++) {
        if (!amc_atlas_is_empty(image->atlas)) {
            amc_atlas_release(image->atlas, &image->levels[i].region);
            amc_atlas_release(image->atlas, &image->levels[i].silhouette);
        }
        amc_layout_free(&image->levels[i].layout);
    }
}

amc_texture_image *amc_texture_image_new(amc_heap *heap, amc_atlas *atlas, const amc_image *pixels,
                                         const amc_texture_desc *desc, amc_layout *layout) {
    amc_texture_image *image = amc_allocate_resource(heap, sizeof *image, release);
    if (!image) return NULL;
    image->atlas = atlas;
    if (amc_sheet_cut(&image->levels[0], atlas, pixels, desc, layout)) return image;
    amc_free(image);
    return NULL;
}
