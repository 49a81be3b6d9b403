/* What amc itself may do with a stepper, beyond <amc/stepper.h>. */
#ifndef AMC_STEPPER_STEPPER_H
#define AMC_STEPPER_STEPPER_H

#include "stepper/collision/bullet_test.h"

#include <amc/internal/heap.h>
#include <amc/internal/timing.h>
#include <amc/stepper.h>

/* Does what amc_stepper_new does, and keeps on `heap` all that lasts from one step to the next.
 * The space must be one that amc_space_new made on the same heap. */
amc_stepper *amc_stepper_new_on(amc_heap *heap, cpSpace *space);

/* Does what amc_stepper_step does, and tells a timeline of each part, unless that is null. */
void amc_stepper_step_timed(amc_stepper *stepper, double dt, amc_timeline *timeline);

/* `stepper` may be null. */
bool amc_stepper_has_substeps(const amc_stepper *stepper);

/* Returns whether the heap and amc_space_save hold all the state of a stepper, which may be null,
 * and of its space. That ends once Chipmunk's own step has had to stand in. */
bool amc_stepper_is_self_contained(const amc_stepper *stepper);

/* Readies such a stepper and its space for a snapshot, which then leaves out what the next step
 * rewrites before it reads. Returns false when out of memory. */
bool amc_stepper_save(amc_stepper *stepper);

/* Tells the sub-steps which bodies are bullets. A shape is asked about when it is added, moved by
 * hand or woken. */
void amc_stepper_set_bullet_test(amc_stepper *stepper, amc_bullet_test test);

/* Returns how many pairs of the broad phase have a shape that is awake. */
size_t amc_stepper_count_pairs(const amc_stepper *stepper);

/* Lets a test run the portable kernel on a processor that has a wider one. Returns whether that is
 * a change. */
bool amc_stepper_use_portable_kernel(amc_stepper *stepper);

#endif
