/* Chipmunk takes a body out of one of a space's lists by searching from the front. With a hundred
 * thousand resting bodies that takes longer than a tick. So amc keeps each body's index as a
 * *hint*, and moves the body to where it will be found at once.
 *
 * Chipmunk changes the lists too, so a hint is only a guess, and is checked before it is used. */
#ifndef AMC_STEPPER_CHIPMUNK_BODY_LISTS_H
#define AMC_STEPPER_CHIPMUNK_BODY_LISTS_H

#include <chipmunk/chipmunk.h>

#include <stddef.h>

/* These functions read and write the hints of one list's bodies, wherever those are kept. */
typedef struct amc_position_hints {
    size_t (*read)(const cpBody *body, void *context);
    void (*write)(cpBody *body, size_t index, void *context);
    void *context;
} amc_position_hints;

/* Swaps a body of the list with the one at `index`. */
void amc_body_list_move(cpArray *list, cpBody *body, size_t index, const amc_position_hints *hints);

/* Prepares a static body of the space for cpBodySetType. */
void amc_static_body_to_front(cpSpace *space, cpBody *body, const amc_position_hints *hints);

/* Prepares those of the space's `bodies` that are static for amc_space_remove_bodies. */
void amc_static_bodies_to_back(cpSpace *space, cpBody *const *bodies, size_t count,
                               const amc_position_hints *hints);

#endif
