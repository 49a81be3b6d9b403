/* Paints smooth shapes. Each pixel is covered according to its distance from the shape's edge. */
#include "art.h"

#include <stdlib.h>

static double clamp(double value) {
    return fmin(fmax(value, 0), 1);
}

static uint8_t *pixel_at(const canvas *on, int column, int row) {
    return on->pixels + 4 * (ptrdiff_t)((on->height - 1 - row) * on->stride + column);
}

canvas part_of(const canvas *whole, int left, int top, int width, int height) {
    return (canvas){pixel_at(whole, left, whole->height - 1 - top), whole->stride, width, height};
}

amc_color mix(amc_color from, amc_color to, double fraction) {
    amc_color mixed = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        double low = from >> shift & 255, high = to >> shift & 255;
        mixed |= (amc_color)lround(low + (high - low) * clamp(fraction)) << shift;
    }
    return mixed;
}

void dab(const canvas *on, int column, int row, amc_color color, double coverage) {
    uint8_t *pixel = pixel_at(on, column, row);
    double added = clamp(coverage) * (color & 255) / 255;
    if (added < 0.01 || (on->shading && !pixel[3])) return;
    double alpha = on->shading ? 1 : added + pixel[3] / 255.0 * (1 - added);
    for (int i = 0; i < 3; i++) {
        double wanted = color >> (24 - 8 * i) & 255;
        pixel[i] = (uint8_t)lround(pixel[i] + (wanted - pixel[i]) * added / alpha);
    }
    if (!on->shading) pixel[3] = (uint8_t)lround(255 * alpha);
}

/* A shape is the points within some radius of a point, a line or a polygon. */
typedef struct shape {
    const amc_vec2 *points;
    size_t count;
    /* The radius goes from the first of these to the second along each edge. */
    double from_radius, to_radius;
    /* An oval has one point, and these two radii. */
    amc_vec2 radii;
} shape;

static double distance_to(const shape *form, amc_vec2 at) {
    if (form->count == 1) {
        amc_vec2 unit = amc_vec2_sub(at, form->points[0]);
        unit = amc_v2(unit.x / form->radii.x, unit.y / form->radii.y);
        double reach = amc_vec2_length(unit);
        double slope = amc_vec2_length(amc_v2(unit.x / form->radii.x, unit.y / form->radii.y));
        return slope > 0 ? (reach - 1) * reach / slope : -1;
    }
    double nearest = HUGE_VAL;
    bool inside = false;
    for (size_t i = 0; i < (form->count == 2 ? 1 : form->count); i++) {
        amc_vec2 edge = amc_vec2_sub(form->points[(i + 1) % form->count], form->points[i]);
        amc_vec2 to = amc_vec2_sub(at, form->points[i]);
        double along = clamp(amc_vec2_dot(to, edge) / (amc_vec2_dot(edge, edge) + 1e-9));
        double radius = form->from_radius + (form->to_radius - form->from_radius) * along;
        to = amc_vec2_sub(to, amc_vec2_scale(edge, along));
        nearest = fmin(nearest, amc_vec2_length(to) - radius);
        bool crosses = (form->points[i].y > at.y) != (form->points[(i + 1) % form->count].y > at.y);
        if (crosses && (amc_vec2_cross(edge, to) > 0) == (edge.y > 0)) inside = !inside;
    }
    return inside && form->count > 2 ? -nearest - 2 * form->from_radius : nearest;
}

static void fill(const canvas *on, shape form, amc_color color) {
    amc_vec2 origin = {on->width / 2.0 + on->shift.x, on->shift.y};
    double rim = 1 + fmax(fmax(form.from_radius, form.to_radius), fmax(form.radii.x, form.radii.y));
    amc_bounds reach = {{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
    for (size_t i = 0; i < form.count; i++) {
        amc_vec2 point = form.points[i];
        reach.min = amc_v2(fmin(reach.min.x, point.x), fmin(reach.min.y, point.y));
        reach.max = amc_v2(fmax(reach.max.x, point.x), fmax(reach.max.y, point.y));
    }
    int left = (int)fmax(origin.x + reach.min.x - rim, 0);
    int right = (int)fmin(origin.x + reach.max.x + rim, on->width - 1);
    int top = (int)fmin(origin.y + reach.max.y + rim, on->height - 1);
    for (int row = (int)fmax(origin.y + reach.min.y - rim, 0); row <= top; row++) {
        for (int column = left; column <= right; column++) {
            amc_vec2 at = amc_vec2_sub(amc_v2(column + 0.5, row + 0.5), origin);
            dab(on, column, row, color, 0.5 - distance_to(&form, at));
        }
    }
}

void oval(const canvas *on, double x, double y, double x_radius, double y_radius, amc_color color) {
    fill(on, (shape){&(amc_vec2){x, y}, 1, .radii = {x_radius, y_radius}}, color);
}

void disc(const canvas *on, double x, double y, double radius, amc_color color) {
    oval(on, x, y, radius, radius, color);
}

void line(const canvas *on, amc_vec2 from, double from_radius, amc_vec2 to, double to_radius,
          amc_color color) {
    fill(on, (shape){(amc_vec2[]){from, to}, 2, from_radius, to_radius}, color);
}

void polygon(const canvas *on, const amc_vec2 *points, size_t count, double rounding,
             amc_color color) {
    fill(on, (shape){points, count, rounding, rounding}, color);
}

void box(const canvas *on, double x, double y, double width, double height, double rounding,
         amc_color color) {
    double left = x + rounding, right = x + width - rounding;
    double bottom = y + rounding, top = y + height - rounding;
    polygon(on, (amc_vec2[]){{left, bottom}, {right, bottom}, {right, top}, {left, top}}, 4,
            rounding, color);
}

void peak(const canvas *on, double x, double y, double width, double height, amc_color color) {
    polygon(on, (amc_vec2[]){{x - width / 2, y}, {x + width / 2, y}, {x, y + height}}, 3, 1, color);
}

void star(const canvas *on, amc_vec2 center, double radius, int points, double angle,
          amc_color color) {
    amc_vec2 corners[16] = {{0}};
    for (int i = 0; i < 2 * points; i++) {
        amc_vec2 ray = {0, i % 2 ? radius * (points > 4 ? 0.5 : 0.25) : radius};
        corners[i] = amc_vec2_add(center, amc_vec2_rotate(ray, angle + i * AMC_PI / points));
    }
    polygon(on, corners, 2 * (size_t)points, radius / 9, color);
}

/* Returns how much of a pixel lies within the outline's width of some paint. */
static double outline_coverage(const canvas *on, int column, int row) {
    double most = 0;
    for (int y = row < 3 ? 0 : row - 3; y <= row + 3 && y < on->height; y++) {
        for (int x = column < 3 ? 0 : column - 3; x <= column + 3 && x < on->width; x++) {
            double alpha = pixel_at(on, x, y)[3] / 255.0;
            if (alpha > 0)
                most = fmax(most, 1.7 + alpha - amc_vec2_length(amc_v2(x - column, y - row)));
        }
    }
    return most;
}

void outline(const canvas *on, amc_color color) {
    size_t count = (size_t)on->width * (size_t)on->height;
    canvas behind = {calloc(count, 4), on->width, on->width, on->height};
    if (!behind.pixels) exit(EXIT_FAILURE);
    for (int row = 0; row < on->height; row++) {
        for (int column = 0; column < on->width; column++) {
            const uint8_t *own = pixel_at(on, column, row);
            if (own[3] < 255) dab(&behind, column, row, color, outline_coverage(on, column, row));
            dab(&behind, column, row, AMC_RGB(own[0] << 16 | own[1] << 8 | own[2]), own[3] / 255.0);
        }
    }
    for (int row = 0; row < on->height; row++)
        for (int i = 0; i < 4 * on->width; i++)
            pixel_at(on, 0, row)[i] = pixel_at(&behind, 0, row)[i];
    free(behind.pixels);
}
