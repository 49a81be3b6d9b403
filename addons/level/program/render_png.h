/* Writes a PNG row by row, so that a large picture need never be in memory as a whole. */
#ifndef AMC_LEVEL_PROGRAM_RENDER_PNG_H
#define AMC_LEVEL_PROGRAM_RENDER_PNG_H

#include <SDL_rwops.h>
#include <stdbool.h>

#define ZLIB_CONST
#include <zlib.h>

typedef struct png_writer {
    SDL_RWops *file;
    z_stream stream;
    bool failed;
} png_writer;

/** Starts a file. Returns false, with the reason in SDL_GetError, if it cannot. */
bool png_begin(png_writer *png, const char *path, int width, int height);

/** Adds a row, whose pixels are red, green, blue and alpha bytes. */
void png_add_row(png_writer *png, const uint8_t *pixels, int width);

/** Closes the file. Returns false, with the reason in SDL_GetError, if any part was not written. */
bool png_end(png_writer *png);

#endif
