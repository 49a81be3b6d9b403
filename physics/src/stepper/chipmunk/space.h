/* What amc needs of a space that Chipmunk's functions do not offer. */
#ifndef AMC_STEPPER_CHIPMUNK_SPACE_H
#define AMC_STEPPER_CHIPMUNK_SPACE_H

#include <chipmunk/chipmunk.h>

#include <stdbool.h>

/* Gives the index of static and sleeping shapes another function for a shape's box. It is called
 * whenever a shape falls asleep or one of them is reindexed, and at other times too. */
void amc_space_watch_statics(cpSpace *space, cpSpatialIndexBBFunc box_of_shape);

/* Visits every shape whose box may overlap this one. Unlike Chipmunk's queries, the two functions
 * here heed no filter and run no post-step callback, so `visit` must change nothing. */
void amc_space_each_in_box(cpSpace *space, cpBB box, cpSpaceShapeIteratorFunc visit, void *context);

/* Visits every shape whose box a ray may enter, roughly the nearest first. `visit` returns the
 * fraction of the ray past which no shape is of interest. */
void amc_space_each_on_ray(cpSpace *space, cpVect from, cpVect to,
                           double (*visit)(cpShape *shape, void *context), void *context);

/* Visits every shape of the dynamic bodies that are awake, and of the kinematic ones. `visit` may
 * add shapes to a static body. */
void amc_space_each_awake_shape(cpSpace *space, cpSpaceShapeIteratorFunc visit, void *context);

/* Returns how many arbiters the last step solved. */
size_t amc_space_count_contacts(const cpSpace *space);

size_t amc_space_count_handlers(const cpSpace *space);

/* A census counts what is in a space, awake or not. */
typedef struct amc_space_census {
    size_t bodies, shapes, handlers, callbacks;
    /* Some constraint was not made by amc. */
    bool has_foreign_constraint;
} amc_space_census;

amc_space_census amc_space_take_census(const cpSpace *space);

/* Runs the post-step callbacks that are waiting. */
void amc_space_run_callbacks(cpSpace *space);

/* As cpSpaceAddPostStepCallback, inside a step, but ahead of those that were added before it. */
void amc_space_add_first_callback(cpSpace *space, cpPostStepFunc callback, void *key);

#endif
