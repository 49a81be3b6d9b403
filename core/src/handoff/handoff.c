#include "handoff/handoff.h"

#include "context/context.h"

#include <amc/internal/assertion.h>
#include <amc/internal/error.h>

void amc_handoff_open(amc_handoff *handoff, amc_heap *heap, amc_simulation *simulation,
                      size_t max_commands) {
    AMC_ASSERT(!handoff->simulation);
    handoff->simulation = simulation;
    handoff->max_commands = max_commands;
    handoff->commands.heap = handoff->events.heap = heap;
    handoff->open_commit = 1;
}

void amc_handoff_free(amc_handoff *handoff) {
    amc_queue_free(&handoff->commands);
    amc_queue_free(&handoff->events);
    amc_array_free(&handoff->publications[0].states);
    amc_array_free(&handoff->publications[1].states);
}

uint64_t amc_handoff_seen_hash(amc_handoff *handoff) {
    amc_progress *seen = &handoff->seen;
    if (seen->hash_is_partial)
        seen->state_hash +=
            handoff->simulation->finish_hash(handoff->simulation, handoff->seen_buffer);
    seen->hash_is_partial = false;
    return seen->state_hash;
}

/* Commands are counted against the tick that this frame saw, and not against the other thread's
 * latest progress, so that a replay refuses the same ones. */
bool amc_handoff_has_room(const amc_handoff *handoff, size_t size) {
    uint64_t waiting = handoff->commands.pushed - handoff->seen.commands_taken;
    return !waiting || waiting + amc_queue_weight(size) <= handoff->max_commands;
}

void *amc_handoff_push_uncapped(amc_handoff *handoff, amc_queue_call *call, size_t size) {
    AMC_ASSERT(handoff->simulation);
    return amc_queue_push(&handoff->commands, handoff->open_commit, call, size);
}

void *amc_handoff_push(const char *function, amc_handoff *handoff, amc_queue_call *call,
                       size_t size) {
    if (!amc_context_get(function, AMC_COMMAND)) return NULL;
    if (!amc_handoff_has_room(handoff, size)) {
        amc_log_refusal(function, "the command queue is full; max_commands is %zu",
                        handoff->max_commands);
        return NULL;
    }
    void *payload = amc_handoff_push_uncapped(handoff, call, size);
    if (!payload) amc_out_of_memory(function);
    return payload;
}
