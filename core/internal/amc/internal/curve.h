/* A *curve* says where a tween is at any time. It is a plain value, so the physics thread can play
 * a copy for a body that glides. Times are in seconds, on the clock of the tween's Manager. */
#ifndef AMC_INTERNAL_CURVE_H
#define AMC_INTERNAL_CURVE_H

#include <amc/tween.h>

AMC_BEGIN_DECLS

/* Times that differ by less than this are the same time, since a sum of dt that should reach the
 * end of a leg exactly may round to just short of it. */
#define AMC_CURVE_TOLERANCE 1e-9

/* A value that is one number is kept in `x`. */
typedef struct amc_curve {
    amc_vec2 to;
    double start, seconds, rest;
    /* Both are infinite in a curve that repeats forever. */
    double legs, end;
    /* No part of a value is larger in magnitude. */
    double limit;
    amc_easing easing;
    bool back_and_forth, relative;
} amc_curve;

typedef struct amc_curve_point {
    /* The value has gone this share of the way from the start to the target. */
    double fraction;
    /* It has jumped from the target back to the start this many times, to repeat. */
    double restarts;
} amc_curve_point;

amc_curve_point amc_curve_at(const amc_curve *curve, double time);

/* Returns the way from the start to the target. */
static inline amc_vec2 amc_curve_span(const amc_curve *curve, amc_vec2 from) {
    return curve->relative ? curve->to : amc_vec2_sub(curve->to, from);
}

static inline double amc_curve_part(const amc_curve *curve, double from, double to,
                                    double fraction) {
    if (fraction == 1 && !curve->relative) return to;
    double part = from + (curve->relative ? to : to - from) * fraction;
    return fabs(part) > curve->limit ? copysign(curve->limit, part) : part;
}

/* Returns exactly `from` for a fraction of 0, and exactly the target for 1. */
static inline amc_vec2 amc_curve_value(const amc_curve *curve, amc_vec2 from, double fraction) {
    return amc_v2(amc_curve_part(curve, from.x, curve->to.x, fraction),
                  amc_curve_part(curve, from.y, curve->to.y, fraction));
}

typedef enum amc_glide_operation {
    /* The body is to play `curve`, from wherever it is when that starts. */
    AMC_GLIDE_OPEN,
    /* The tween has gone from the main thread. The body plays it no further than `time`. */
    AMC_GLIDE_CLOSE,
    /* The Manager's clock has moved on, or has been paused or resumed. */
    AMC_GLIDE_SYNC
} amc_glide_operation;

/* The animator tells a kinematic body of one of its tweens with this. Each tween is opened once,
 * and then closed once unless the body is removed first. */
typedef struct amc_glide_order {
    amc_glide_operation operation;
    /* The tween is of the body's angle, and not of its position. */
    bool turns;
    bool paused;
    /* This is the serial of the tween's node. */
    uint64_t tween;
    /* Except in a close, `time` is the Manager's clock. */
    double time;
    /* No frame since the last sync was longer. */
    double longest_dt;
    amc_curve curve;
} amc_glide_order;

AMC_END_DECLS

#endif
