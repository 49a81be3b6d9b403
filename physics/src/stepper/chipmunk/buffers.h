/* Chipmunk allocates in buffers of 32 KB: one for the bins of each hash set, and four for contact
 * points. That is most of a small world's memory, and these functions keep it from doing so. They
 * use structs that Chipmunk declares in no header, and so need amc_chipmunk_is_known. */
#ifndef AMC_STEPPER_CHIPMUNK_BUFFERS_H
#define AMC_STEPPER_CHIPMUNK_BUFFERS_H

#include <chipmunk/chipmunk.h>

/* Gives a new space's hash sets enough bins for a small world. Returns their memory, which is
 * scratch and is to be freed after the space, or null if there is none to be had. */
void *amc_space_lend_bins(cpSpace *space);

/* Does what cpSpacePushFreshContactBuffer does, but keeps a buffer that is still empty. amc's steps
 * have contact points of their own, so only waking writes to the buffers. */
void amc_space_renew_contact_buffer(cpSpace *space);

#endif
