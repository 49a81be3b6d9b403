/* The queue: calls made on one thread and run on another, once and in order.
 *
 * One producer and one consumer, and neither waits. An entry is a function, a payload, and the
 * number of its batch (a frame's commit, or a tick's cycle), so that the consumer can take whole
 * batches up to a limit. Chunks are reused, so a steady flow allocates nothing, and those that only
 * a burst needed are freed once it has passed. A zeroed queue is empty. */
#ifndef AMC_BASE_QUEUE_H
#define AMC_BASE_QUEUE_H

#include <amc/internal/heap.h>
#include <amc/internal/queue_call.h>

#include <stdatomic.h>

enum { AMC_QUEUE_MAX_PAYLOAD = 33 * 1024 };

typedef struct amc_queue {
    /* The chunks come from this heap. */
    amc_heap *heap;

    /* The producer's. Chunks are linked from `oldest` to `newest`. */
    struct amc_chunk *oldest, *newest;
    size_t write_offset;
    /* The weight of every entry so far. */
    uint64_t pushed;
    /* Since spare chunks were last freed. */
    size_t publishes, chunks_begun;

    /* The consumer's. */
    size_t read_offset;

    /* The chunk being read: those before it are free. The producer sets the first. */
    struct amc_chunk *_Atomic reading;
    /* Weights: what the consumer may take, and what it has taken. */
    _Atomic uint64_t published, taken;
} amc_queue;

/* What an entry counts for against a cap, so that a cap bounds memory too. */
static inline uint64_t amc_queue_weight(size_t payload_size) {
    return 1 + payload_size / 256;
}

/* Producer. Returns the payload to fill before publishing, or null when out of memory. */
void *amc_queue_push(amc_queue *queue, uint64_t batch, amc_queue_call *call, size_t size);
void amc_queue_publish(amc_queue *queue);

/* Producer. The weight that is pushed and not yet taken. */
uint64_t amc_queue_backlog(const amc_queue *queue);

/* Consumer. */
bool amc_queue_has_entries(const amc_queue *queue);

/* Consumer. Runs the entries that were published before this call, up to and including a batch. */
void amc_queue_drain(amc_queue *queue, uint64_t last_batch, void *context);

void amc_queue_free(amc_queue *queue);

#endif
