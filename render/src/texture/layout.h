/* Where a texture's frames lie in a sheet. Each has a border of one pixel all round it. */
#ifndef AMC_TEXTURE_LAYOUT_H
#define AMC_TEXTURE_LAYOUT_H

#include "texture/frames.h"

/* A layout is scratch. A zeroed one is empty. */
typedef struct amc_layout {
    /* Each frame has a rectangle, in pixels from the sheet's top left, and without its border. */
    SDL_Rect *frames;
    int count;
    /* Equal frames keep their grid, of this many columns. It is zero for any others. */
    int columns;
    /* This is the size of the whole sheet. */
    int width, height;
} amc_layout;

/* These two lay out the frames of a resolved descriptor, and frames of half the size of others.
 * When out of memory they return an empty layout. */
amc_layout amc_layout_of(const amc_texture_desc *desc);
amc_layout amc_layout_halve(const amc_layout *larger);

void amc_layout_free(amc_layout *layout);

#endif
