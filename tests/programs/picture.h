/* Reads what --screenshot wrote, and writes images to load. A failure fails the test. */
#ifndef AMC_TESTS_PROGRAMS_PICTURE_H
#define AMC_TESTS_PROGRAMS_PICTURE_H

#include <stdint.h>

/* A patch is the pixels of a picture that have exactly one colour. */
typedef struct patch {
    int count;
    /* This is the mean position of those pixels. */
    double x, y;
} patch;

/* `color` is 0xRRGGBB. */
patch find_patch(const char *path, uint32_t color);

/* Writes a PNG file from three bytes a pixel. */
void save_picture(const char *path, int width, int height, const uint8_t *rgb);

#endif
