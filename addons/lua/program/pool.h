/* A Lua state's memory. Small blocks of one size lie side by side in pages of the Application's
 * heap, and a freed one waits in a list for the next of its size. So a vector is made without the
 * heap's lock, and a pass over many handles reads memory in order. Pages stay to the end. */
#ifndef SCRIPT_POOL_H
#define SCRIPT_POOL_H

#include <stddef.h>

/* Small blocks have 1 to SCRIPT_POOL_CLASSES units of 8 bytes. */
enum { SCRIPT_POOL_CLASSES = 20 };

typedef struct script_pool_link {
    struct script_pool_link *next;
} script_pool_link;

/* A zeroed pool is empty. Only one thread at a time may use it. */
typedef struct script_pool {
    script_pool_link *free_blocks[SCRIPT_POOL_CLASSES], *pages;
} script_pool;

/* Does as realloc, but must be told the size that any block has. The result is aligned to 8
 * bytes. */
void *script_pool_resize(script_pool *pool, void *block, size_t old_size, size_t size);
void script_pool_free(script_pool *pool, void *block, size_t size);

/* Frees the pages. The larger blocks must have been freed. */
void script_pool_close(script_pool *pool);

#endif
