/* The registry names the open Applications of the process, for their handles and their mailboxes,
 * and knows which of them have been set aside. Any thread may call it. */
#ifndef AMC_APP_REGISTRY_H
#define AMC_APP_REGISTRY_H

#include "app/app.h"

/* Gives the Application an id, and opens its mailbox. It starts as the caller's. Returns false when
 * out of memory or ids. */
bool amc_registry_add(amc_app *app);

/* Refuses further posts. Those already made can still be drained. */
void amc_registry_close_mailbox(const amc_app *app);

/* Makes the id stale. It does nothing for an Application that has none. */
void amc_registry_remove(const amc_app *app);

/* Lets any thread take the Application, which the caller may then no longer touch. */
void amc_registry_set_aside(const amc_app *app);

/* Takes an Application that has been set aside. Returns null if it has not been, or is not open. */
amc_app *amc_registry_take(uint64_t id);

/* Returns whether the id is that of an open Application. */
bool amc_registry_has(uint64_t id);

/* Returns the inbox of a mailbox, or null if that is closed. Either way the caller then holds the
 * registry's lock, which keeps the inbox open, until it calls the second function. */
amc_inbox *amc_registry_lock_inbox(uint64_t id);
void amc_registry_unlock(void);

#endif
