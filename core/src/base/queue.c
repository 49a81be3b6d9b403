#include "base/queue.h"

#include <amc/internal/assertion.h>
#include <amc/internal/bytes.h>

/* Chunks start small, and double while the flow outruns them. */
enum { SMALLEST_CHUNK_BYTES = 2 * 1024, LARGEST_CHUNK_BYTES = 64 * 1024 };

/* Spare chunks are freed about once a second, at the usual rate of frames or ticks. */
enum { PUBLISHES_PER_TRIM = 64, FEWEST_SPARES_KEPT = 2 };

/* A null `call` sends the consumer on to the next chunk. */
typedef struct entry {
    alignas(max_align_t) amc_queue_call *call;
    uint64_t batch;
    size_t size;
} entry;

typedef struct amc_chunk {
    struct amc_chunk *next;
    size_t size;
    alignas(max_align_t) unsigned char bytes[];
} amc_chunk;

_Static_assert(AMC_QUEUE_MAX_PAYLOAD + 2 * sizeof(entry) <= LARGEST_CHUNK_BYTES,
               "an entry fits a chunk");

static entry *entry_at(amc_chunk *chunk, size_t offset) {
    return (entry *)(chunk->bytes + offset);
}

static size_t span_of(size_t payload_size) {
    return sizeof(entry) + amc_aligned_size(payload_size);
}

/* Returns null if the consumer has left no chunk behind. */
static amc_chunk *take_spare(amc_queue *queue) {
    amc_chunk *oldest = queue->oldest;
    if (oldest == atomic_load_explicit(&queue->reading, memory_order_acquire)) return NULL;
    queue->oldest = oldest->next;
    return oldest;
}

static amc_chunk *new_chunk(amc_queue *queue, size_t size) {
    amc_chunk *chunk = amc_allocate(queue->heap, sizeof *chunk + size);
    if (chunk) chunk->size = queue->chunk_size = size;
    return chunk;
}

/* Even the least flow goes through two chunks, so a queue begins with one and a spare. */
static bool begin_chunks(amc_queue *queue) {
    amc_chunk *spare = new_chunk(queue, SMALLEST_CHUNK_BYTES);
    amc_chunk *first = spare ? new_chunk(queue, SMALLEST_CHUNK_BYTES) : NULL;
    if (!first) {
        amc_free(spare);
        return false;
    }
    queue->oldest = spare;
    queue->newest = spare->next = first;
    atomic_store_explicit(&queue->reading, first, memory_order_release);
    return true;
}

/* Returns a chunk of at least `needed` bytes, or null when out of memory. */
static amc_chunk *take_chunk(amc_queue *queue, size_t needed) {
    amc_chunk *chunk;
    while ((chunk = take_spare(queue)) && chunk->size < needed) amc_free(chunk);
    if (chunk) return chunk;
    size_t size = queue->chunk_size;
    do size *= 2;
    while (size < needed);
    return new_chunk(queue, size < LARGEST_CHUNK_BYTES ? size : LARGEST_CHUNK_BYTES);
}

static bool append_chunk(amc_queue *queue, size_t needed) {
    amc_chunk *chunk = take_chunk(queue, needed);
    if (!chunk) return false;
    chunk->next = NULL;
    entry_at(queue->newest, queue->write_offset)->call = NULL;
    queue->newest->next = chunk;
    queue->newest = chunk;
    queue->write_offset = 0;
    queue->chunks_begun++;
    return true;
}

void *amc_queue_push(amc_queue *queue, uint64_t batch, amc_queue_call *call, size_t size) {
    AMC_ASSERT(call && size <= AMC_QUEUE_MAX_PAYLOAD && batch >= queue->newest_batch);
    /* A chunk always keeps room for the entry that ends it. */
    size_t needed = span_of(size) + sizeof(entry);
    if (!queue->newest && !begin_chunks(queue)) return NULL;
    bool fits = queue->write_offset + needed <= queue->newest->size;
    if (!fits && !append_chunk(queue, needed)) return NULL;

    entry *pushed = entry_at(queue->newest, queue->write_offset);
    *pushed = (entry){call, batch, size};
    queue->write_offset += span_of(size);
    queue->newest_batch = batch;
    queue->pushed += amc_queue_weight(size);
    return pushed + 1;
}

/* Keeps as many spare chunks as the flow since the last trim could have needed at once. */
static void trim(amc_queue *queue) {
    const amc_chunk *reading = atomic_load_explicit(&queue->reading, memory_order_acquire);
    size_t spares = 0;
    for (const amc_chunk *chunk = queue->oldest; chunk != reading; chunk = chunk->next) spares++;
    for (; spares > queue->chunks_begun && spares > FEWEST_SPARES_KEPT; spares--)
        amc_free(take_spare(queue));
    queue->publishes = queue->chunks_begun = 0;
}

void amc_queue_publish(amc_queue *queue) {
    atomic_store_explicit(&queue->published, queue->pushed, memory_order_release);
    if (++queue->publishes == PUBLISHES_PER_TRIM) trim(queue);
}

uint64_t amc_queue_backlog(const amc_queue *queue) {
    return queue->pushed - atomic_load_explicit(&queue->taken, memory_order_relaxed);
}

void amc_queue_run_entries(amc_queue *queue, uint64_t last_batch, void *context) {
    uint64_t published = atomic_load_explicit(&queue->published, memory_order_acquire);
    uint64_t taken = atomic_load_explicit(&queue->taken, memory_order_relaxed);
    while (taken < published) {
        amc_chunk *chunk = atomic_load_explicit(&queue->reading, memory_order_relaxed);
        const entry *next = entry_at(chunk, queue->read_offset);
        if (!next->call) {
            AMC_ASSERT(chunk->next);
            queue->read_offset = 0;
            atomic_store_explicit(&queue->reading, chunk->next, memory_order_release);
            continue;
        }
        if (next->batch > last_batch) break;
        queue->read_offset += span_of(next->size);
        taken += amc_queue_weight(next->size);
        AMC_ASSERT(taken <= published && queue->read_offset + sizeof(entry) <= chunk->size);
        next->call(context, next + 1, next->size);
    }
    atomic_store_explicit(&queue->taken, taken, memory_order_relaxed);
}

void amc_queue_free(amc_queue *queue) {
    for (amc_chunk *chunk = queue->oldest, *next; chunk; chunk = next) {
        next = chunk->next;
        amc_free(chunk);
    }
    queue->oldest = queue->newest = NULL;
}
