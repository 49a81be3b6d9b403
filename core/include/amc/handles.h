/* Handles, and the data that a program attaches to the objects behind them.
 *
 * A handle is a value that names an object. Its `id` is zero in the null handle, and two handles
 * name the same object when their ids are equal. An object is *live* until it is removed, and can
 * still be read until its cleanup. After that, or in another Application, its handle is *stale*,
 * and every call refuses it. */
#ifndef AMC_HANDLES_H
#define AMC_HANDLES_H

#include <amc/base.h>

AMC_BEGIN_DECLS

/** This is a handle to a Manager; see amc/manager.h. */
typedef struct amc_manager {
    uint64_t id;
} amc_manager;

/** This is a handle to a Controlee; see amc/controlee.h. */
typedef struct amc_controlee {
    uint64_t id;
} amc_controlee;

/** This is a handle to a Control; see amc/control.h. */
typedef struct amc_control {
    uint64_t id;
} amc_control;

/** A physics-thread hook is given a tick in place of a handle, and may use it only during that
 *  call; see amc/tick.h. */
typedef struct amc_tick amc_tick;

/** This is a program's own data for an object. With a `size`, amc keeps a copy of `bytes`, or
 *  zeroes if that is null. The copy is aligned for any type, and is freed after the object's
 *  cleanup. Without a size, amc keeps only the pointer, and the program owns the memory. */
typedef struct amc_data {
    const void *bytes;
    size_t size;
} amc_data;

/** amc copies at most this many bytes for one amc_data. */
#define AMC_MAX_DATA_SIZE 16777216

/* clang-format off */

/** Fills in an amc_data field with a copy of a new value, as in
 *  `.data = AMC_COPY(creature, .hunger = 20)`. */
#define AMC_COPY(type, ...) {&(type){__VA_ARGS__}, sizeof(type)}

/** Fills in an amc_data field with a copy of a variable. */
#define AMC_COPY_OF(variable) {&(variable), sizeof(variable)}

/** Fills in an amc_data field with a zeroed value of a type. */
#define AMC_ZEROED(type) {NULL, sizeof(type)}

/** Fills in an amc_data field with a pointer to memory that stays the program's. */
#define AMC_BORROW(pointer) {(pointer), 0}
/* clang-format on */

AMC_END_DECLS

#endif
