#include "camera/parallax.h"

#include <amc/camera.h>
#include <amc/internal/error.h>

#include <string.h>

/* Returns the index of the first entry that is not below the layer. */
static size_t place_of(const amc_parallax *parallax, int layer) {
    size_t low = 0, high = parallax->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (parallax->items[middle].layer < layer) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const amc_parallax_layer *amc_parallax_find(const amc_parallax *parallax, int layer) {
    size_t at = place_of(parallax, layer);
    return at < parallax->count && parallax->items[at].layer == layer ? &parallax->items[at] : NULL;
}

static bool open_gap(const char *function, amc_heap *heap, amc_parallax *parallax, size_t at) {
    if (parallax->count == AMC_MAX_PARALLAX_LAYERS) {
        return amc_refuse(function,
                          "%d layers have a parallax, which is the most; set one to (1, 1)",
                          AMC_MAX_PARALLAX_LAYERS);
    }
    if (!amc_array_reserve(heap, parallax, parallax->count + 1)) return amc_out_of_memory(function);
    amc_parallax_layer *gap = &parallax->items[at];
    memmove(gap + 1, gap, (parallax->count++ - at) * sizeof *gap);
    return true;
}

bool amc_parallax_set(const char *function, amc_heap *heap, amc_parallax *parallax, int layer,
                      amc_vec2 factor) {
    size_t at = place_of(parallax, layer);
    bool listed = amc_parallax_find(parallax, layer);
    if (factor.x != 1 || factor.y != 1) {
        if (!listed && !open_gap(function, heap, parallax, at)) return false;
        parallax->items[at] = (amc_parallax_layer){layer, factor};
    } else if (listed) {
        amc_parallax_layer *entry = &parallax->items[at];
        memmove(entry, entry + 1, (--parallax->count - at) * sizeof *entry);
    }
    return true;
}
