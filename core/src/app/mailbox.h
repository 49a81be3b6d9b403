/* The receiving end of the mailbox. */
#ifndef AMC_APP_MAILBOX_H
#define AMC_APP_MAILBOX_H

#include "base/list.h"
#include "base/queue.h"

typedef struct amc_app amc_app;

/* Posters share one lock, which makes them the queue's single producer. Main reads without it. */
typedef struct amc_inbox {
    uint64_t id;
    size_t cap;
    amc_link link;
    amc_queue posts;
    atomic_bool stop;
} amc_inbox;

void amc_inbox_open(amc_inbox *inbox, size_t cap);

/* Refuses further posts. Those already made can still be delivered. */
void amc_inbox_close(amc_inbox *inbox);

/* Passes the waiting posts to the `mail` hook or, if there is one, to the tape. */
void amc_inbox_drain(amc_app *app);

/* The frame's posts reach the hook, from the inbox or from the tape. */
void amc_inbox_deliver(amc_app *app);
void amc_inbox_call_hook(amc_app *app, const void *bytes, size_t size);

#endif
