/* A sheet is a texture's frames in the atlas, at one mip level. Each has its edge repeated one
 * pixel outwards, so that filtering never reaches a neighbour. */
#ifndef AMC_TEXTURE_SHEET_H
#define AMC_TEXTURE_SHEET_H

#include "atlas/atlas.h"
#include "texture/layout.h"

#include <amc/internal/assertion.h>

typedef struct amc_sheet {
    amc_atlas_region region;
    amc_layout layout;
    /* This is the same sheet in white, with its alpha kept. It is made when a sprite first flashes.
     */
    amc_atlas_region silhouette;
} amc_sheet;

/* These three place a region of a sheet in the atlas and fill it. When out of memory they return
 * false and leave the sheet unchanged. The first takes over the layout if it succeeds. */
bool amc_sheet_cut(amc_sheet *sheet, amc_atlas *atlas, const amc_image *image,
                   const amc_texture_desc *desc, amc_layout *layout);
bool amc_sheet_halve(amc_sheet *sheet, amc_atlas *atlas, const amc_sheet *larger);
bool amc_sheet_make_silhouette(amc_sheet *sheet, amc_atlas *atlas);

/* Returns where a frame is in one of the sheet's two regions. */
static inline amc_uv_box amc_sheet_uv(const amc_sheet *sheet, const amc_atlas_region *region,
                                      int frame) {
    AMC_ASSERT(frame >= 0 && frame < sheet->layout.count);
    SDL_Rect rect = sheet->layout.frames[frame];
    return amc_atlas_region_uv(region, rect.x, rect.y, rect.w, rect.h);
}

#endif
