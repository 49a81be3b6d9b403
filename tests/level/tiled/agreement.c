#include "agreement.h"

#include "support/check.h"

#include <stdlib.h>

/* clang-tidy is to judge amc's code alone. */
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#define STBI_ONLY_PNG
#include <stb_image.h>

static int premultiplied(const uint8_t *pixel, int channel) {
    return channel == 3 ? pixel[3] : (pixel[channel] * pixel[3] + 127) / 255;
}

static int difference_of(const uint8_t *a, const uint8_t *b) {
    int most = 0;
    for (int channel = 0; channel < 4; channel++) {
        int difference = abs(premultiplied(a, channel) - premultiplied(b, channel));
        if (difference > most) most = difference;
    }
    return most;
}

agreement compare_pictures(const char *path, const char *other_path) {
    int width = 0, height = 0, other_width = 0, other_height = 0, channels = 0;
    uint8_t *pixels = stbi_load(path, &width, &height, &channels, 4);
    uint8_t *other = stbi_load(other_path, &other_width, &other_height, &channels, 4);
    assert_true(pixels && other);
    size_t count = (size_t)width * (size_t)height, agreeing = 0, equal = 0, painted = 0;
    for (size_t i = 0; width == other_width && height == other_height && i < count; i++) {
        int difference = difference_of(&pixels[4 * i], &other[4 * i]);
        agreeing += difference <= TOLERANCE;
        equal += difference == 0;
        painted += pixels[4 * i + 3] != 0;
    }
    stbi_image_free(pixels);
    stbi_image_free(other);
    double percent = (double)count / 100;
    return (agreement){(double)agreeing / percent, (double)equal / percent,
                       (double)painted / percent};
}
