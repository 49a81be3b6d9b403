/* A texture's frames in the atlas, at one size. They lie in a grid, each with its edge repeated one
 * pixel outwards, so that filtering never reaches a neighbour. */
#ifndef AMC_ATLAS_SHEET_H
#define AMC_ATLAS_SHEET_H

#include "atlas/atlas.h"
#include "atlas/image_file.h"

typedef struct amc_sheet {
    amc_region region;
    int frame_width, frame_height, columns, rows;
} amc_sheet;

/* These two give the sheet a place and fill it. False when out of memory, with it unchanged. */
bool amc_sheet_cut(amc_sheet *sheet, amc_atlas *atlas, const amc_image *image, int columns,
                   int rows, bool nearest);
bool amc_sheet_halve(amc_sheet *sheet, amc_atlas *atlas, const amc_sheet *larger);

static inline amc_uv_box amc_sheet_uv(const amc_sheet *sheet, int frame) {
    int column = frame ? frame % sheet->columns : 0, row = frame ? frame / sheet->columns : 0;
    return amc_region_uv(&sheet->region, 1 + column * (sheet->frame_width + 2),
                         1 + row * (sheet->frame_height + 2), sheet->frame_width,
                         sheet->frame_height);
}

#endif
