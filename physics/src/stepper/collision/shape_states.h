/* A shape's state is the little that colliding needs of a shape and its body. The states lie side
 * by side, by proxy id, so a pair that has barely moved is judged without visiting Chipmunk's
 * objects.
 *
 * Chipmunk tells no one of a change to a shape, so each step *inspects* those that are near
 * another. */
#ifndef AMC_STEPPER_COLLISION_SHAPE_STATES_H
#define AMC_STEPPER_COLLISION_SHAPE_STATES_H

#include "stepper/broad_phase/proxies.h"
#include "stepper/chipmunk/shapes.h"
#include "stepper/collision/bullet_test.h"
#include "stepper/simd/double2.h"

typedef struct amc_shape_state {
    /* The fields of this group are always up to date in an awake shape, and otherwise once it has
     * been inspected. */

    cpBody *body;
    /* The shape was last put in the world with its body's centre of mass here, at this angle. */
    cpVect centre;
    double angle;
    /* The body begins the step with this velocity, which is zero unless it is awake. */
    float velocity_x, velocity_y, spin;
    /* No corner of the shape's core is further than this from the centre of mass, so a turn of one
     * radian moves its outline by no more. */
    float reach;
    /* A circle of this radius fits in the shape. It is zero unless the shape is awake. */
    float inner_radius;
    /* This is the radius of a circle about the centre of mass, and infinite in any other shape. */
    float ball_radius;
    /* In a body's first shape, this is the share of the step after which the body has hit something
     * solid. It is above one until then. */
    float hit_time;
    bool is_bullet;

    /* The fields of this group are those of the last inspection. */

    bool is_dynamic : 1, is_sensor : 1, is_bouncy : 1, has_joints : 1;
    /* Sleep is on, and the body is kinematic, so whatever touches it stays awake. */
    bool keeps_awake : 1;
    /* The shape's contacts may have been out of the stepper's hands since the last step. */
    bool edited : 1;
    uint32_t inspected_at;
    /* This changes with the shape's size, material, filter or collision type. */
    uint64_t fingerprint;
    /* This is the filter's group, or zero if that does not fit. */
    uint32_t group;
    /* This is the body's id during a solve, or zero if it has not been looked up. */
    uint32_t solver_id;
} amc_shape_state;

typedef struct amc_shape_states {
    /* All of the capacity is in use. */
    AMC_ARRAY(amc_shape_state) all;
    amc_bullet_test bullets;
    /* Some shape has been seen to be a bullet's. */
    bool any_bullet;
    /* No awake shape has been seen with a smaller inner radius than the inverse of this. */
    float thinness;
    /* This counts the steps. */
    uint32_t now;
    /* The proxies have the boxes that their shapes sweep in a step of this length. */
    double dt;
} amc_shape_states;

/* Reads the awake shapes that are new or edited. Returns false when out of memory. */
bool amc_shape_states_begin_step(amc_shape_states *states, amc_proxies *proxies, double dt);

/* Inspects the shapes that are listed, each of which comes once. */
void amc_shape_states_inspect(amc_shape_states *states, amc_proxies *proxies, const uint32_t *ids,
                              size_t count);

/* Reads the shapes that have woken since the step began. */
void amc_shape_states_read_woken(amc_shape_states *states, amc_proxies *proxies);

/* Returns the state of any shape, which is inspected unless it has been in this step. */
static inline amc_shape_state *amc_state_of(amc_shape_states *states, amc_proxies *proxies,
                                            uint32_t id) {
    amc_shape_state *state = &states->all.items[id];
    if (state->inspected_at != states->now) amc_shape_states_inspect(states, proxies, &id, 1);
    return state;
}

/* Returns the box that a shape sweeps as its body moves and turns by so much. */
static inline cpBB amc_swept_box(cpBB bb, double reach, cpVect move, double turn) {
    const double2 zero = {0, 0}, way = {move.x, move.y};
    double swing = cpfmin(fabs(turn), 2) * reach;
    double2 low = (double2){bb.l, bb.b} + double2_min(way, zero) - swing;
    double2 high = (double2){bb.r, bb.t} + double2_max(way, zero) + swing;
    return (cpBB){low[0], low[1], high[0], high[1]};
}

/* Puts an awake shape where its body is, and reads the body's motion. Returns the box that the
 * shape will sweep. */
static inline __attribute__((always_inline)) cpBB amc_state_follow_body(amc_shape_state *state,
                                                                        cpShape *shape, double dt) {
    const cpBody *body = shape->body;
    cpShapeType type = shape->klass->type;
    cpBB bb = amc_shape_follow_body(shape, type);
    state->centre = body->p;
    state->angle = body->a;
    state->velocity_x = (float)body->v.x;
    state->velocity_y = (float)body->v.y;
    state->spin = (float)body->w;
    const cpCircleShape *circle = (const cpCircleShape *)shape;
    bool is_ball = type == CP_CIRCLE_SHAPE && cpveql(circle->c, body->cog);
    state->ball_radius = is_ball ? (float)circle->r : INFINITY;
    state->hit_time = INFINITY;
    return amc_swept_box(bb, (double)state->reach, cpvmult(body->v, dt), body->w * dt);
}

#endif
