#include "render_coverage.h"

#include "placement/affine.h"

/* A bend of less than this many radians is part of a curve, and is mitred. A round join or end is
 * made of steps of this size. */
static const double GENTLE_BEND = 0.3;

static double clamp(double value, double low, double high) {
    return fmin(fmax(value, low), high);
}

/* Adds an edge that lies within one row, and is `height` high, with a sign for its direction. Each
 * piece of it covers the part of its own pixel that is to its right, and all of the later ones. */
static void cover_in_row(float *steps, int width, double left, double right, double height) {
    const double least_width = 1e-6;
    right = fmax(right, left + least_width);
    double rise = height / (right - left);
    if (left < 0) steps[0] += (float)(rise * (fmin(right, 0) - left));
    for (int x = (int)clamp(left, 0, width); x < width && x < right; x++) {
        double from = fmax(left, x), to = fmin(right, x + 1), before = (from + to) / 2 - x;
        steps[x] += (float)(rise * (to - from) * (1 - before));
        steps[x + 1] += (float)(rise * (to - from) * before);
    }
}

static float *row_of(const coverage *cover, int y) {
    return cover->steps + (ptrdiff_t)y * (cover->surface->w + 2);
}

static void cover_edge(coverage *cover, amc_vec2 from, amc_vec2 to) {
    if (from.y == to.y) return;
    cover->touched = amc_bounds_with(amc_bounds_with(cover->touched, from), to);
    double top = fmin(from.y, to.y), bottom = fmax(from.y, to.y);
    double slope = (to.x - from.x) / (to.y - from.y), sign = to.y > from.y ? 1 : -1;
    int height = cover->surface->h;
    for (int y = (int)clamp(top, 0, height); y < height && y < bottom; y++) {
        double upper = fmax(top, y), lower = fmin(bottom, y + 1);
        double a = from.x + (upper - from.y) * slope, b = from.x + (lower - from.y) * slope;
        cover_in_row(row_of(cover, y), cover->surface->w, fmin(a, b), fmax(a, b),
                     sign * (lower - upper));
    }
}

void cover_polygon(coverage *cover, const amc_vec2 *points, size_t count) {
    for (size_t i = 0; i < count; i++) cover_edge(cover, points[i], points[(i + 1) % count]);
}

/* A pen draws the side of a line as a closed chain of edges. */
typedef struct pen {
    coverage *cover;
    amc_vec2 first, last;
    bool is_down;
} pen;

static void draw_to(pen *with, amc_vec2 point) {
    if (with->is_down) cover_edge(with->cover, with->last, point);
    *with = (pen){with->cover, with->is_down ? with->first : point, point, true};
}

static void lift(pen *with) {
    draw_to(with, with->first);
    with->is_down = false;
}

static void draw_arc(pen *with, amc_vec2 center, amc_vec2 spoke, double angle) {
    int steps = (int)ceil(angle / GENTLE_BEND);
    for (int i = 0; i <= steps; i++)
        draw_to(with, amc_vec2_add(center, amc_vec2_rotate(spoke, angle * i / steps)));
}

static amc_vec2 side_of(amc_vec2 from, amc_vec2 to, double radius) {
    amc_vec2 along = amc_vec2_normalize(amc_vec2_sub(to, from));
    return amc_v2(along.y * radius, -along.x * radius);
}

/* Draws one side of a line past one of its points. Inside a bend, it goes by way of the point. */
static void draw_join(pen *with, amc_vec2 before, amc_vec2 at, amc_vec2 after, double radius) {
    amc_vec2 in = side_of(before, at, radius), out = side_of(at, after, radius);
    double bend = atan2(amc_vec2_cross(in, out), amc_vec2_dot(in, out));
    if (fabs(bend) < GENTLE_BEND) {
        draw_to(with, amc_vec2_add(at, amc_vec2_scale(amc_vec2_add(in, out), 1 / (1 + cos(bend)))));
    } else if (bend > 0 || bend <= -AMC_PI) {
        draw_arc(with, at, in, fabs(bend));
    } else {
        draw_to(with, amc_vec2_add(at, in));
        draw_to(with, at);
        draw_to(with, amc_vec2_add(at, out));
    }
}

void cover_line(coverage *cover, const amc_vec2 *points, size_t count, bool closed, double width) {
    pen with = {cover};
    double radius = width / 2;
    if (count == 1) draw_arc(&with, points[0], amc_v2(radius, 0), 2 * AMC_PI);
    /* An open line turns back at each end, which makes that end round. */
    for (size_t i = 0; count > 1 && i < count; i++) {
        size_t before = i > 0 ? i - 1 : closed ? count - 1 : 1;
        size_t after = i + 1 < count ? i + 1 : closed ? 0 : count - 2;
        draw_join(&with, points[before], points[i], points[after], radius);
    }
    if (closed && count > 1) lift(&with);
    for (size_t i = count; count > 1 && i-- > 0;) {
        if (!closed && (i == 0 || i == count - 1)) continue;
        draw_join(&with, points[(i + 1) % count], points[i], points[(i + count - 1) % count],
                  radius);
    }
    lift(&with);
}

static uint32_t over(amc_color color, double opacity, uint32_t below) {
    uint32_t opaque = 0xFF000000u | color >> 8, result = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        double mixed = (opaque >> shift & 255) * opacity + (below >> shift & 255) * (1 - opacity);
        result |= (uint32_t)(mixed + 0.5) << shift;
    }
    return result;
}

void paint_covered(coverage *cover, amc_color color, bool even_odd) {
    const SDL_Surface *surface = cover->surface;
    amc_bounds box = cover->touched;
    int left = (int)clamp(box.min.x - 1, 0, surface->w);
    int right = (int)clamp(box.max.x + 3, 1, surface->w + 2);
    for (int y = (int)clamp(box.min.y, 0, surface->h); y < surface->h && y < box.max.y; y++) {
        uint32_t *pixels = (uint32_t *)surface->pixels + (ptrdiff_t)y * (surface->pitch / 4);
        float *steps = row_of(cover, y);
        double winding = 0;
        for (int x = left; x < right; x++) {
            winding += (double)steps[x];
            steps[x] = 0;
            double share = even_odd ? fabs(remainder(winding, 2)) : fmin(fabs(winding), 1);
            if (x < surface->w) pixels[x] = over(color, share * (color & 255) / 255, pixels[x]);
        }
    }
    cover->touched = AMC_NO_BOUNDS;
}
