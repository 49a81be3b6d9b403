#include "picture.h"

#include "support/check.h"

#include <stb_image.h>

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
