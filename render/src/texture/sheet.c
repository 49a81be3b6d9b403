#include "texture/sheet.h"

#include <string.h>

static bool place(amc_sheet *sheet, amc_atlas *atlas, amc_layout *layout, bool nearest) {
    if (!amc_atlas_place(atlas, &sheet->region, layout->width, layout->height, nearest))
        return false;
    sheet->layout = *layout;
    *layout = (amc_layout){0};
    return true;
}

/* Returns the pixels of a frame. Its border lies just outside them. */
static amc_canvas frame_canvas(const amc_sheet *sheet, int frame) {
    amc_canvas whole = amc_atlas_region_canvas(&sheet->region);
    SDL_Rect rect = sheet->layout.frames[frame];
    return (amc_canvas){amc_canvas_row(&whole, rect.y) + rect.x, rect.w, rect.h, whole.stride};
}

static void fill_border(const amc_canvas *frame) {
    for (int y = 0; y < frame->height; y++) {
        amc_pixel *row = amc_canvas_row(frame, y);
        row[-1] = row[0];
        row[frame->width] = row[frame->width - 1];
    }
    size_t bytes = (size_t)(frame->width + 2) * sizeof(amc_pixel);
    amc_pixel *first = frame->pixels - 1, *last = amc_canvas_row(frame, frame->height - 1) - 1;
    memcpy(first - frame->stride, first, bytes);
    memcpy(last + frame->stride, last, bytes);
}

static amc_color color_at(const uint8_t *bytes) {
    return (amc_color)bytes[0] << 24 | (amc_color)bytes[1] << 16 | (amc_color)bytes[2] << 8 |
           bytes[3];
}

static void copy_frame(const amc_canvas *frame, const amc_image *image, amc_image_rect source,
                       amc_color key) {
    for (int y = 0; y < frame->height; y++) {
        const uint8_t *row = image->top_left + (source.y + y) * image->down;
        amc_pixel *to = amc_canvas_row(frame, y);
        for (int x = 0; x < frame->width; x++) {
            amc_color color = color_at(row + (source.x + x) * image->across);
            to[x] = color == key ? 0 : amc_pixel_of(amc_premultiply(color));
        }
    }
}

bool amc_sheet_cut(amc_sheet *sheet, amc_atlas *atlas, const amc_image *image,
                   const amc_texture_desc *desc, amc_layout *layout) {
    if (!place(sheet, atlas, layout, desc->nearest)) return false;
    for (int i = 0; i < sheet->layout.count; i++) {
        amc_canvas frame = frame_canvas(sheet, i);
        copy_frame(&frame, image, amc_frame_source(desc, i), desc->color_key);
        fill_border(&frame);
    }
    return true;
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

/* In a frame of odd size, the second of two columns or rows may be the border. */
static void halve_frame(const amc_canvas *to, const amc_canvas *from) {
    for (int y = 0; y < to->height; y++) {
        const amc_pixel *row = amc_canvas_row(from, y * from->height / to->height);
        for (int x = 0; x < to->width; x++) {
            const amc_pixel *above = row + x * from->width / to->width;
            amc_canvas_row(to, y)[x] = mean_of_four(above, above + from->stride);
        }
    }
}

bool amc_sheet_halve(amc_sheet *sheet, amc_atlas *atlas, const amc_sheet *larger) {
    amc_layout layout = amc_layout_halve(&larger->layout);
    if (!layout.frames || !place(sheet, atlas, &layout, false)) {
        amc_layout_free(&layout);
        return false;
    }
    for (int i = 0; i < sheet->layout.count; i++) {
        amc_canvas to = frame_canvas(sheet, i), from = frame_canvas(larger, i);
        halve_frame(&to, &from);
        fill_border(&to);
    }
    return true;
}

bool amc_sheet_make_silhouette(amc_sheet *sheet, amc_atlas *atlas) {
    if (!amc_atlas_place_twin(atlas, &sheet->silhouette, &sheet->region)) return false;
    amc_canvas from = amc_atlas_region_canvas(&sheet->region),
               to = amc_atlas_region_canvas(&sheet->silhouette);
    for (int y = 0; y < to.height; y++) {
        for (int x = 0; x < to.width; x++)
            amc_canvas_row(&to, y)[x] = (amc_canvas_row(&from, y)[x] >> 24) * 0x01010101u;
    }
    return true;
}
