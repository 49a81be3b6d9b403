#include "texture/image.h"

void amc_texture_images_init(amc_texture_images *images, amc_atlas *atlas) {
    amc_pool_init(&images->pool, AMC_SCRATCH, sizeof(amc_texture_image));
    images->atlas = atlas;
}

void amc_texture_images_free(amc_texture_images *images) {
    for (uint32_t index = 0; index < images->pool.extent; index++) {
        amc_texture_image *image = amc_pool_at(&images->pool, index);
        for (size_t i = 0; image->id && i < AMC_MIP_LEVELS; i++)
            amc_layout_free(&image->levels[i].layout);
    }
    amc_pool_free(&images->pool);
}

amc_texture_image *amc_texture_image_add(amc_texture_images *images, const amc_image *pixels,
                                         const amc_texture_desc *desc, amc_layout *layout) {
    amc_texture_image *image = amc_pool_take(&images->pool);
    if (!image || amc_sheet_cut(&image->levels[0], images->atlas, pixels, desc, layout))
        return image;
    amc_pool_release(&images->pool, image);
    return NULL;
}

void amc_texture_image_remove(amc_texture_images *images, amc_texture_image *image) {
    for (size_t i = 0; i < AMC_MIP_LEVELS; i++) {
        amc_atlas_release(images->atlas, &image->levels[i].region);
        amc_atlas_release(images->atlas, &image->levels[i].silhouette);
        amc_layout_free(&image->levels[i].layout);
    }
    amc_pool_release(&images->pool, image);
}
