/* Chipmunk 7.0.3's private structs, and the uses that amc makes of them.
 *
 * Code outside this folder reads and writes those structs directly where a call for each body or
 * contact would cost too much: the broad phase transforms shapes, the narrow phase fills arbiters,
 * and the solver reads and writes bodies, contact points and joints. There, a field always means
 * what it means to Chipmunk. Whatever gives a field another meaning, or relies on how one of
 * Chipmunk's functions is written, is in this folder.
 *
 * These fields are borrowed, because a look-up table beside them would cost a cache miss:
 *
 *   Field                      Chipmunk's meaning          amc's meaning
 *   cpBody.sleeping.next       the next body of a          While the body is awake, Chipmunk leaves
 *                              sleeping island             it null, and it has three other uses.
 *     - During an island search, it links the bodies that were reached (islands.c).
 *     - During a solve, it is the body's solver id (bodies.h).
 *     - During a removal, it points at the body itself to mark it (removal.c).
 *     No two of these overlap, and each sets it back to null.
 *   cpBody.sleeping.root       the first body of a         During an island search, it marks the
 *                              sleeping island             bodies that were reached (islands.c).
 *   cpBody.sleeping.idleTime   the seconds spent idle, or  In a sleeping root, it is the island's
 *                              infinity if it is static    index in the space's list (waking.c).
 *   cpShape.hashid             any unique number           It is the id of the shape's proxy.
 *   cpConstraint.userData      the user's                  It marks amc's own (constraints.c). */
#ifndef AMC_STEPPER_CHIPMUNK_INTERNALS_H
#define AMC_STEPPER_CHIPMUNK_INTERNALS_H

#include <amc/internal/assertion.h>

#include <chipmunk/chipmunk_private.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#endif
