/* What is in one mover's way during one move.
 *
 * An *obstacle* is the Minkowski difference of one of the mover's colliders and a solid one of
 * another body: the set of moves after which the two would overlap. So the mover is a point among
 * convex obstacles. That point starts at the origin, and is called its *offset*.
 *
 * Two depths keep it from catching on seams:
 *
 *     ----------------------  the obstacle's surface
 *     - - - - o - - - - - -   rest depth: the mover stops here, so that the step finds a contact
 *     ......................  tolerance: only a way that goes deeper than this is blocked
 *
 * A mover that rests on one tile is above the tolerance of the next, and so never meets its side.
 */
#ifndef AMC_MOVER_OBSTACLES_H
#define AMC_MOVER_OBSTACLES_H

#include "body/shape_cast.h"
#include "body/shared_body.h"

#include <amc/internal/array.h>

/* A solid is a collider that can stop a mover, placed where it is at the end of the tick. */
typedef struct amc_solid {
    const amc_shared_body *body;
    amc_placed_collider placed;
    /* These are of its body's origin, in units and radians a second. */
    amc_vec2 velocity;
    double spin;
    bool is_dynamic, is_mover;
    /* The step pushes it out of even the least overlap, so the mover stops at its very surface. */
    bool shuns_overlap;
} amc_solid;

/* A *loose* solid is one that can be pushed or stopped, as a static or kinematic one cannot. */
static inline bool amc_is_loose(const amc_solid *solid) {
    return solid->is_dynamic || solid->is_mover;
}

typedef struct amc_obstacle {
    amc_solid solid;
    const amc_collider *own;
    /* The difference has no `points` here, since those may move. They start at `first_point`. */
    amc_collider difference;
    size_t first_point;
    amc_bounds bounds;
    /* It is one-way, and the mover was in it already as the tick began. */
    bool is_passing;
} amc_obstacle;

typedef struct amc_obstacles amc_obstacles;

/* All of this is scratch. */
struct amc_obstacles {
    /* This calls amc_obstacles_add for each solid that may overlap a box of the world. */
    void (*gather)(amc_obstacles *obstacles, amc_bounds box);
    void *context;
    const amc_shared_body *mover;
    amc_basis start;
    double dt, slop, tolerance;
    /* This holds the mover's solid colliders, about its origin. */
    amc_bounds extent;
    bool is_solid;

    /* The list has every obstacle that meets `covered`, which grows by `slack` more than needed. */
    AMC_ARRAY(amc_obstacle) all;
    AMC_ARRAY(amc_vec2) points;
    amc_bounds covered;
    double slack;
    bool any_dynamic, out_of_memory;

    /* While these are set, casts pass through that body, every one-way solid, every loose one, and
     * each piece of a grid that the mover is in by way of a hidden edge. */
    const amc_shared_body *ignored;
    bool ignores_one_way, ignores_loose, ignores_hidden_edges;
};

/* This is what stops a cast. */
typedef struct amc_block {
    bool found;
    /* The mover can go this far. */
    double distance;
    /* The normal points out of the solid, at this point of the world. */
    amc_vec2 normal, point;
    /* That point is on a face of the solid, and not on a corner or a curve. */
    bool is_on_a_face;
    amc_solid solid;
} amc_block;

/* Begins a move, in which the mover is expected to stay within `slack` of where it starts. */
void amc_obstacles_begin(amc_obstacles *obstacles, const amc_shared_body *mover, amc_pose start,
                         double slack);
void amc_obstacles_add(amc_obstacles *obstacles, const amc_solid *solid);
void amc_obstacles_free(amc_obstacles *obstacles);

/* Returns the first thing that stops the mover on its way from an offset. `direction` is a unit
 * vector. This and amc_obstacles_way_out may rebuild the list. */
amc_block amc_obstacles_cast(amc_obstacles *obstacles, amc_vec2 from, amc_vec2 direction,
                             double length);

/* Does the same for one obstacle of the list. */
amc_block amc_obstacle_cast(const amc_obstacles *obstacles, const amc_obstacle *obstacle,
                            amc_vec2 from, amc_vec2 direction, double length);

/* Returns whether the mover gives way to a solid that it is in, along this unit vector. */
typedef bool amc_yield_rule(const void *context, const amc_solid *solid, amc_vec2 way);

/* Of the obstacles that the mover is too deep in and yields to, this returns the deepest. The way
 * out of it, to the rest depth, is `distance` along `normal`. If that would only lead into the next
 * piece of a grid, the way is through the nearest face instead. */
amc_block amc_obstacles_way_out(amc_obstacles *obstacles, amc_vec2 at, amc_yield_rule *yields,
                                const void *context);

/* Returns whether a short ray of the world, beside the mover, meets any solid. */
bool amc_obstacles_stop_ray(const amc_obstacles *obstacles, amc_vec2 from, amc_vec2 direction,
                            double length);

/* Returns the mover's width or height, whichever is greater. */
static inline double amc_obstacles_mover_size(const amc_obstacles *obstacles) {
    amc_vec2 size = amc_vec2_sub(obstacles->extent.max, obstacles->extent.min);
    return fmax(size.x, size.y);
}

/* Returns how fast a solid moves at a point of the world. */
static inline amc_vec2 amc_solid_velocity_at(const amc_solid *solid, amc_vec2 point) {
    amc_vec2 arm = amc_vec2_sub(point, solid->placed.basis.origin);
    return amc_vec2_moved(solid->velocity, amc_v2(-arm.y, arm.x), solid->spin);
}

#endif
