/* A sheet is a texture's frames in the atlas, at one mip level. They lie in a grid, each with its
 * edge repeated one pixel outwards, so that filtering never reaches a neighbour. */
#ifndef AMC_TEXTURE_SHEET_H
#define AMC_TEXTURE_SHEET_H

#include "asset/image_file.h"
#include "atlas/atlas.h"

#include <amc/internal/assertion.h>

typedef struct amc_sheet {
    amc_atlas_region region;
    int frame_width, frame_height, columns, rows;
} amc_sheet;

/* These two place a sheet in the atlas and fill it, from an image or from the sheet of twice its
 * size. When out of memory they return false and leave the sheet unchanged. */
bool amc_sheet_cut(amc_sheet *sheet, amc_atlas *atlas, const amc_image *image, int columns,
                   int rows, bool nearest);
bool amc_sheet_halve(amc_sheet *sheet, amc_atlas *atlas, const amc_sheet *larger);

static inline amc_uv_box amc_sheet_uv(const amc_sheet *sheet, int frame) {
    AMC_ASSERT(frame >= 0 && frame < sheet->columns * sheet->rows);
    int column = frame ? frame % sheet->columns : 0, row = frame ? frame / sheet->columns : 0;
    return amc_atlas_region_uv(&sheet->region, 1 + column * (sheet->frame_width + 2),
                               1 + row * (sheet->frame_height + 2), sheet->frame_width,
                               sheet->frame_height);
}

#endif
