/* When two moving shapes first meet, by conservative advancement.
 *
 * With the shapes' separation s along their normal n, their moves m and turns θ over the step, and
 * their reaches r, the gap closes no faster than
 *
 *     c = (ma - mb) · n + |θa| ra + |θb| rb
 *
 * So they cannot overlap by a depth d before another (s + d) / c of the step has passed. They are
 * put there and measured again, until they overlap or the step is over. */
#ifndef AMC_STEPPER_COLLISION_TIME_OF_IMPACT_H
#define AMC_STEPPER_COLLISION_TIME_OF_IMPACT_H

#include "stepper/collision/proximity.h"

/* This is a convex shape that moves steadily through one step. */
typedef struct amc_sweep {
    const cpShape *shape;
    /* The shape turns about its body's centre of mass, which starts here. */
    cpVect centre, move;
    double turn, reach;
} amc_sweep;

/* This is how two shapes meet. */
typedef struct amc_meeting {
    /* This share of the step has passed, and the bodies have turned by so much. */
    double time, turn_a, turn_b;
    /* After these shares they were still just apart, and had only just begun to overlap. */
    double clear_time, touch_time;
    amc_cornering cornering;
    /* Each point is an arm from its body's centre of mass. */
    amc_manifold manifold;
} amc_meeting;

/* Returns whether the shapes come to overlap by about `depth`, and do more than clip each other. If
 * so it says how. They are in the order of their cpShapeType. */
bool amc_time_of_impact(const amc_sweep *a, const amc_sweep *b, double depth, amc_meeting *found);

/* Returns when a disc that is carried by `carrier` meets a shape, or INFINITY. The disc is first
 * made small enough not to touch, so that its centre can come nearer and yet never get in. */
double amc_time_of_core_impact(const amc_sweep *carrier, amc_disc core, const amc_sweep *other);

/* Makes a manifold's points arms from these two centres. */
static inline void amc_manifold_to_arms(amc_manifold *found, cpVect centre_a, cpVect centre_b) {
    for (int i = 0; i < found->count; i++) {
        found->points[i].on_a = cpvsub(found->points[i].on_a, centre_a);
        found->points[i].on_b = cpvsub(found->points[i].on_b, centre_b);
    }
}

#endif
