/* How other threads reach an Application. */
#ifndef AMC_MAILBOX_H
#define AMC_MAILBOX_H

#include <amc/base.h>

AMC_BEGIN_DECLS

/** The largest post, message or `input` block, in bytes. */
#define AMC_MAX_MESSAGE_SIZE 32768

/** Safe to keep and use on any thread, even after its Application has closed. */
typedef struct amc_mailbox {
    uint64_t id;
} amc_mailbox;

amc_mailbox amc_app_mailbox(void);

/** Copies the bytes for the Application's `mail` hook, which gets each post once and in order.
 *  Recordings store them, so send values and not pointers. Any thread. Fails when the Application
 *  has stopped or `max_commands` posts are waiting. */
bool amc_mailbox_post(amc_mailbox mailbox, const void *bytes, size_t size);

/** Makes the next frame the last. Any thread. False if the Application has already stopped. */
bool amc_mailbox_stop(amc_mailbox mailbox);

AMC_END_DECLS

#endif
