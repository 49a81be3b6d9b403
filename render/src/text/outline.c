#include "text/outline.h"

/* Raises the coverage around a pixel to that of a disc, which fades out over the last pixel before
 * `reach`. */
static void stamp(const amc_canvas *canvas, int x, int y, double reach) {
    int most = (int)ceil(reach) - 1;
    for (int down = -most; down <= most; down++) {
        amc_pixel *row = amc_canvas_row(canvas, y + down) + x;
        for (int across = -most; across <= most; across++) {
            if (row[across] == UINT32_MAX) continue;
            amc_pixel pixel = amc_white_pixel(reach - sqrt(across * across + down * down));
            row[across] = SDL_max(row[across], pixel);
        }
    }
}

static bool is_surrounded(const amc_pixel *pixel, int stride) {
    return (pixel[0] & pixel[-1] & pixel[1] & pixel[-stride] & pixel[stride]) == UINT32_MAX;
}

/* A pixel of coverage c has the glyph's edge about c - 1/2 beyond its centre, so the outline fades
 * out at radius + c from there. Pixels deep inside the glyph add nothing to the edge. */
bool amc_glyph_grow(amc_atlas *atlas, amc_glyph *grown, const amc_glyph *plain, double radius) {
    if (!plain->region.page) return true;
    int margin = (int)ceil(radius);
    SDL_Rect rect = plain->region.rect;
    if (!amc_atlas_place(atlas, &grown->region, rect.w + 2 * margin, rect.h + 2 * margin, false))
        return false;
    grown->left = plain->left - margin;
    grown->top = plain->top - margin;

    amc_canvas from = amc_atlas_region_canvas(&plain->region),
               to = amc_atlas_region_canvas(&grown->region);
    for (int y = 1; y < from.height - 1; y++) {
        for (int x = 1; x < from.width - 1; x++) {
            const amc_pixel *pixel = amc_canvas_row(&from, y) + x;
            if (!*pixel) continue;
            double reach = is_surrounded(pixel, from.stride) ? 1 : radius + (*pixel >> 24) / 255.0;
            stamp(&to, x + margin, y + margin, reach);
        }
    }
    return true;
}
