/* Seeded spaces for comparing the tuned step with Chipmunk's. The same calls on two worlds build
 * the same scene. */
#ifndef AMC_TESTS_STEPPER_WORLD_H
#define AMC_TESTS_STEPPER_WORLD_H

#include "support/check.h"
#include "support/chosen_stepper.h"

#include <amc/geometry.h>
#include <amc/internal/array.h>
#include <amc/random.h>
#include <amc/stepper.h>

#define DT (1.0 / 60)

/* In a test's run as NAME.substeps, TUNED has sub-steps too. */
typedef enum step_kind { STOCK, TUNED, SUBSTEPS } step_kind;

typedef enum shape_form {
    CIRCLE,
    BOX,
    POLYGON,
    ROUNDED,
    CAPSULE,
    MANY_SIDED,
    SHAPE_FORMS
} shape_form;

enum { JOINT_KINDS = 10, MOST_SHAPES = 4096 };

typedef struct world {
    cpSpace *space;
    amc_stepper *stepper; /* This is null for the stock step. */
    amc_rng rng;
    double unit; /* This is the length of a typical body. */
    AMC_ARRAY(cpBody *) bodies;
    AMC_ARRAY(cpShape *) shapes;
    AMC_ARRAY(cpConstraint *) joints;
    int *numbers; /* Each shape's user data points at its own number here. */
} world;

/* Makes a world with a gravity of ten units, and a slop of a hundredth of a unit. */
world world_new(step_kind kind, uint64_t seed, double unit);
void world_add_stepper(world *scene);
void world_free(world *scene);
void world_step(world *scene, int steps);

double world_random(world *scene, double low, double high);
int shape_number(const cpShape *shape);

/* The functions below take lengths as multiples of the world's `unit`. */
cpBody *world_add_body(world *scene, cpBody *body, double x, double y);
cpShape *world_add_shape(world *scene, cpShape *shape);
cpShape *world_add_form(world *scene, cpBody *body, shape_form form, double size);
cpShape *world_drop(world *scene, shape_form form, double size, double x, double y);
cpShape *world_add_wall(world *scene, cpVect from, cpVect to);
cpConstraint *world_add_joint(world *scene, int kind, cpBody *a, cpBody *b);

/* Adds a floor from x = 0 to `width`, and two tall walls. */
void world_add_bin(world *scene, double width);

/* Adds a grid of bodies of every form, in a bin. */
void world_add_heap(world *scene, int columns, int rows);

/* Adds a box of unit mass. */
cpBody *world_drop_box(world *scene, double width, double height, double x, double y);

/* Builds one scene under each step. The variant also gives the seed. */
typedef void world_builder(world *scene, int variant);
void worlds_build(world scenes[2], world_builder *build, int variant, double unit);
void worlds_free(world scenes[2]);

/* Steps both worlds, after which their bodies must agree to within `tolerance`, in units. */
void assert_same_motion(world scenes[2], int steps, double tolerance);

/* Hashes the bits of every body's position and velocity. */
uint64_t world_hash(const world *scene);

#endif
