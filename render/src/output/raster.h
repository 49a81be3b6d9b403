/* Draws triangles without a graphics card, for headless screenshots and for SDL's software
 * renderer.
 *
 * That renderer's own triangles will not do: they snap to whole texels, ignore filtering, turn
 * mirrored images the wrong way, and overflow into a crash when they are large. These follow
 * OpenGL's rules, so a picture is the same on both. */
#ifndef AMC_OUTPUT_RASTER_H
#define AMC_OUTPUT_RASTER_H

#include "batch/batch.h"

void amc_raster_clear(const amc_canvas *canvas, amc_color color);

/* Draws one section of a finished batch. A hook's section draws nothing. */
void amc_raster_section(const amc_canvas *canvas, const amc_batch *batch,
                        const amc_section *section);

#endif
