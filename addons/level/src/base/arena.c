#include "base/arena.h"

#include <stdint.h>
#include <stdlib.h>

#ifndef __has_feature
#define __has_feature(feature) 0
#endif

/* AddressSanitizer sees an overrun only at the end of a block, so nothing shares one there. */
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
enum { SHARED_WORDS = 0 };
#else
enum { SHARED_WORDS = 4096 };
#endif

typedef union word {
    void *pointer;
    double number;
    int64_t integer;
} word;

/* An arena is a list of blocks, of which only the first is still being filled. */
struct amc_arena {
    amc_arena *next;
    size_t used, capacity;
    word words[];
};

void *amc_arena_take(amc_arena **arena, size_t size) {
    if (size > SIZE_MAX / 2) return NULL;
    size_t count = size ? (size - 1) / sizeof(word) + 1 : 1;
    amc_arena *block = *arena;
    if (!block || count > block->capacity - block->used) {
        /* A large piece gets a block of its own, behind the one that is being filled. */
        size_t capacity = count > SHARED_WORDS / 8 ? count : SHARED_WORDS;
        amc_arena **link = block && capacity == count ? &block->next : arena;
        block = calloc(1, sizeof *block + capacity * sizeof(word));
        if (!block) return NULL;
        block->capacity = capacity;
        block->next = *link;
        *link = block;
    }
    block->used += count;
    return block->words + block->used - count;
}

void amc_arena_free(amc_arena *arena) {
    while (arena) {
        amc_arena *next = arena->next;
        free(arena);
        arena = next;
    }
}
