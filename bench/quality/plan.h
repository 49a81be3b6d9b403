/* A scene as plain data, from which each engine builds its world and which the measures read. */
#ifndef AMC_QUALITY_PLAN_H
#define AMC_QUALITY_PLAN_H

#include <amc/geometry.h>

enum { QUALITY_HZ = 60, QUALITY_MAX_CORNERS = 4 };

/* A shape is everything within `radius` of a point, a segment or a convex polygon, in its body's
 * coordinates. A polygon's corners run anticlockwise. */
typedef struct quality_shape {
    amc_vec2 corners[QUALITY_MAX_CORNERS];
    int corner_count;
    double radius;
} quality_shape;

/* A body starts upright, and its centre of mass is its origin. */
typedef struct quality_body {
    amc_vec2 position, velocity;
    /* A density of zero makes the body static. */
    double density;
    /* A contact takes the geometric mean of its two bodies' values. */
    double friction, bounce;
    /* Bodies that share a group other than zero do not collide. Joined bodies always share one. */
    int group;
    bool starts_asleep;
    /* A loop's shapes are the links of a closed chain, which runs clockwise and holds bodies in. */
    bool is_loop;
    size_t first_shape, shape_count;
} quality_body;

/* Every joint is a pivot, and may have limits, a motor and a spring. Angles and rates are b's less
 * a's, and each optional part is left out when zero. */
typedef struct quality_joint {
    size_t a, b;
    /* The pivot is in world coordinates, at the bodies' starting positions. */
    amc_vec2 pivot;
    double min_angle, max_angle;
    /* A motor with a rate of zero acts as friction. */
    double motor_rate, motor_torque;
    /* The spring pulls the angle towards zero. */
    double spring_hz, spring_damping_ratio;
} quality_joint;

/* A batch is the bodies and joints that enter the world together, and leave it together. */
typedef struct quality_batch {
    /* The batch is added and removed just before the steps with these numbers, counting from 0. */
    int added_at, removed_at;
    size_t first_body, body_end, first_joint, joint_end;
} quality_batch;

typedef struct quality_plan {
    amc_vec2 gravity;
    /* If this is set, bodies sleep after half a second below 0.05 units a second. */
    bool allows_sleep;
    /* A body whose centre is further than `bound_radius` from `bound_center` has escaped. */
    amc_vec2 bound_center;
    double bound_radius;

    quality_shape *shapes;
    quality_body *bodies;
    quality_joint *joints;
    /* The first batch is there from the start, and stays. */
    quality_batch *batches;
    size_t shape_count, body_count, joint_count, batch_count;
    /* This is set if an addition failed, in which case the plan must not be used. */
    bool out_of_memory;
} quality_plan;

typedef struct quality_pose {
    amc_vec2 position;
    double angle;
} quality_pose;

quality_shape quality_circle(double radius);
quality_shape quality_capsule(amc_vec2 from, amc_vec2 to, double radius);
quality_shape quality_box(amc_vec2 center, double width, double height);

/* Bodies and joints go into the latest batch, and shapes onto the latest body. */
void quality_add_batch(quality_plan *plan, int added_at, int removed_at);
/* Returns the index of the body. */
size_t quality_add_body(quality_plan *plan, quality_body body);
void quality_add_shape(quality_plan *plan, quality_shape shape);
void quality_add_joint(quality_plan *plan, quality_joint joint);

/* Returns whether a batch is in the world during the step with that number. */
bool quality_batch_is_live(const quality_batch *batch, int step);

/* Returns where a joint's pivot lies in the coordinates of one of its bodies. */
amc_vec2 quality_anchor(const quality_plan *plan, const quality_joint *joint, size_t body);

amc_vec2 quality_to_world(quality_pose pose, amc_vec2 local);

void quality_plan_destroy(quality_plan *plan);

#endif
