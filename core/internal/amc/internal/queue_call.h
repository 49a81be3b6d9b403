/* Commands and events cross between the threads as calls of this form. */
#ifndef AMC_INTERNAL_QUEUE_CALL_H
#define AMC_INTERNAL_QUEUE_CALL_H

#include <stddef.h>

/* This is a call that one thread queues and another runs. The thread that runs it supplies the
 * context: the amc_tick for a command, and the amc_app for an event. The payload is aligned for any
 * type, and lasts for the call. */
typedef void amc_queue_call(void *context, const void *payload, size_t size);

#endif
