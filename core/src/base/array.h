/* The growable array. A zeroed one is empty, and a failed growth leaves it as it was. Arrays keep
 * their capacity, which is why steady-state ticks and frames allocate nothing. */
#ifndef AMC_BASE_ARRAY_H
#define AMC_BASE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

#define AMC_ARRAY(type)                                       \
    struct {                                                  \
        type *items; /* NOLINT(bugprone-macro-parentheses) */ \
        size_t count, capacity;                               \
    }

#define AMC_COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof(fixed_array)[0])

/* The macros below may evaluate `array` and `total` more than once. */

/* Makes room for `total` items. New room is zeroed. False when out of memory. */
#define amc_array_reserve(array, total) \
    ((total) <= (array)->capacity ||    \
     amc_array_grow(&(array)->items, &(array)->capacity, (total), sizeof *(array)->items))

#define amc_array_resize(array, total) \
    (amc_array_reserve(array, total) ? ((array)->count = (total), true) : false)

#define amc_array_push(array, ...)                                  \
    (amc_array_reserve(array, (array)->count + 1)                   \
         ? ((array)->items[(array)->count++] = (__VA_ARGS__), true) \
         : false)

#define amc_array_free(array) \
    (free((array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0)

bool amc_array_grow(void *items_address, size_t *capacity, size_t total, size_t item_size);

/* Growths that have failed on this thread. Lets a caller tell that code below it made do. */
extern _Thread_local size_t amc_array_failures;

#endif
