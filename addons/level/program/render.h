/* amc-level --render, which draws a whole map into a file. */
#ifndef AMC_LEVEL_PROGRAM_RENDER_H
#define AMC_LEVEL_PROGRAM_RENDER_H

#include <stdbool.h>

/** Draws a map pixel for pixel on the canvas that tmxrasterizer uses, and writes that as a PNG. It
 *  opens and closes an Application of its own. If it fails, it has logged why. */
bool render_map(const char *map_path, const char *png_path);

#endif
