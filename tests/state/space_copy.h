/* Copies the state that Chipmunk allocates for itself inside a space, and that is therefore not in
 * the Application's heap: its lists, its cache of arbiters, and the contact points of arbiters that
 * sleep or have just woken. There is one copy at a time, made between two steps of the tuned
 * stepper. */
#ifndef AMC_TESTS_STATE_SPACE_COPY_H
#define AMC_TESTS_STATE_SPACE_COPY_H

#include <chipmunk/chipmunk.h>

void space_copy_take(cpSpace *space);

/* The first of these comes before the heap is put back, and the second after. */
void space_copy_discard_present(cpSpace *space);
void space_copy_put_back(cpSpace *space);

#endif
