/* What the libraries need of vectors beyond <amc/geometry.h>. */
#ifndef AMC_INTERNAL_VECTOR_H
#define AMC_INTERNAL_VECTOR_H

#include <amc/geometry.h>

static inline bool amc_vec2_equal(amc_vec2 a, amc_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

#endif
