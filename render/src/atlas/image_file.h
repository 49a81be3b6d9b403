/* PNG, JPEG and BMP files. */
#ifndef AMC_ATLAS_IMAGE_FILE_H
#define AMC_ATLAS_IMAGE_FILE_H

#include <SDL_surface.h>

#include <stdbool.h>
#include <stddef.h>

/* Red, green, blue and alpha bytes, not premultiplied. */
typedef struct amc_image {
    const uint8_t *top_left;
    int width, height;
    /* Bytes to the next pixel in each direction, which is how a turned photograph is set upright.
     */
    ptrdiff_t across, down;
    /* Whichever holds the pixels, if they were read from a file. */
    void *decoded;
    SDL_Surface *surface;
} amc_image;

static inline amc_image amc_image_of(const void *pixels, int width, int height) {
    return (amc_image){pixels, width, height, 4, (ptrdiff_t)width * 4};
}

/* False, with the error logged. */
bool amc_image_read(const char *function, const char *path, amc_image *image);
void amc_image_free(amc_image *image);

#endif
