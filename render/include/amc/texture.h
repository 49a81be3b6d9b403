/* Textures, which are known by a string id and packed into shared atlas pages as they load. Call
 * these functions from the main thread. */
#ifndef AMC_TEXTURE_H
#define AMC_TEXTURE_H

#include <amc/geometry.h>
#include <amc/painter.h>

AMC_BEGIN_DECLS

/** An image has at most this many pixels on a side. */
#define AMC_MAX_TEXTURE_SIZE 8192

/** An image can be cut into at most this many columns, and this many rows. */
#define AMC_MAX_SHEET_SIDE 1024

/** A descriptor lists at most this many `frames`. */
#define AMC_MAX_LISTED_FRAMES 65536

/** This is a part of an image, in pixels from its top left corner. */
typedef struct amc_image_rect {
    int x, y, width, height;
} amc_image_rect;

/** This describes a texture for amc_texture_load. Give exactly one of `path` and `pixels`. */
typedef struct amc_texture_desc {
    /** Sprites name the texture by this id, which is copied. The default is `path`. */
    const char *id;
    /** The image is read from this PNG, JPEG or BMP file, whatever its extension. */
    const char *path;
    /** The image is copied from these bytes. Each pixel is red, green, blue and alpha, not
     *  premultiplied, and the rows run from the top down. */
    const void *pixels;
    /** `pixels` has this many columns and rows of pixels. A file gives its own size. */
    int width, height;
    /** The image is cut into a grid of equal frames, which are numbered from 0 in reading order.
     *  The default is 1 by 1. */
    int columns, rows;
    /** If this is set, the pixels keep hard edges when the texture is scaled. By default it is
     *  filtered smoothly, both larger and smaller. */
    bool nearest;
    /** The grid has `margin` pixels all round it, and `spacing` pixels between its frames. */
    int margin, spacing;
    /** If these are given, the grid's frames have this size in pixels. `columns` and `rows` then
     *  default to as many as fit, and what is left at the right and the bottom is ignored. */
    int frame_width, frame_height;
    /** If these are given in place of a grid, they are the frames, numbered from 0. They may differ
     *  in size and overlap. They are copied. */
    const amc_image_rect *frames;
    size_t frame_count;
    /** Pixels of exactly this colour, alpha included, become transparent. By default none do. */
    amc_color color_key;
} amc_texture_desc;

/** Loads a texture, in place of any with that id, and the sprites that show that id change with it.
 *  Fails if the frames do not fit the image, or it is too large for the graphics card. A
 *  missing, truncated or oversized file is refused before its pixels are allocated. */
bool amc_texture_load(const amc_texture_desc *desc);

/** Frees a texture's image. Sprites that show it draw nothing until the id is loaded again. Fails
 *  if it is not loaded. */
bool amc_texture_unload(const char *id);

/** Returns whether a texture of that id is loaded. An unknown id logs no error. */
bool amc_texture_is_loaded(const char *id);

/** Returns the size of the texture's first frame, in pixels. Fails if it is not loaded. */
amc_vec2 amc_texture_size(const char *id);

/** Returns how many frames the texture has. Fails if it is not loaded. */
int amc_texture_frame_count(const char *id);

/** An image reader is given pixels as amc_texture_desc takes them, which last for the call. */
typedef bool amc_addon_image_reader(const void *pixels, int width, int height, void *user);

/** This is amc_addon_read_file for a PNG, JPEG or BMP file, and a game has no need of it. It
 * returns the image's size, or (0, 0) if it or the reader fails. With a null reader, it decodes
 * nothing. It needs no renderer and no Application. */
amc_vec2 amc_addon_read_image(const char *function, const char *path,
                              amc_addon_image_reader *reader, void *user);

AMC_END_DECLS

#endif
