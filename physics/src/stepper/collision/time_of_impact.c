#include "stepper/collision/time_of_impact.h"

#include "stepper/collision/tolerances.h"
#include "stepper/simd/rotation.h"

/* A shape that spins fast beside another advances slowly, and is then taken to hit. */
enum { MAX_ADVANCES = 48 };

/* A core that is already near a shape may close this share of what is left in one step. */
#define GAP_CLOSING_SHARE 0.1

typedef union shape_copy {
    cpCircleShape circle;
    cpSegmentShape segment;
    amc_polygon_copy polygon;
} shape_copy;

static cpVect centre_at(const amc_sweep *sweep, double time) {
    return cpvadd(sweep->centre, cpvmult(sweep->move, time));
}

static bool is_still(const amc_sweep *sweep) {
    return sweep->turn == 0 && cpveql(sweep->move, cpvzero);
}

static bool can_be_moved(const amc_sweep *sweep) {
    return is_still(sweep) || sweep->shape->klass->type != CP_POLY_SHAPE ||
           ((const cpPolyShape *)sweep->shape)->count <= AMC_MAX_COPIED_CORNERS;
}

static const cpShape *shape_at(const amc_sweep *sweep, double time, shape_copy *copy) {
    const cpShape *shape = sweep->shape;
    if (time == 0 || is_still(sweep)) return shape;
    cpVect turn = amc_rotation_by(sweep->turn * time);
    cpVect origin = cpvsub(centre_at(sweep, time), cpvrotate(sweep->centre, turn));
    cpTransform onward = {turn.x, turn.y, -turn.y, turn.x, origin.x, origin.y};

    if (shape->klass->type == CP_CIRCLE_SHAPE) {
        copy->circle = *(const cpCircleShape *)shape;
        copy->circle.tc = cpTransformPoint(onward, copy->circle.tc);
        return &copy->circle.shape;
    }
    if (shape->klass->type == CP_SEGMENT_SHAPE) {
        cpSegmentShape *segment = &copy->segment;
        *segment = *(const cpSegmentShape *)shape;
        segment->ta = cpTransformPoint(onward, segment->ta);
        segment->tb = cpTransformPoint(onward, segment->tb);
        segment->tn = cpvrotate(segment->tn, turn);
        return &segment->shape;
    }
    const cpPolyShape *given = (const cpPolyShape *)shape;
    amc_polygon_copy *moved = &copy->polygon;
    memcpy(&moved->polygon, given, offsetof(cpPolyShape, planes));
    moved->polygon.planes = moved->corners;
    for (int i = 0; i < given->count; i++) {
        moved->corners[i] = (struct cpSplittingPlane){cpTransformPoint(onward, given->planes[i].v0),
                                                      cpvrotate(given->planes[i].n, turn)};
    }
    return &moved->polygon.shape;
}

static double swing_of(const amc_sweep *sweep) {
    return sweep->turn != 0 ? fabs(sweep->turn) * sweep->reach : 0;
}

/* The shapes have met once they are within `tolerance` of overlapping by `depth`. `shapes` is left
 * with them as they then are. */
static bool advance(const amc_sweep *a, const amc_sweep *b, double depth, double tolerance,
                    shape_copy copies[2], const cpShape *shapes[2], amc_meeting *found) {
    if (!can_be_moved(a) || !can_be_moved(b)) return false;
    cpVect approach = cpvsub(a->move, b->move);
    double swing = swing_of(a) + swing_of(b), travel = cpvlength(approach) + swing;
    found->time = 0;
    for (int i = 0;; i++) {
        shapes[0] = shape_at(a, found->time, &copies[0]);
        shapes[1] = shape_at(b, found->time, &copies[1]);
        amc_proximity_find(shapes[0], shapes[1], travel * (1 - found->time) + tolerance,
                           &found->manifold);
        if (!found->manifold.count) return false;
        double gap = amc_separation_at(&found->manifold, 0) + depth;
        double closing = cpvdot(approach, found->manifold.normal) + swing;
        if (!(closing > 0)) return false;
        found->clear_time = cpfmax(found->time + (gap - 2 * depth) / closing, 0);
        found->touch_time = cpfmax(found->time + (gap - 0.75 * depth) / closing, 0);
        if (gap <= tolerance || i == MAX_ADVANCES) return true;
        found->time += gap / closing;
        if (!(found->time <= 1)) return false;
    }
}

bool amc_time_of_impact(const amc_sweep *a, const amc_sweep *b, double depth, amc_meeting *found) {
    shape_copy copies[2];
    const cpShape *shapes[2];
    if (!advance(a, b, depth, depth / 2, copies, shapes, found)) return false;
    amc_proximity_heed_neighbours(shapes[0], shapes[1], depth, &found->manifold);
    if (!found->manifold.count) return false;
    found->cornering =
        amc_proximity_cornering(shapes[0], shapes[1], &found->manifold, cpvsub(b->move, a->move),
                                AMC_CLIPPING_DEPTHS * depth);
    amc_manifold_to_arms(&found->manifold, centre_at(a, found->time), centre_at(b, found->time));
    found->turn_a = a->turn * found->time;
    found->turn_b = b->turn * found->time;
    return found->cornering != AMC_CLIPPING;
}

double amc_time_of_core_impact(const amc_sweep *carrier, amc_disc core, const amc_sweep *other) {
    static const cpShapeClass circles = {CP_CIRCLE_SHAPE};
    cpCircleShape circle = {{&circles}, .tc = core.centre};
    amc_meeting found;
    amc_proximity_find(&circle.shape, other->shape, 2 * core.radius, &found.manifold);
    double distance = found.manifold.count ? amc_separation_at(&found.manifold, 0) : HUGE_VAL;
    if (!(distance > 0)) return HUGE_VAL;

    /* Rounding would let a centre through that went on closing its gap for ever. */
    bool is_at_limit = distance < 1e-3 * core.radius;
    circle.r = cpfmin(core.radius, distance * (is_at_limit ? 1 : 1 - GAP_CLOSING_SHARE));
    amc_sweep sweep = {&circle.shape, carrier->centre, carrier->move, carrier->turn,
                       cpvdist(core.centre, carrier->centre)};
    shape_copy copies[2];
    const cpShape *shapes[2];
    double tolerance = circle.r * GAP_CLOSING_SHARE / 4;
    return advance(&sweep, other, 0, tolerance, copies, shapes, &found) ? found.time : HUGE_VAL;
}
