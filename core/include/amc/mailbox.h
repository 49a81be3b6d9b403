/* The mailbox, through which a program's other threads reach an Application. */
#ifndef AMC_MAILBOX_H
#define AMC_MAILBOX_H

#include <amc/base.h>

AMC_BEGIN_DECLS

/** A post, a message or an `input` block has at most this many bytes. */
#define AMC_MAX_MESSAGE_SIZE 32768

/** This is a handle to a mailbox. Any thread may keep and use it, even after its Application has
 *  closed. */
typedef struct amc_mailbox {
    uint64_t id;
} amc_mailbox;

/** Returns the Application's mailbox. Call it on the main thread, and hand the result to the
 *  others. */
amc_mailbox amc_app_mailbox(void);

/** Copies the bytes for the Application's `mail` hook, which gets each post once and in order. Any
 *  thread may call it. Recordings store posts, so send values and not pointers. Fails past
 *  AMC_MAX_MESSAGE_SIZE bytes, while `max_commands` posts are waiting, or once amc_close has
 *  begun. */
bool amc_mailbox_post(amc_mailbox mailbox, const void *bytes, size_t size);

/** Makes the next frame the last. Any thread may call it. Once amc_close has begun it returns
 *  false, and logs no error. */
bool amc_mailbox_stop(amc_mailbox mailbox);

AMC_END_DECLS

#endif
