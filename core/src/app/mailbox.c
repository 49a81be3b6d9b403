#include "app/app.h"
#include "base/bytes.h"

#include <amc/mailbox.h>

/* Guards the list of open inboxes, and the producer's end of each one's queue. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static amc_list open_inboxes;
static uint64_t last_id;

void amc_inbox_open(amc_inbox *inbox, size_t cap) {
    pthread_mutex_lock(&lock);
    inbox->id = ++last_id;
    inbox->cap = cap;
    amc_list_append(&open_inboxes, &inbox->link);
    pthread_mutex_unlock(&lock);
}

void amc_inbox_close(amc_inbox *inbox) {
    pthread_mutex_lock(&lock);
    amc_list_unlink(&open_inboxes, &inbox->link);
    pthread_mutex_unlock(&lock);
}

static amc_inbox *find_open(amc_mailbox mailbox) {
    for (amc_link *link = open_inboxes.first; link; link = link->next) {
        amc_inbox *inbox = AMC_MEMBER(link, amc_inbox, link);
        if (inbox->id == mailbox.id) return inbox;
    }
    return NULL;
}

void amc_inbox_call_hook(amc_app *app, const void *bytes, size_t size) {
    if (app->desc.mail) app->desc.mail(app->desc.user, bytes, size);
}

static void deliver_post(void *context, const void *bytes, size_t size) {
    amc_app *app = context;
    (app->tape ? amc_tape_hold_post : amc_inbox_call_hook)(app, bytes, size);
}

void amc_inbox_drain(amc_app *app) {
    amc_queue_drain(&app->inbox.posts, 0, app);
}

void amc_inbox_deliver(amc_app *app) {
    (app->tape ? amc_tape_deliver_posts : amc_inbox_drain)(app);
}

amc_mailbox amc_app_mailbox(void) {
    const amc_app *app = amc_app_get(__func__, AMC_READ);
    return (amc_mailbox){app ? app->inbox.id : 0};
}

/* Null, or why not. */
static const char *post(amc_inbox *inbox, const void *bytes, size_t size) {
    if (!inbox) return "the Application has stopped";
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
    pthread_mutex_lock(&lock);
    const char *problem = post(find_open(mailbox), bytes, size);
    pthread_mutex_unlock(&lock);
    return !problem || amc_refuse(__func__, "%s", problem);
}

bool amc_mailbox_stop(amc_mailbox mailbox) {
    pthread_mutex_lock(&lock);
    amc_inbox *inbox = find_open(mailbox);
    if (inbox) atomic_store_explicit(&inbox->stop, true, memory_order_release);
    pthread_mutex_unlock(&lock);
    return inbox != NULL;
}
