/* The benchmark scenes as plain data, which a builder turns into one engine's world. */
#ifndef AMC_SCENES_SCENE_H
#define AMC_SCENES_SCENE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Every scene runs with these settings, and with sleeping off. */
#define AMC_SCENE_HZ 60
#define AMC_SCENE_ITERATIONS 10
#define AMC_SCENE_SLOP 0.01
#define AMC_SCENE_MASS 1.0

#define AMC_SCENE_MAX_BODIES 1000000
#define AMC_SCENE_MAX_CORNERS 6
#define AMC_SCENE_SIDES 4
#define AMC_SCENE_WORLD SIZE_MAX /* This stands for the fixed end of a joint. */

typedef enum amc_scene_kind {
    AMC_SCENE_PILE,
    AMC_SCENE_PYRAMIDS,
    AMC_SCENE_SWARM,
    AMC_SCENE_TUMBLER,
    AMC_SCENE_CHAINS,
    AMC_SCENE_CHURN,
    AMC_SCENE_KINDS
} amc_scene_kind;

typedef struct amc_scene_vec {
    double x, y;
} amc_scene_vec;

typedef enum amc_scene_form { AMC_SCENE_CIRCLE, AMC_SCENE_BOX, AMC_SCENE_HEXAGON } amc_scene_form;

/* A shape is centred on its body. */
typedef struct amc_scene_shape {
    amc_scene_form form;
    double radius;        /* This sizes a circle, or a hexagon to its corners. */
    double width, height; /* These size a box. */
} amc_scene_shape;

typedef struct amc_scene_body {
    amc_scene_shape shape;
    amc_scene_vec position, velocity;
    double angle;
    double friction, elasticity; /* A contact multiplies the values of its two shapes. */
} amc_scene_body;

/* Every joint is a pivot. The bodies that it joins do not collide with each other. */
typedef struct amc_scene_joint {
    size_t a, b;         /* These index `bodies`, but `a` may be AMC_SCENE_WORLD. */
    amc_scene_vec pivot; /* This is in world coordinates, as the scene starts. */
} amc_scene_joint;

typedef struct amc_scene {
    amc_scene_kind kind;
    amc_scene_vec gravity;

    amc_scene_body *bodies; /* These are all dynamic. */
    size_t body_count;
    amc_scene_joint *joints;
    size_t joint_count;

    amc_scene_body walls[AMC_SCENE_SIDES]; /* The walls are static, upright boxes. */
    amc_scene_vec low, high;               /* These are the corners of the room inside them. */

    /* With a spin (radians a second), these upright boxes form one kinematic body that turns about
     * the origin. Without one there is no drum. */
    double drum_spin;
    amc_scene_body drum[AMC_SCENE_SIDES];

    /* Each tick removes this many bodies; see amc_scene_churned. Each is replaced in the same tick
     * by a new one, at rest where it was, so that the pile stays a pile. */
    size_t churn_count;
} amc_scene;

const char *amc_scene_name(amc_scene_kind kind);
bool amc_scene_find(const char *name, amc_scene_kind *kind);
size_t amc_scene_usual_size(amc_scene_kind kind);

/* Lays out a scene, which is always the same for the same arguments. Returns false when out of
 * memory, or when body_count is not between 1 and AMC_SCENE_MAX_BODIES. */
bool amc_scene_init(amc_scene *scene, amc_scene_kind kind, size_t body_count);
void amc_scene_destroy(amc_scene *scene);

/* Returns the index of the nth of the churn_count bodies that a tick replaces. The bodies of one
 * tick are all different, and are spread over the whole pile. */
size_t amc_scene_churned(const amc_scene *scene, uint64_t tick, size_t nth);

/* Writes a polygon's corners, anticlockwise, and returns how many: none for a circle. */
int amc_scene_corners(const amc_scene_shape *shape, amc_scene_vec corners[AMC_SCENE_MAX_CORNERS]);

#endif
