/* Handles, and the data that users hang on them.
 *
 * A handle is a value. `id` is zero in the null handle, and two handles are the same thing when
 * their ids are equal. A removed thing can still be read until its cleanup; after that, or in
 * another Application, its handle is stale and every call refuses it. */
#ifndef AMC_HANDLES_H
#define AMC_HANDLES_H

#include <amc/base.h>

AMC_BEGIN_DECLS

typedef struct amc_manager {
    uint64_t id;
} amc_manager;

typedef struct amc_controlee {
    uint64_t id;
} amc_controlee;

typedef struct amc_control {
    uint64_t id;
} amc_control;

/** What a physics-thread hook is given in place of a handle. Valid during that call. */
typedef struct amc_tick amc_tick;

/** With a size, amc makes its own copy of `bytes` (or zeroes, if that is null), aligned for any
 *  type, and frees it after cleanup. Without a size, it keeps the pointer and you own the memory.
 */
typedef struct amc_data {
    const void *bytes;
    size_t size;
} amc_data;

#define AMC_MAX_DATA_SIZE 16777216

/* clang-format off */
/** Initialisers for an amc_data field: `.data = AMC_COPY(creature, .hunger = 20)`. */
#define AMC_COPY(type, ...) {&(type){__VA_ARGS__}, sizeof(type)}
#define AMC_COPY_OF(variable) {&(variable), sizeof(variable)}
#define AMC_ZEROED(type) {NULL, sizeof(type)}
#define AMC_BORROW(pointer) {(pointer), 0}
/* clang-format on */

AMC_END_DECLS

#endif
