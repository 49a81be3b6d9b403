#include "overlap.h"

#include <stdlib.h>

/* Shapes that were laid out edge to edge overlap by less than this, through rounding alone. */
static const double LEAST_DEPTH = 1e-4;

/* A shape's core is the point, segment or polygon that its radius surrounds. */

static amc_vec2 next_corner(const quality_shape *shape, int corner) {
    return shape->corners[(corner + 1) % shape->corner_count];
}

/* Returns how far the whole of b's core lies beyond a's, along a direction of unit length. */
static double gap_along(const quality_shape *a, const quality_shape *b, amc_vec2 direction) {
    double a_end = -HUGE_VAL, b_start = HUGE_VAL;
    for (int i = 0; i < a->corner_count; i++)
        a_end = fmax(a_end, amc_vec2_dot(a->corners[i], direction));
    for (int i = 0; i < b->corner_count; i++)
        b_start = fmin(b_start, amc_vec2_dot(b->corners[i], direction));
    return b_start - a_end;
}

/* Returns the widest gap across or along any of a's edges. Looking along an edge is what separates
 * two segments that lie on one line. */
static double gap_from_edges(const quality_shape *a, const quality_shape *b) {
    double widest = -HUGE_VAL;
    for (int i = 0; a->corner_count > 1 && i < a->corner_count; i++) {
        amc_vec2 along = amc_vec2_normalize(amc_vec2_sub(next_corner(a, i), a->corners[i]));
        widest = fmax(widest, gap_along(a, b, amc_v2(along.y, -along.x)));
        widest = fmax(widest, gap_along(a, b, along));
    }
    return widest;
}

static double distance_to_segment(amc_vec2 point, amc_vec2 from, amc_vec2 to) {
    amc_vec2 edge = amc_vec2_sub(to, from);
    double squared = amc_vec2_dot(edge, edge);
    double share = squared > 0 ? amc_vec2_dot(amc_vec2_sub(point, from), edge) / squared : 0;
    return amc_vec2_length(amc_vec2_sub(point, amc_vec2_lerp(from, to, fmin(fmax(share, 0), 1))));
}

static double distance_from_corners(const quality_shape *a, const quality_shape *b) {
    double least = HUGE_VAL;
    for (int i = 0; i < a->corner_count; i++)
        for (int j = 0; j < b->corner_count; j++)
            least =
                fmin(least, distance_to_segment(a->corners[i], b->corners[j], next_corner(b, j)));
    return least;
}

double quality_depth(const quality_shape *a, const quality_shape *b) {
    double gap = fmax(gap_from_edges(a, b), gap_from_edges(b, a));
    /* Cores that are apart may be nearest at two corners, where no edge gives the direction. */
    if (gap > 0 || isinf(gap)) gap = fmin(distance_from_corners(a, b), distance_from_corners(b, a));
    return a->radius + b->radius - gap;
}

typedef struct placed_shape {
    amc_bounds box;
    const quality_body *body;
    quality_shape shape;
} placed_shape;

static placed_shape place(const quality_body *body, quality_shape shape, quality_pose pose) {
    amc_bounds box = {{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
    for (int i = 0; i < shape.corner_count; i++) {
        amc_vec2 at = shape.corners[i] = quality_to_world(pose, shape.corners[i]);
        box.min =
            amc_v2(fmin(box.min.x, at.x - shape.radius), fmin(box.min.y, at.y - shape.radius));
        box.max =
            amc_v2(fmax(box.max.x, at.x + shape.radius), fmax(box.max.y, at.y + shape.radius));
    }
    return (placed_shape){box, body, shape};
}

static size_t place_all(const quality_plan *plan, const quality_pose *poses, int step,
                        placed_shape *placed) {
    size_t count = 0;
    for (const quality_batch *batch = plan->batches; batch < plan->batches + plan->batch_count;
         batch++) {
        if (!quality_batch_is_live(batch, step)) continue;
        for (size_t i = batch->first_body; i < batch->body_end; i++) {
            const quality_body *body = &plan->bodies[i];
            for (size_t nth = 0; nth < body->shape_count; nth++)
                placed[count++] = place(body, plan->shapes[body->first_shape + nth], poses[i]);
        }
    }
    return count;
}

static int by_left_edge(const void *left, const void *right) {
    double a = ((const placed_shape *)left)->box.min.x,
           b = ((const placed_shape *)right)->box.min.x;
    return (a > b) - (a < b);
}

static bool should_collide(const quality_body *a, const quality_body *b) {
    return a != b && (a->density > 0 || b->density > 0) && (!a->group || a->group != b->group);
}

bool quality_find_overlap(const quality_plan *plan, const quality_pose *poses, int step,
                          quality_overlap *found) {
    placed_shape *placed = calloc(plan->shape_count, sizeof *placed);
    if (!placed) return false;
    size_t count = place_all(plan, poses, step, placed), pairs = 0;
    qsort(placed, count, sizeof *placed, by_left_edge);

    double deepest = 0, sum = 0;
    for (const placed_shape *a = placed, *end = placed + count; a < end; a++) {
        for (const placed_shape *b = a + 1; b < end && b->box.min.x <= a->box.max.x; b++) {
            if (b->box.min.y > a->box.max.y || a->box.min.y > b->box.max.y) continue;
            double depth =
                should_collide(a->body, b->body) ? quality_depth(&a->shape, &b->shape) : 0;
            if (depth < LEAST_DEPTH) continue;
            deepest = fmax(deepest, depth);
            sum += depth;
            pairs++;
        }
    }
    free(placed);
    *found = (quality_overlap){deepest, pairs ? sum / (double)pairs : 0};
    return true;
}
