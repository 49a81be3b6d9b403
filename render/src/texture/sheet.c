#include "texture/sheet.h"

#include <amc/internal/assertion.h>

static bool place(amc_sheet *sheet, amc_atlas *atlas, amc_sheet layout, bool nearest) {
    if (!amc_atlas_place(atlas, &sheet->region, (layout.frame_width + 2) * layout.columns,
                         (layout.frame_height + 2) * layout.rows, nearest)) {
        return false;
    }
    layout.region = sheet->region;
    *sheet = layout;
    return true;
}

/* Returns which column or row of its frame is shown by a column or row of the padded grid. */
static int within_frame(int padded, int frame_size) {
    int inside = padded % (frame_size + 2) - 1;
    return SDL_clamp(inside, 0, frame_size - 1);
}

bool amc_sheet_cut(amc_sheet *sheet, amc_atlas *atlas, const amc_image *image, int columns,
                   int rows, bool nearest) {
    AMC_ASSERT(image->width % columns == 0 && image->height % rows == 0);
    int width = image->width / columns, height = image->height / rows;
    if (!place(sheet, atlas, (amc_sheet){.frame_width = width, height, columns, rows}, nearest))
        return false;

    amc_canvas canvas = amc_atlas_region_canvas(&sheet->region);
    for (int y = 0; y < canvas.height; y++) {
        int source_y = y / (height + 2) * height + within_frame(y, height);
        const uint8_t *row = image->top_left + source_y * image->down;
        amc_pixel *to = amc_canvas_row(&canvas, y);
        for (int column = 0; column < columns; column++, to += width + 2) {
            for (int x = 0; x < width; x++) {
                const uint8_t *from = row + (column * width + x) * image->across;
                to[x + 1] = amc_pixel_of((SDL_Color){amc_byte_product(from[0], from[3]),
                                                     amc_byte_product(from[1], from[3]),
                                                     amc_byte_product(from[2], from[3]), from[3]});
            }
            to[0] = to[1];
            to[width + 1] = to[width];
        }
    }
    return true;
}

/* Returns the first of the two columns or rows of the larger grid that one of the smaller grid
 * covers. In a frame of odd size, the second may be the repeated edge. */
static int place_in_larger(int padded, int frame_size, int larger_size) {
    return padded / (frame_size + 2) * (larger_size + 2) + 1 +
           within_frame(padded, frame_size) * larger_size / frame_size;
}

static amc_pixel mean_of_four(const amc_pixel *above, const amc_pixel *below) {
    amc_pixel mean = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        uint32_t sum = (above[0] >> shift & 255) + (above[1] >> shift & 255) +
                       (below[0] >> shift & 255) + (below[1] >> shift & 255);
        mean |= (sum + 2) / 4 << shift;
    }
    return mean;
}

bool amc_sheet_halve(amc_sheet *sheet, amc_atlas *atlas, const amc_sheet *larger) {
    int width = (larger->frame_width + 1) / 2, height = (larger->frame_height + 1) / 2;
    amc_sheet layout = {.frame_width = width, height, larger->columns, larger->rows};
    if (!place(sheet, atlas, layout, false)) return false;

    amc_canvas from = amc_atlas_region_canvas(&larger->region),
               to = amc_atlas_region_canvas(&sheet->region);
    for (int y = 0; y < to.height; y++) {
        const amc_pixel *row =
            amc_canvas_row(&from, place_in_larger(y, height, larger->frame_height));
        for (int x = 0; x < to.width; x++) {
            const amc_pixel *above = row + place_in_larger(x, width, larger->frame_width);
            amc_canvas_row(&to, y)[x] = mean_of_four(above, above + from.stride);
        }
    }
    return true;
}
