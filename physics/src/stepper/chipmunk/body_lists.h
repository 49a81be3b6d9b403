/* Chipmunk takes a body out of one of a space's lists by searching from the front. With a hundred
 * thousand resting bodies that takes longer than a tick. So amc notes each body's place, and moves
 * it to where it will be found at once.
 *
 * Chipmunk changes the lists too, so a note is only a guess, and is checked before it is used. */
#ifndef AMC_STEPPER_CHIPMUNK_BODY_LISTS_H
#define AMC_STEPPER_CHIPMUNK_BODY_LISTS_H

#include <chipmunk/chipmunk.h>

#include <stddef.h>

/* Where the places of one list's bodies are noted. */
typedef struct amc_position_hints {
    size_t (*read)(const cpBody *body, void *context);
    void (*write)(cpBody *body, size_t index, void *context);
    void *context;
} amc_position_hints;

/* Swaps a body of the list with the one at `place`. */
void amc_body_list_move(cpArray *list, cpBody *body, size_t index, const amc_position_hints *hints);

/* Prepares a static body of the space for cpBodySetType. */
void amc_static_body_to_front(cpSpace *space, cpBody *body, const amc_position_hints *hints);

/* Prepares those of the space's `bodies` that are static for amc_space_remove_bodies. */
void amc_static_bodies_to_back(cpSpace *space, cpBody *const *bodies, size_t count,
                               const amc_position_hints *hints);

#endif
