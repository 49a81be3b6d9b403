#include "input/inbox.h"

#include <amc/internal/bytes.h>

static void deliver_post(void *context, const void *bytes, size_t size) {
    const amc_post_receiver *receiver = context;
    if (receiver->receive) receiver->receive(receiver->user, bytes, size);
}

void amc_inbox_drain(amc_inbox *inbox, amc_post_receiver receiver) {
    amc_queue_drain(&inbox->posts, 0, &receiver);
}

const char *amc_inbox_post(amc_inbox *inbox, const void *bytes, size_t size) {
    if (amc_queue_backlog(&inbox->posts) >= inbox->cap)
        return "the mailbox is full; it holds max_commands posts";
    void *payload = amc_queue_push(&inbox->posts, 0, deliver_post, size);
    if (!payload) return "out of memory";
    amc_copy_bytes(payload, bytes, size);
    amc_queue_publish(&inbox->posts);
    return NULL;
}
