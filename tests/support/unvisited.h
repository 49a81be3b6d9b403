/* Shows, without a clock, that an operation does not walk over a Controlee or a Control. */
#ifndef AMC_TESTS_UNVISITED_H
#define AMC_TESTS_UNVISITED_H

#include <amc/handles.h>

/* Points the node's link to its next sibling at no memory, so that a walk over it crashes. */
void forbid_walk_over_controlee(amc_controlee controlee);
void forbid_walk_over_control(amc_control control);

/* Mends those links. Call it before any of those nodes or their neighbours is cleaned up. */
void allow_walks(void);

#endif
