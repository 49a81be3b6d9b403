/* Textures, known by a string id and packed into shared atlas pages as they load. */
#ifndef AMC_TEXTURE_H
#define AMC_TEXTURE_H

#include <amc/geometry.h>

AMC_BEGIN_DECLS

/** Pixels on each side of an image, and columns or rows in a sheet. */
#define AMC_MAX_TEXTURE_SIZE 8192
#define AMC_MAX_SHEET_SIDE 1024

typedef struct amc_texture_desc {
    /** Copied. Default: `path`. */
    const char *id;
    /** A PNG, JPEG or BMP file, whatever its extension. */
    const char *path;
    /** In place of a file: red, green, blue and alpha bytes, not premultiplied, from the top row
     *  down. Copied. */
    const void *pixels;
    int width, height;
    /** Cuts it into a sheet of equal frames, numbered from 0 in reading order. Default 1 by 1. */
    int columns, rows;
    /** Hard-edged pixels when it is scaled. Default: smooth, both larger and smaller. */
    bool nearest;
} amc_texture_desc;

/** Replaces any texture of that id, in the sprites that show it too. A missing, cut or oversized
 *  file is refused before its pixels are allocated. */
bool amc_texture_load(const amc_texture_desc *desc);

/** Sprites that show it draw nothing until the id is loaded again. */
bool amc_texture_unload(const char *id);

/** False, without an error, if no texture has that id. */
bool amc_texture_is_loaded(const char *id);

/** Of one frame, in pixels. */
amc_vec2 amc_texture_size(const char *id);
int amc_texture_frame_count(const char *id);

AMC_END_DECLS

#endif
