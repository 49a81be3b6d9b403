#include "texture/frames.h"

#include <amc/internal/error.h>

static bool check_pixels(const char *function, const char *field, int pixels) {
    return amc_check_range(function, field, pixels, 0, AMC_MAX_TEXTURE_SIZE);
}

static bool check_list(const char *function, const amc_texture_desc *desc) {
    if (desc->columns || desc->rows || desc->margin || desc->spacing || desc->frame_width ||
        desc->frame_height) {
        return amc_refuse(function, "frames is in place of a grid; give none of columns, rows, "
                                    "margin, spacing, frame_width and frame_height with it");
    }
    return amc_check_given(function, "frames", desc->frames) &&
           amc_check_range(function, "frame_count", (double)desc->frame_count, 1,
                           AMC_MAX_LISTED_FRAMES);
}

bool amc_frames_check(const char *function, const amc_texture_desc *desc) {
    if (desc->frames || desc->frame_count) return check_list(function, desc);
    return amc_check_optional(function, "columns", desc->columns, 1, AMC_MAX_SHEET_SIDE) &&
           amc_check_optional(function, "rows", desc->rows, 1, AMC_MAX_SHEET_SIDE) &&
           check_pixels(function, "margin", desc->margin) &&
           check_pixels(function, "spacing", desc->spacing) &&
           check_pixels(function, "frame_width", desc->frame_width) &&
           check_pixels(function, "frame_height", desc->frame_height);
}

static bool list_fits(const char *function, const amc_texture_desc *desc, const amc_image *image) {
    const int64_t most = (int64_t)AMC_MAX_TEXTURE_SIZE * AMC_MAX_TEXTURE_SIZE;
    int64_t area = 0;
    for (size_t i = 0; i < desc->frame_count; i++) {
        amc_image_rect rect = desc->frames[i];
        if (rect.x < 0 || rect.y < 0 || rect.width < 1 || rect.height < 1 ||
            rect.width > image->width - rect.x || rect.height > image->height - rect.y) {
            return amc_refuse(function,
                              "frames[%zu] is %d by %d at (%d, %d); it must have pixels, and lie "
                              "within \"%s\", which is %d by %d",
                              i, rect.width, rect.height, rect.x, rect.y, desc->id, image->width,
                              image->height);
        }
        area += (int64_t)rect.width * rect.height;
    }
    return area <= most || amc_refuse(function, "frames have %.0f pixels in all; the most is %.0f",
                                      (double)area, (double)most);
}

/* Fills in whichever of the count and the size of the frames along one side of the image is zero.
 * Returns false if they do not fit. Given a size, the far margin may be missing. */
static bool divide(const amc_texture_desc *desc, int side, int *count, int *size) {
    if (*size) {
        int fitting = (side - desc->margin + desc->spacing) / (*size + desc->spacing);
        if (!*count) *count = SDL_max(fitting, 1);
        return *count <= fitting;
    }
    if (!*count) *count = 1;
    int filled = side - 2 * desc->margin - (*count - 1) * desc->spacing;
    *size = filled / *count;
    return *size > 0 && filled % *count == 0;
}

static bool refuse_grid(const char *function, const amc_texture_desc *desc, const amc_image *image,
                        bool sized) {
    const char *relation = sized ? "has no room for" : "is not";
    const char *kind = sized ? "frames of that frame_width and frame_height" : "equal frames";
    return amc_refuse(
        function, "\"%s\" is %d by %d pixels, which %s %d by %d %s, with margin %d and spacing %d",
        desc->id, image->width, image->height, relation, desc->columns, desc->rows, kind,
        desc->margin, desc->spacing);
}

bool amc_frames_resolve(const char *function, amc_texture_desc *desc, const amc_image *image) {
    if (desc->frames) return list_fits(function, desc, image);
    bool sized = desc->frame_width || desc->frame_height;
    bool fits_across = divide(desc, image->width, &desc->columns, &desc->frame_width);
    bool fits_down = divide(desc, image->height, &desc->rows, &desc->frame_height);
    if (!fits_across || !fits_down) return refuse_grid(function, desc, image, sized);
    desc->frame_count = (size_t)desc->columns * (size_t)desc->rows;
    return amc_check_range(function, "the number of columns", desc->columns, 1,
                           AMC_MAX_SHEET_SIDE) &&
           amc_check_range(function, "the number of rows", desc->rows, 1, AMC_MAX_SHEET_SIDE);
}
