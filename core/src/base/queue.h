/* The queue carries calls from one thread to another, where each runs once and in order.
 *
 * It has one producer and one consumer, and neither waits. An entry is a function, a payload, and
 * the number of its batch (a frame's commit, or a tick's cycle), so that the consumer can take
 * whole batches up to a limit. Chunks are reused, so a steady flow allocates nothing, and those
 * that only a burst needed are freed once it has passed. A zeroed queue is empty. */
#ifndef AMC_BASE_QUEUE_H
#define AMC_BASE_QUEUE_H

#include <amc/internal/heap.h>
#include <amc/internal/queue_call.h>

#include <stdatomic.h>

enum { AMC_QUEUE_MAX_PAYLOAD = 33 * 1024 };

typedef struct amc_queue {
    /* The chunks come from this heap. */
    amc_heap *heap;

    /* The fields of this group belong to the producer. The chunks are linked from `oldest` to
     * `newest`. */
    struct amc_chunk *oldest, *newest;
    size_t write_offset;
    /* The last chunk that was allocated has this many bytes. */
    size_t chunk_size;
    /* This is the total weight of every entry so far. */
    uint64_t pushed;
    /* The newest entry is of this batch. */
    uint64_t newest_batch;
    /* These count the publishes and the chunks begun since spare chunks were last freed. */
    size_t publishes, chunks_begun;

    /* The consumer's next entry is this many bytes into the chunk that it is reading. */
    size_t read_offset;

    /* The consumer is reading this chunk, and those before it are spare. The producer sets this
     * pointer only for the very first chunk. */
    struct amc_chunk *_Atomic reading;
    /* These are the total weights of what the consumer may take, and of what it has taken. */
    _Atomic uint64_t published, taken;
} amc_queue;

/* Returns an entry's *weight*, which is what it counts for against a cap. A large payload weighs
 * more, so that a cap bounds memory too. */
static inline uint64_t amc_queue_weight(size_t payload_size) {
    return 1 + payload_size / 256;
}

/* The producer pushes entries, and publishes them to let the consumer take them. A push returns the
 * payload to fill in, or null when out of memory. Batch numbers must never go down. */
void *amc_queue_push(amc_queue *queue, uint64_t batch, amc_queue_call *call, size_t size);
void amc_queue_publish(amc_queue *queue);

/* Tells the producer the weight that is pushed and not yet taken. */
uint64_t amc_queue_backlog(const amc_queue *queue);

/* Tells the consumer whether any published entry is waiting. */
static inline bool amc_queue_has_entries(const amc_queue *queue) {
    return atomic_load_explicit(&queue->published, memory_order_relaxed) !=
           atomic_load_explicit(&queue->taken, memory_order_relaxed);
}

/* This is amc_queue_drain without its quick test for an empty queue. */
void amc_queue_run_entries(amc_queue *queue, uint64_t last_batch, void *context);

/* Runs the entries that were published before this call, up to and including a batch. Only the
 * consumer may call it. */
static inline void amc_queue_drain(amc_queue *queue, uint64_t last_batch, void *context) {
    if (amc_queue_has_entries(queue)) amc_queue_run_entries(queue, last_batch, context);
}

void amc_queue_free(amc_queue *queue);

#endif
