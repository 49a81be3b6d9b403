/* Writing a picture to a PNG file. */
#ifndef AMC_OUTPUT_PNG_FILE_H
#define AMC_OUTPUT_PNG_FILE_H

#include "atlas/pixel.h"

/* Writes a canvas whose rows have no gaps between them, and overwrites its pixels in doing so.
 * Returns null, or what went wrong. */
const char *amc_png_write(const amc_canvas *canvas, const char *path);

#endif
