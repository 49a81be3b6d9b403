/* The layers of the world that scroll at rates of their own. They are state. */
#ifndef AMC_CAMERA_PARALLAX_H
#define AMC_CAMERA_PARALLAX_H

#include <amc/geometry.h>
#include <amc/internal/array.h>

typedef struct amc_parallax_layer {
    int layer;
    amc_vec2 factor;
} amc_parallax_layer;

/* The layers are in rising order, and none has the factor (1, 1). */
typedef AMC_ARRAY(amc_parallax_layer) amc_parallax;

/* Sets a layer's factor, or logs an error and returns false. */
bool amc_parallax_set(const char *function, amc_heap *heap, amc_parallax *parallax, int layer,
                      amc_vec2 factor);

/* Returns a layer's entry, or null if it scrolls as usual. */
const amc_parallax_layer *amc_parallax_find(const amc_parallax *parallax, int layer);

#endif
