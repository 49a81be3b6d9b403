/* The double buffer: which of two buffers each thread may touch. Neither thread ever waits.
 *
 * One atomic word holds `front` (the buffer last published), `fresh` (it is whole and unread) and
 * `held` (the buffer that the reader has, if any). The writer never claims the held buffer, and the
 * reader only takes a fresh one, so they are never in the same buffer. A zeroed one is ready. */
#ifndef AMC_HANDOFF_DOUBLE_BUFFER_H
#define AMC_HANDOFF_DOUBLE_BUFFER_H

#include <stdatomic.h>
#include <stdbool.h>

typedef struct amc_double_buffer {
    _Atomic unsigned word;
} amc_double_buffer;

/* Writer. The buffer to rewrite, 0 or 1. It may be the unread front, which is then not fresh. */
unsigned amc_double_buffer_claim(amc_double_buffer *buffer);
void amc_double_buffer_publish(amc_double_buffer *buffer, unsigned index);

/* Reader. False when nothing is fresh. */
bool amc_double_buffer_acquire(amc_double_buffer *buffer, unsigned *index);
void amc_double_buffer_release(amc_double_buffer *buffer);

#endif
