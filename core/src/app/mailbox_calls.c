/* The public calls of <amc/mailbox.h>. */
#include "app/registry.h"
#include "base/log.h"

#include <amc/internal/error.h>
#include <amc/mailbox.h>

amc_mailbox amc_app_mailbox(void) {
    const amc_app *app = amc_app_get(__func__, AMC_READ);
    return (amc_mailbox){app ? app->id : 0};
}

bool amc_mailbox_post(amc_mailbox mailbox, const void *bytes, size_t size) {
    if (!amc_check_size(__func__, "size", size, AMC_MAX_MESSAGE_SIZE) ||
        (size && !amc_check_given(__func__, "bytes", bytes))) {
        return false;
    }
    amc_inbox *inbox = amc_registry_lock_inbox(mailbox.id);
    const char *problem = inbox ? amc_inbox_post(inbox, bytes, size) : NULL;
    amc_registry_unlock();
    if (!inbox) {
        /* Another thread cannot know that the Application is about to close. */
        amc_log_unavoidable_error("amc_mailbox_post: the Application has stopped");
        return false;
    }
    return !problem || amc_refuse(__func__, "%s", problem);
}

bool amc_mailbox_stop(amc_mailbox mailbox) {
    amc_inbox *inbox = amc_registry_lock_inbox(mailbox.id);
    if (inbox) atomic_store_explicit(&inbox->stop, true, memory_order_release);
    amc_registry_unlock();
    return inbox != NULL;
}
