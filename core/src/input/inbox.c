#include "input/inbox.h"

#include "base/log.h"
#include "platform/thread.h"

#include <amc/internal/bytes.h>
#include <amc/internal/error.h>
#include <amc/mailbox.h>

/* The lock guards the list of open inboxes, and the producer's end of each one's queue. */
static amc_mutex lock = AMC_MUTEX_INITIALIZER;
static amc_list open_inboxes;
static uint64_t last_id;

void amc_inbox_open(amc_inbox *inbox, size_t cap) {
    amc_mutex_lock(&lock);
    inbox->id = ++last_id;
    inbox->cap = cap;
    amc_list_append(&open_inboxes, &inbox->link);
    amc_mutex_unlock(&lock);
}

void amc_inbox_close(amc_inbox *inbox) {
    amc_mutex_lock(&lock);
    amc_list_unlink(&open_inboxes, &inbox->link);
    amc_mutex_unlock(&lock);
}

static amc_inbox *find_open(amc_mailbox mailbox) {
    for (amc_link *link = open_inboxes.first; link; link = link->next) {
        amc_inbox *inbox = AMC_MEMBER(link, amc_inbox, link);
        if (inbox->id == mailbox.id) return inbox;
    }
    return NULL;
}

static void deliver_post(void *context, const void *bytes, size_t size) {
    const amc_post_receiver *receiver = context;
    if (receiver->receive) receiver->receive(receiver->user, bytes, size);
}

void amc_inbox_drain(amc_inbox *inbox, amc_post_receiver receiver) {
    amc_queue_drain(&inbox->posts, 0, &receiver);
}

/* Queues a post and returns null, or returns the reason why it cannot. */
static const char *post(amc_inbox *inbox, const void *bytes, size_t size) {
    if (amc_queue_backlog(&inbox->posts) >= inbox->cap)
        return "the mailbox is full; it holds max_commands posts";
    void *payload = amc_queue_push(&inbox->posts, 0, deliver_post, size);
    if (!payload) return "out of memory";
    amc_copy_bytes(payload, bytes, size);
    amc_queue_publish(&inbox->posts);
    return NULL;
}

bool amc_mailbox_post(amc_mailbox mailbox, const void *bytes, size_t size) {
    if (!amc_check_size(__func__, "size", size, AMC_MAX_MESSAGE_SIZE) ||
        (size && !amc_check_given(__func__, "bytes", bytes))) {
        return false;
    }
    amc_mutex_lock(&lock);
    amc_inbox *inbox = find_open(mailbox);
    const char *problem = inbox ? post(inbox, bytes, size) : NULL;
    amc_mutex_unlock(&lock);
    if (!inbox) {
        /* Another thread cannot know that the Application is about to close. */
        amc_log_unavoidable_error("amc_mailbox_post: the Application has stopped");
        return false;
    }
    return !problem || amc_refuse(__func__, "%s", problem);
}

bool amc_mailbox_stop(amc_mailbox mailbox) {
    amc_mutex_lock(&lock);
    amc_inbox *inbox = find_open(mailbox);
    if (inbox) atomic_store_explicit(&inbox->stop, true, memory_order_release);
    amc_mutex_unlock(&lock);
    return inbox != NULL;
}
