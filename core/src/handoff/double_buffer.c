#include "handoff/double_buffer.h"

#include <amc/internal/assertion.h>

enum {
    /* This bit is the index of the front buffer. */
    FRONT = 1,
    FRESH = 2,
    HELD_0 = 4,
    HELD_1 = 8,
    HELD = HELD_0 | HELD_1
};

static unsigned load(amc_double_buffer *buffer) {
    return atomic_load_explicit(&buffer->word, memory_order_acquire);
}

/* Replaces the word with `next` if it still equals `*word`, and otherwise reloads `*word`. Only the
 * other thread's progress can make it fail. */
static bool swap(amc_double_buffer *buffer, unsigned *word, unsigned next) {
    return atomic_compare_exchange_strong_explicit(&buffer->word, word, next, memory_order_acq_rel,
                                                   memory_order_acquire);
}

unsigned amc_double_buffer_claim(amc_double_buffer *buffer) {
    unsigned word = load(buffer), index;
    do {
        index = word & HELD ? (word & HELD_0 ? 1 : 0) : (word & FRONT) ^ 1;
    } while (!swap(buffer, &word, index == (word & FRONT) ? word & (FRONT | HELD) : word));
    return index;
}

void amc_double_buffer_publish(amc_double_buffer *buffer, unsigned index) {
    unsigned word = load(buffer);
    AMC_ASSERT(index <= FRONT && !(word & (index ? HELD_1 : HELD_0)));
    while (!swap(buffer, &word, (word & HELD) | FRESH | index)) continue;
}

bool amc_double_buffer_acquire(amc_double_buffer *buffer, unsigned *index) {
    unsigned word = load(buffer);
    AMC_ASSERT(!(word & HELD));
    do {
        if (!(word & FRESH)) return false;
        *index = word & FRONT;
    } while (!swap(buffer, &word, *index | (*index ? HELD_1 : HELD_0)));
    return true;
}

void amc_double_buffer_release(amc_double_buffer *buffer) {
    unsigned word = load(buffer);
    AMC_ASSERT((word & HELD) == HELD_0 || (word & HELD) == HELD_1);
    while (!swap(buffer, &word, word & (FRONT | FRESH))) continue;
}

bool amc_double_buffer_peek(amc_double_buffer *buffer, unsigned *index) {
    unsigned word = load(buffer);
    *index = word & FRONT;
    return word & FRESH;
}
