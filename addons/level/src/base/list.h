/* A growable array for scratch work. A zeroed one is empty, and free() takes its `items`. */
#ifndef AMC_LEVEL_BASE_LIST_H
#define AMC_LEVEL_BASE_LIST_H

#include <stdbool.h>
#include <stddef.h>

#define AMC_LIST(type)                                        \
    struct {                                                  \
        type *items; /* NOLINT(bugprone-macro-parentheses) */ \
        size_t count, capacity;                               \
    }

/** Appends an item. Without memory it yields false, and leaves the list as it was. */
#define AMC_LIST_PUSH(list, ...)                                                     \
    ((list)->count < (list)->capacity ||                                             \
             amc_list_grow(&(list)->items, &(list)->capacity, sizeof *(list)->items) \
         ? ((list)->items[(list)->count++] = (__VA_ARGS__), true)                    \
         : false)

bool amc_list_grow(void *items_address, size_t *capacity, size_t item_size);

#endif
