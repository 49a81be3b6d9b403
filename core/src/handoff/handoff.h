/* The handoff holds everything that crosses between the frame and the ticks. Commands go one way,
 * in commits. Events and publications come back. Neither thread ever waits for the other here. */
#ifndef AMC_HANDOFF_HANDOFF_H
#define AMC_HANDOFF_HANDOFF_H

#include "base/queue.h"
#include "context/context.h"
#include "handoff/double_buffer.h"

#include <amc/internal/simulation.h>

/* A publication is what core publishes for a cycle. It goes with the simulation's own buffer of the
 * same index. */
typedef struct amc_publication {
    amc_progress progress;
    /* These are the Controls' `state` blocks, each after a note of where it goes. */
    AMC_ARRAY(unsigned char) states;
} amc_publication;

typedef struct amc_handoff {
    /* These two are null and zero until a simulation is attached, and constant from then on. */
    amc_simulation *simulation;
    size_t max_commands;

    /* Both threads use these. */
    amc_queue commands, events;
    amc_double_buffer buffers;
    amc_publication publications[2];
    /* This counts the commits that are whole, which the ticks may apply. */
    _Atomic uint64_t commits;

    /* The rest belongs to the main thread. The latest sync saw this progress, in this buffer. */
    amc_progress seen;
    unsigned seen_buffer;
    /* This is the number of the commit that is being filled. */
    uint64_t open_commit;
} amc_handoff;

/* Returns a progress with the run's counts in place of the game's. */
static inline amc_progress amc_progress_in_run(const amc_context *context, amc_progress progress) {
    progress.cycle += context->offsets.cycles;
    progress.tick += context->offsets.ticks;
    progress.commits += context->offsets.commits;
    return progress;
}

void amc_handoff_open(amc_handoff *handoff, amc_heap *heap, amc_simulation *simulation,
                      size_t max_commands);
void amc_handoff_free(amc_handoff *handoff);

/* The rest is for the main thread. The first two are amc_command_push and its uncapped form. */
void *amc_handoff_push(const char *function, amc_handoff *handoff, amc_queue_call *call,
                       size_t size);
void *amc_handoff_push_uncapped(amc_handoff *handoff, amc_queue_call *call, size_t size);

/* Returns the state hash of the cycle that was seen, after finishing it if it is partial. */
uint64_t amc_handoff_seen_hash(amc_handoff *handoff);

/* Returns whether `max_commands` allows one more command with a payload of that size. */
bool amc_handoff_has_room(const amc_handoff *handoff, size_t size);

#endif
