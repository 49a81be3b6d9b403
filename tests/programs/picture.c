#include "picture.h"

#include "support/check.h"

/* Some distributions package stb without a library. clang-tidy is to judge amc's code alone. */
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#define STBI_ONLY_PNG
#include <stb_image.h>
#include <stb_image_write.h>

void save_picture(const char *path, int width, int height, const uint8_t *rgb) {
    assert_true(stbi_write_png(path, width, height, 3, rgb, 0));
}

patch find_patch(const char *path, uint32_t color) {
    int width, height, channels;
    uint8_t *pixels = stbi_load(path, &width, &height, &channels, 3), *pixel = pixels;
    assert_non_null(pixels);
    patch sum = {0};
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++, pixel += 3) {
            if ((uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]) == color)
                sum = (patch){sum.count + 1, sum.x + x + 0.5, sum.y + y + 0.5};
        }
    }
    stbi_image_free(pixels);
    return sum.count ? (patch){sum.count, sum.x / sum.count, sum.y / sum.count} : sum;
}
