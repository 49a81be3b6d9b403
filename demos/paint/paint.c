#include "paint/paint.h"

#include <stdlib.h>

/* The outline is this many pixels wide. */
static const double OUTLINE_WIDTH = 1.5;

struct brush {
    uint8_t *pixels;
    int size;
    /* An outlined frame is painted twice. In the first pass, each solid shape is painted a little
     * larger and in this colour. In the second pass this is zero. */
    amc_color outline;
};

/* Every shape is a line with round ends, stretched and turned. A line of no length is an oval. */
typedef struct shape {
    amc_vec2 origin, stretch;
    double angle, length, from_radius, to_radius;
    bool hazy;
} shape;

static void blend(uint8_t *pixel, amc_color color, double coverage) {
    double top = coverage * (color & 255), bottom = pixel[3] * (1 - top / 255);
    if (top <= 0) return;
    for (int i = 0; i < 3; i++) {
        double channel = color >> (24 - 8 * i) & 255;
        pixel[i] = (uint8_t)lround((channel * top + pixel[i] * bottom) / (top + bottom));
    }
    pixel[3] = (uint8_t)lround(top + bottom);
}

/* Estimates how far a point is outside a shape. The result is negative inside, and is close to the
 * true distance near the edge. */
static double distance_outside(const shape *form, amc_vec2 local) {
    double along = form->length > 0 ? fmin(fmax(local.x / form->length, 0), 1) : 0;
    amc_vec2 unit = {(local.x - along * form->length) / form->stretch.x, local.y / form->stretch.y};
    double reach = amc_vec2_length(unit);
    double slope = amc_vec2_length(amc_v2(unit.x / form->stretch.x, unit.y / form->stretch.y));
    double radius = form->from_radius + (form->to_radius - form->from_radius) * along;
    return slope > 0 ? (reach - radius) * reach / slope : -radius;
}

static void fill(brush *on, shape form, amc_color color) {
    if (on->outline && (color & 255) != 255) return;
    double pixel = 2.0 / on->size, growth = on->outline ? OUTLINE_WIDTH : 0;
    amc_vec2 axis = amc_vec2_rotate(amc_v2(1, 0), form.angle);
    double extent = form.length +
                    fmax(form.stretch.x, form.stretch.y) * fmax(form.from_radius, form.to_radius) +
                    (growth + 1) * pixel;
    for (int row = 0; row < on->size; row++) {
        for (int column = 0; column < on->size; column++) {
            amc_vec2 at = {(column + 0.5) * pixel - 1, 1 - (row + 0.5) * pixel};
            at = amc_vec2_sub(at, form.origin);
            if (fabs(at.x) > extent || fabs(at.y) > extent) continue;
            amc_vec2 local = {amc_vec2_dot(axis, at), amc_vec2_cross(axis, at)};
            double coverage = 0.5 + growth - distance_outside(&form, local) / pixel;
            if (coverage <= 0) continue;
            if (form.hazy) {
                double reach = fmin(hypot(local.x / form.stretch.x, local.y / form.stretch.y), 1);
                coverage = pow(1 - reach * reach, 2);
            }
            blend(&on->pixels[4 * (size_t)(row * on->size + column)],
                  on->outline ? on->outline : color, fmin(coverage, 1));
        }
    }
}

void paint_oval(brush *on, amc_vec2 center, amc_vec2 radii, double angle, amc_color color) {
    fill(on, (shape){center, radii, angle, 0, 1, 1}, color);
}

void paint_disc(brush *on, amc_vec2 center, double radius, amc_color color) {
    paint_oval(on, center, amc_v2(radius, radius), 0, color);
}

void paint_stroke(brush *on, amc_vec2 from, double from_radius, amc_vec2 to, double to_radius,
                  amc_color color) {
    amc_vec2 line = amc_vec2_sub(to, from);
    fill(
        on,
        (shape){from, {1, 1}, atan2(line.y, line.x), amc_vec2_length(line), from_radius, to_radius},
        color);
}

void paint_haze(brush *on, amc_vec2 center, amc_vec2 radii, amc_color color) {
    fill(on, (shape){center, radii, 0, 0, 1, 1, .hazy = true}, color);
}

bool paint_sheet(const sheet_desc *desc) {
    size_t frame_bytes = 4 * (size_t)desc->size * (size_t)desc->size;
    uint8_t *pixels = calloc((size_t)desc->frames, frame_bytes);
    if (!pixels) return false;
    for (int frame = 0; frame < desc->frames; frame++) {
        brush on = {pixels + (size_t)frame * frame_bytes, desc->size, desc->outline};
        if (on.outline) desc->paint(&on, frame);
        on.outline = 0;
        desc->paint(&on, frame);
    }
    bool loaded = amc_texture_load(&(amc_texture_desc){.id = desc->id,
                                                       .pixels = pixels,
                                                       .width = desc->size,
                                                       .height = desc->size * desc->frames,
                                                       .rows = desc->frames});
    free(pixels);
    return loaded;
}
