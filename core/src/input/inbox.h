/* The inbox is the receiving end of an Application's mailbox, to which any thread can post. */
#ifndef AMC_INPUT_INBOX_H
#define AMC_INPUT_INBOX_H

#include "base/queue.h"

/* Posters share one lock, the registry's, which makes them the queue's single producer. The main
 * thread reads without that lock. Posts come from outside the game, so they are not in its heap. */
typedef struct amc_inbox {
    /* At most so many posts can wait. */
    size_t cap;
    amc_queue posts;
    atomic_bool stop;
} amc_inbox;

/* This is where posts go. The bytes are aligned for any type, and last for the call. */
typedef struct amc_post_receiver {
    void (*receive)(void *user, const void *bytes, size_t size);
    void *user;
} amc_post_receiver;

/* Queues a post and returns null, or returns the reason why it cannot. */
const char *amc_inbox_post(amc_inbox *inbox, const void *bytes, size_t size);

/* Passes the waiting posts to the receiver, in order. With a null `receive` they are dropped. */
void amc_inbox_drain(amc_inbox *inbox, amc_post_receiver receiver);

#endif
