/* Which rectangles of an image are a texture's frames. */
#ifndef AMC_TEXTURE_FRAMES_H
#define AMC_TEXTURE_FRAMES_H

#include "asset/image_file.h"

#include <amc/texture.h>

/* Checks what a descriptor says of its frames, before the image is read. It logs an error and
 * returns false if that is wrong. */
bool amc_frames_check(const char *function, const amc_texture_desc *desc);

/* Checks the frames against the image in the same way. For a grid it also fills in `columns`,
 * `rows`, `frame_width`, `frame_height` and `frame_count`. The descriptor must have its id. */
bool amc_frames_resolve(const char *function, amc_texture_desc *desc, const amc_image *image);

/* Returns where a frame is in the image, from a descriptor that has been resolved. */
static inline amc_image_rect amc_frame_source(const amc_texture_desc *desc, int frame) {
    if (desc->frames) return desc->frames[frame];
    return (amc_image_rect){
        desc->margin + frame % desc->columns * (desc->frame_width + desc->spacing),
        desc->margin + frame / desc->columns * (desc->frame_height + desc->spacing),
        desc->frame_width, desc->frame_height};
}

#endif
