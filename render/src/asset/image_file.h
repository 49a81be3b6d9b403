/* Reading PNG, JPEG and BMP files. */
#ifndef AMC_ASSET_IMAGE_FILE_H
#define AMC_ASSET_IMAGE_FILE_H

#include <SDL_surface.h>

#include <stdbool.h>
#include <stddef.h>

/* Each pixel of an image is a red, a green, a blue and an alpha byte, not premultiplied. */
typedef struct amc_image {
    const uint8_t *top_left;
    int width, height;
    /* The next pixel in each direction is this many bytes on. A rotated photograph is set upright
     * by swapping and negating these. */
    ptrdiff_t across, down;
    /* One of these two owns the pixels, if they were read from a file. */
    void *decoded;
    SDL_Surface *surface;
} amc_image;

/* Returns an image that borrows the caller's pixels, whose rows have no gaps between them. */
static inline amc_image amc_image_of(const void *pixels, int width, int height) {
    return (amc_image){pixels, width, height, 4, (ptrdiff_t)width * 4};
}

/* Reads and decodes a file, or logs an error and returns false. */
bool amc_image_read(const char *function, const char *path, amc_image *image);

/* Makes every check that needs no decoding, and gives the image its size. It may have no pixels. */
bool amc_image_measure(const char *function, const char *path, amc_image *image);

void amc_image_free(amc_image *image);

#endif
