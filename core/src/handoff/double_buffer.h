/* The double buffer says which of two buffers each thread may touch. Neither thread ever waits.
 *
 * One atomic word holds `front` (the buffer last published), `fresh` (it is whole and unread) and
 * `held` (the buffer that the reader has, if any). The writer never claims the held buffer, and the
 * reader only takes a fresh one, so they are never in the same buffer. A zeroed double buffer is
 * ready for use. */
#ifndef AMC_HANDOFF_DOUBLE_BUFFER_H
#define AMC_HANDOFF_DOUBLE_BUFFER_H

#include <stdatomic.h>
#include <stdbool.h>

typedef struct amc_double_buffer {
    _Atomic unsigned word;
} amc_double_buffer;

/* The writer claims a buffer, 0 or 1, rewrites it and publishes it. A claim may take the unread
 * front, which then stops being fresh. */
unsigned amc_double_buffer_claim(amc_double_buffer *buffer);
void amc_double_buffer_publish(amc_double_buffer *buffer, unsigned index);

/* The reader acquires the fresh buffer, reads it and releases it. Acquiring returns false when
 * nothing is fresh. */
bool amc_double_buffer_acquire(amc_double_buffer *buffer, unsigned *index);
void amc_double_buffer_release(amc_double_buffer *buffer);

/* Says what acquiring would, and takes nothing. The writer must be idle. */
bool amc_double_buffer_peek(amc_double_buffer *buffer, unsigned *index);

#endif
