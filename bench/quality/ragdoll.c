#include "ragdoll.h"

enum { PELVIS, CHEST, HEAD, THIGH, SHIN, UPPER_ARM, FOREARM, BONE_KINDS };

/* A bone is an upright capsule between two heights, and hangs from its parent at a third. */
typedef struct bone {
    int parent;
    double bottom, top, radius, pivot;
    double min_degrees, max_degrees, friction_torque;
} bone;

static const bone bones[BONE_KINDS] = {
    [PELVIS] = {PELVIS, 0.63, 0.67, 0.1},
    [CHEST] = {PELVIS, 0.77, 1.03, 0.09, 0.7, -45, 0, 0.025},
    [HEAD] = {CHEST, 1.14, 1.22, 0.08, 1.1, -50, 20, 0.012},
    [THIGH] = {PELVIS, 0.35, 0.6, 0.06, 0.6, -10, 70, 0.05},
    [SHIN] = {THIGH, 0.05, 0.3, 0.05, 0.33, -90, -4, 0.025},
    [UPPER_ARM] = {CHEST, 0.8, 1.05, 0.035, 1.05, -20, 140, 0.025},
    [FOREARM] = {UPPER_ARM, 0.55, 0.8, 0.03, 0.8, 10, 100, 0.005},
};

/* The feet are this far ahead of the knees, so that a figure topples into its neighbours. If it
 * landed bolt upright, Box2D 3.1.1 would throw it straight back up, and measure no overlap. */
static const double TOE = -0.08;

void quality_add_ragdoll(quality_plan *plan, amc_vec2 feet, int group) {
    static const int order[] = {PELVIS, CHEST,     HEAD,    THIGH,     SHIN,   THIGH,
                                SHIN,   UPPER_ARM, FOREARM, UPPER_ARM, FOREARM};
    size_t latest[BONE_KINDS] = {0};
    for (size_t i = 0; i < sizeof order / sizeof *order; i++) {
        const bone *part = &bones[order[i]];
        double half = (part->top - part->bottom) / 2;
        latest[order[i]] =
            quality_add_body(plan, (quality_body){{feet.x, feet.y + part->bottom + half},
                                                  .density = 1,
                                                  .friction = 0.2,
                                                  .group = group});
        amc_vec2 lower_end = {order[i] == SHIN ? TOE : 0, -half};
        quality_add_shape(plan, quality_capsule(lower_end, amc_v2(0, half), part->radius));
        if (order[i] == PELVIS) continue;
        quality_add_joint(plan, (quality_joint){latest[part->parent],
                                                latest[order[i]],
                                                {feet.x, feet.y + part->pivot},
                                                .min_angle = part->min_degrees * AMC_PI / 180,
                                                .max_angle = part->max_degrees * AMC_PI / 180,
                                                .motor_torque = part->friction_torque,
                                                .spring_hz = 5,
                                                .spring_damping_ratio = 0.5});
    }
}
