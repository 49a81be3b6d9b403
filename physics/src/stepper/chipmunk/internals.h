/* Chipmunk 7.0.3's private structs, and the uses that amc makes of them.
 *
 * Code outside this folder reads and writes those structs directly where a call for each body or
 * contact would cost too much: the broad phase transforms shapes, the narrow phase fills arbiters,
 * and the solver reads and writes bodies, contact points and joints. There, a field always means
 * what it means to Chipmunk. Whatever gives a field another meaning is in this folder, and so is
 * what goes behind the back of Chipmunk's functions.
 *
 * These fields are borrowed, because a table beside them would cost a cache miss for each look-up:
 *
 * - A body's `sleeping.next` links a sleeping island, and Chipmunk leaves it null in any other
 * body. There it has three more meanings, which never overlap, and each of which ends by clearing
 * it.
 *     1. During an island search, it links the bodies that were reached (islands.c).
 *     2. During a solve, it is the body's solver id (bodies.h) or its level (batch_choice.c).
 *     3. During a removal, it points at the body itself, as a mark (removal.c).
 * - A body's `sleeping.root` names a sleeping island. During an island search, it also marks the
 *   bodies that were reached (islands.c).
 * - A body's `sleeping.idleTime` is not read while the body sleeps. In an island's root, it then
 *   holds the island's index in the space's list (waking.c).
 * - A shape's `hashid` only has to be unique. Under a stepper, it is the id of the shape's proxy.
 * - A constraint's `userData` marks those that amc made (constraints.c).
 * - Under sub-steps, a field of each joint that only its pre-step would set holds the impulse of
 * the last sub-step (joint_kinds.h). */
#ifndef AMC_STEPPER_CHIPMUNK_INTERNALS_H
#define AMC_STEPPER_CHIPMUNK_INTERNALS_H

#include <amc/internal/assertion.h>

#include <chipmunk/chipmunk_private.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define AMC_KNOWN_CHIPMUNK "7.0.3"

/* Checks both the headers that amc was built with, and the library that it runs with. */
static inline bool amc_chipmunk_is_known(void) {
    return CP_VERSION_MAJOR * 10000 + CP_VERSION_MINOR * 100 + CP_VERSION_RELEASE == 70003 &&
           strcmp(cpVersionString, AMC_KNOWN_CHIPMUNK) == 0;
}

#endif
