/* An arena hands out memory that is all freed at once. A null pointer is an empty arena. */
#ifndef AMC_LEVEL_BASE_ARENA_H
#define AMC_LEVEL_BASE_ARENA_H

#include <stddef.h>

typedef struct amc_arena amc_arena;

/** Returns zeroed memory that is aligned for pointers and doubles, or null if there is none. */
void *amc_arena_take(amc_arena **arena, size_t size);

void amc_arena_free(amc_arena *arena);

#endif
