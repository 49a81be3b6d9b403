#include "batch/shapes.h"

#include <amc/internal/assertion.h>
#include <amc/internal/vector.h>
#include <amc/maths.h>

#include <string.h>

/* The chords that stand for a curve may miss it by this many pixels. */
static const double FLATNESS = 0.15;

/* A corner that would reach more than this many times as far out as its edges is cut off. */
static const double MITER_LIMIT = 4;

static const SDL_Color CLEAR = {0};

typedef struct pixel_path {
    const amc_vec2 *points;
    size_t count;
    bool closed;
} pixel_path;

/* An offset line runs beside a path, `offset` pixels to one side of it. */
typedef struct offset_line {
    double offset;
    SDL_Color color;
} offset_line;

static pixel_path without_repeats(amc_vec2 *points, size_t count, bool closed) {
    AMC_ASSERT(count >= 1 && count <= AMC_MAX_DRAW_POINTS);
    size_t kept = 1;
    for (size_t i = 1; i < count; i++) {
        if (!amc_vec2_equal(points[i], points[kept - 1])) points[kept++] = points[i];
    }
    if (closed && kept > 1 && amc_vec2_equal(points[0], points[kept - 1])) kept--;
    return (pixel_path){points, kept, closed && kept > 2};
}

static bool is_near_picture(const amc_batch *batch, amc_bounds box, double reach) {
    amc_vec2 margin = {reach, reach};
    return amc_batch_shows(batch, amc_vec2_sub(box.min, margin), amc_vec2_add(box.max, margin));
}

static amc_vec2 edge_normal(pixel_path path, size_t from) {
    amc_vec2 along = amc_vec2_sub(path.points[(from + 1) % path.count], path.points[from]);
    return amc_vec2_normalize(amc_v2(along.y, -along.x));
}

/* Returns the vector from the end of an edge to where its line of offset 1 meets its
 * neighbour's. */
static amc_vec2 miter(amc_vec2 normal, amc_vec2 neighbour) {
    amc_vec2 mean = amc_vec2_lerp(normal, neighbour, 0.5);
    double square = amc_vec2_dot(mean, mean);
    return square * MITER_LIMIT * MITER_LIMIT < 1 ? normal : amc_vec2_scale(mean, 1 / square);
}

static amc_corner on_line(amc_vec2 point, amc_vec2 out, offset_line line) {
    return amc_plain_corner(amc_vec2_add(point, amc_vec2_scale(out, line.offset)), line.color);
}

/* Fills a strip between each offset line and the next, shading from one's colour to the other's. */
static void add_strips(amc_batch *batch, pixel_path path, const offset_line *lines,
                       size_t line_count) {
    size_t edges = path.count - !path.closed;
    amc_vec2 normal = edge_normal(path, 0);
    amc_vec2 before = path.closed ? edge_normal(path, edges - 1) : normal;
    for (size_t i = 0; i < edges; i++) {
        amc_vec2 after = path.closed || i + 1 < edges ? edge_normal(path, (i + 1) % edges) : normal;
        amc_vec2 from = path.points[i], to = path.points[(i + 1) % path.count];
        amc_vec2 from_out = miter(normal, before), to_out = miter(normal, after);
        for (const offset_line *inner = lines, *outer = lines + 1; outer < lines + line_count;
             inner++, outer++) {
            if (inner->offset == outer->offset) continue;
            amc_corner a = on_line(from, from_out, *inner), c = on_line(to, to_out, *outer);
            amc_batch_triangle(batch, NULL, a, on_line(to, to_out, *inner), c);
            amc_batch_triangle(batch, NULL, a, c, on_line(from, from_out, *outer));
        }
        before = normal;
        normal = after;
    }
}

void amc_stroke_path(amc_batch *batch, amc_vec2 *points, size_t count, bool closed, double width,
                     SDL_Color color) {
    pixel_path path = without_repeats(points, count, closed);
    double solid = fmax(width - 1, 0) / 2;
    if (path.count < 2 ||
        !is_near_picture(batch, amc_bounds_of(points, path.count), (solid + 1) * MITER_LIMIT)) {
        return;
    }
    if (width < 1) {
        uint32_t coverage = (uint32_t)(width * 255);
        color =
            (SDL_Color){amc_byte_product(color.r, coverage), amc_byte_product(color.g, coverage),
                        amc_byte_product(color.b, coverage), amc_byte_product(color.a, coverage)};
    }
    offset_line lines[] = {
        {-solid - 1, CLEAR}, {-solid, color}, {solid, color}, {solid + 1, CLEAR}};
    add_strips(batch, path, lines, AMC_COUNT_OF(lines));
}

static double turn(amc_vec2 a, amc_vec2 b, amc_vec2 c) {
    return amc_vec2_cross(amc_vec2_sub(b, a), amc_vec2_sub(c, a));
}

/* Returns 1 or -1, which is the sign of the turn at the polygon's convex corners. */
static double winding_of(pixel_path path) {
    double area = 0;
    for (size_t i = 2; i < path.count; i++)
        area += turn(path.points[0], path.points[i - 1], path.points[i]);
    return area < 0 ? -1 : 1;
}

static bool is_convex(pixel_path path, double winding) {
    const amc_vec2 *points = path.points;
    for (size_t i = 0; i < path.count; i++) {
        if (turn(points[i], points[(i + 1) % path.count], points[(i + 2) % path.count]) * winding <
            0)
            return false;
    }
    return true;
}

static void add_triangle(amc_batch *batch, amc_vec2 a, amc_vec2 b, amc_vec2 c, SDL_Color color) {
    amc_batch_triangle(batch, NULL, amc_plain_corner(a, color), amc_plain_corner(b, color),
                       amc_plain_corner(c, color));
}

/* Returns whether the triangle of three neighbouring points can be cut off the polygon. */
static bool is_ear(pixel_path path, amc_vec2 a, amc_vec2 b, amc_vec2 c, double winding) {
    double bend = turn(a, b, c) * winding;
    if (bend <= 0) return bend == 0;
    for (const amc_vec2 *p = path.points; p < path.points + path.count; p++) {
        if (turn(c, a, *p) * winding >= 0 && turn(a, b, *p) * winding >= 0 &&
            turn(b, c, *p) * winding >= 0 && !amc_vec2_equal(*p, a) && !amc_vec2_equal(*p, b) &&
            !amc_vec2_equal(*p, c)) {
            return false;
        }
    }
    return true;
}

/* Triangulates a polygon by ear clipping. If its edges cross there may be no ear left, and the rest
 * is then not drawn. */
static void clip_ears(amc_batch *batch, amc_vec2 *points, size_t count, double winding,
                      SDL_Color color) {
    for (size_t tip = 0, tried = 0; count > 2 && tried < count; tip %= count) {
        amc_vec2 a = points[(tip + count - 1) % count], b = points[tip];
        amc_vec2 c = points[(tip + 1) % count];
        if (is_ear((pixel_path){points, count}, a, b, c, winding)) {
            add_triangle(batch, a, b, c, color);
            count--;
            memmove(&points[tip], &points[tip + 1], (count - tip) * sizeof *points);
            tip += count - 1;
            tried = 0;
        } else {
            tip++;
            tried++;
        }
    }
}

/* The fading edge lies outside the path, so that polygons with a common edge show no seam. */
void amc_fill_path(amc_batch *batch, amc_vec2 *points, size_t count, SDL_Color color) {
    pixel_path path = without_repeats(points, count, true);
    if (!path.closed || !is_near_picture(batch, amc_bounds_of(points, path.count), 1)) return;
    double winding = winding_of(path);
    add_strips(batch, path, (offset_line[]){{0, color}, {winding, CLEAR}}, 2);
    if (!is_convex(path, winding)) {
        clip_ears(batch, points, path.count, winding, color);
        return;
    }
    for (size_t i = 2; i < path.count; i++)
        add_triangle(batch, points[0], points[i - 1], points[i], color);
}

/* Returns how many chords a quarter of a circle needs, capped so that four such arcs fit in a
 * path. */
static size_t quarter_chords(double radius) {
    return (size_t)fmin(ceil(AMC_PI / 2 * sqrt(radius / (8 * FLATNESS))) + 1,
                        AMC_MAX_DRAW_POINTS / 4.0 - 1);
}

static size_t trace_ellipse(amc_vec2 center, amc_vec2 across, amc_vec2 down, amc_vec2 *points) {
    size_t count = 4 * quarter_chords(fmax(amc_vec2_length(across), amc_vec2_length(down)));
    amc_vec2 unit = {1, 0};
    amc_turn step = amc_turn_of(2 * AMC_PI / (double)count);
    for (size_t i = 0; i < count; i++, unit = amc_turn_vector(step, unit)) {
        points[i] = amc_vec2_add(
            center, amc_vec2_add(amc_vec2_scale(across, unit.x), amc_vec2_scale(down, unit.y)));
    }
    return count;
}

bool amc_fill_ellipse(amc_batch *batch, amc_vec2 center, amc_vec2 across, amc_vec2 down,
                      SDL_Color color) {
    double a = amc_vec2_length(across), b = amc_vec2_length(down), radius = SDL_max(a, b);
    if (!is_near_picture(batch, (amc_bounds){center, center}, radius + 1) || !(a * b > 0))
        return false;
    if (2 * radius <= AMC_LARGEST_DISC) {
        double padding;
        amc_uv_box uv = amc_disc_mask(2 * radius, &padding);
        amc_vec2 corners[4];
        amc_quad_about(center, amc_vec2_scale(across, padding), amc_vec2_scale(down, padding),
                       corners);
        return amc_batch_quad(batch, NULL, corners, uv, color);
    }
    amc_vec2 points[AMC_MAX_DRAW_POINTS];
    size_t count = trace_ellipse(center, amc_vec2_scale(across, fmax(1 - 0.5 / a, 0.5)),
                                 amc_vec2_scale(down, fmax(1 - 0.5 / b, 0.5)), points);
    amc_fill_path(batch, points, count, color);
    return true;
}

void amc_stroke_circle(amc_batch *batch, amc_vec2 center, double radius, double width,
                       SDL_Color color) {
    double outer = radius + width / 2;
    if (width >= 2 * radius) {
        amc_fill_ellipse(batch, center, amc_v2(outer, 0), amc_v2(0, outer), color);
    } else if (is_near_picture(batch, (amc_bounds){center, center}, outer + 1)) {
        amc_vec2 points[AMC_MAX_DRAW_POINTS];
        size_t count = trace_ellipse(center, amc_v2(radius, 0), amc_v2(0, radius), points);
        amc_stroke_path(batch, points, count, true, width, color);
    }
}

void amc_fill_rounded_box(amc_batch *batch, amc_vec2 center, amc_vec2 half, amc_turn turn,
                          double radius, SDL_Color color) {
    radius = fmin(radius, fmin(half.x, half.y));
    amc_bounds box = amc_box_about(center, amc_turned_size(turn, amc_vec2_scale(half, 2)));
    if (!(radius > 0) || !is_near_picture(batch, box, 1)) return;

    double x = half.x - radius, y = half.y - radius;
    amc_vec2 centers[] = {{x, y}, {-x, y}, {-x, -y}, {x, -y}};
    amc_vec2 points[AMC_MAX_DRAW_POINTS], radial = {fmax(radius - 0.5, radius / 2), 0};
    size_t chords = quarter_chords(radius), count = 0;
    amc_turn step = amc_turn_of(AMC_PI / 2 / (double)chords);
    for (size_t quarter = 0; quarter < 4; quarter++, radial = amc_v2(-radial.y, radial.x)) {
        amc_vec2 to_arc = radial;
        for (size_t i = 0; i < chords; i++, to_arc = amc_turn_vector(step, to_arc))
            points[count++] = amc_vec2_add(centers[quarter], to_arc);
        points[count++] = amc_vec2_add(centers[quarter], amc_v2(-radial.y, radial.x));
    }
    for (size_t i = 0; i < count; i++)
        points[i] = amc_vec2_add(center, amc_turn_vector(turn, points[i]));
    amc_fill_path(batch, points, count, color);
}
