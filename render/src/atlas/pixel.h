/* Pixels as atlas pages and canvases hold them: 0xAARRGGBB, premultiplied, so that filtering never
 * mixes in the colour of what is transparent. */
#ifndef AMC_ATLAS_PIXEL_H
#define AMC_ATLAS_PIXEL_H

#include <amc/painter.h>

#include <SDL_pixels.h>

typedef uint32_t amc_pixel;

#define AMC_PIXEL_FORMAT SDL_PIXELFORMAT_ARGB8888

/* A canvas is a rectangle of pixels in memory that it does not own. `stride` is in pixels. */
typedef struct amc_canvas {
    amc_pixel *pixels;
    int width, height, stride;
} amc_canvas;

static inline amc_pixel *amc_canvas_row(const amc_canvas *canvas, int y) {
    return canvas->pixels + (ptrdiff_t)y * canvas->stride;
}

/* Returns a × b / 255, rounded. */
static inline uint8_t amc_byte_product(uint32_t a, uint32_t b) {
    uint32_t product = a * b + 128;
    return (uint8_t)((product + (product >> 8)) >> 8);
}

static inline SDL_Color amc_premultiply(amc_color color) {
    uint8_t alpha = color & 255;
    if (alpha == 255)
        return (SDL_Color){(uint8_t)(color >> 24), (uint8_t)(color >> 16), (uint8_t)(color >> 8),
                           255};
    return (SDL_Color){amc_byte_product(color >> 24, alpha),
                       amc_byte_product(color >> 16 & 255, alpha),
                       amc_byte_product(color >> 8 & 255, alpha), alpha};
}

static inline amc_pixel amc_pixel_of(SDL_Color color) {
    return (uint32_t)color.a << 24 | (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
}

/* Returns white that covers that fraction of a pixel. The fraction is clamped to between 0 and
 * 1. */
static inline amc_pixel amc_white_pixel(double coverage) {
    return (uint32_t)(fmin(fmax(coverage, 0), 1) * 255 + 0.5) * 0x01010101u;
}

#endif
