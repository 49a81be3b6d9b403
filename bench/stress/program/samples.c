#include "samples.h"

#include <inttypes.h>
#include <math.h>

enum { FEWEST_SAMPLES = 16 };

/* The heap is read at an eighth, a quarter, a half and the whole of a run. Each span between those
 * marks is twice as long as the one before, so a leak grows about twice as much in it, and so does
 * an array that doubles its capacity. A cache that is filling, or a high-water mark, grows about as
 * much in each span, and a heap that takes a single step grows far more in one. */
static const double LEAST_RATIO = 1.4, GREATEST_RATIO = 8, LEAST_RATIO_OVER_TWO_SPANS = 2.2;

static fault misplaced_by(uint64_t frame) {
    return make_fault(
        FAULT_DIVERGENCE, frame,
        "a replay that diverged by frame %" PRIu64 ": a Controlee is in another place", frame);
}

fault compare_repeated_sample(const samples *first, uint64_t frame, uint64_t digest) {
    uint64_t index = frame / FRAMES_PER_SAMPLE - 1;
    bool differs = index < first->count && first->digests[index] != digest;
    return differs ? misplaced_by(frame) : (fault){FAULT_NONE};
}

fault compare_samples(const samples *first, const samples *second) {
    for (size_t i = 0; i < first->count && i < second->count; i++) {
        if (first->digests[i] != second->digests[i])
            return misplaced_by((i + 1) * FRAMES_PER_SAMPLE);
    }
    return (fault){FAULT_NONE};
}

/* Returns the least heap in the last fifth of the run's first `1 / divisor`. Taking the least
 * leaves out what comes and goes. */
static double floor_at(const samples *self, size_t divisor) {
    size_t count = self->count / divisor;
    double least = HUGE_VAL;
    for (size_t i = count - 1 - count / 5; i < count; i++) least = fmin(least, self->heap_bytes[i]);
    return least;
}

/* Returns the growth in the span that ends at that mark. */
static double growth_before(const samples *self, size_t divisor) {
    return floor_at(self, divisor) - floor_at(self, 2 * divisor);
}

double steady_growth(const samples *self) {
    if (self->count < FEWEST_SAMPLES) return 0;
    double middle = growth_before(self, 2), last = growth_before(self, 1);
    bool is_steady = middle > 0 && last >= LEAST_RATIO * middle && last <= GREATEST_RATIO * middle;
    return is_steady ? middle + last : 0;
}

double growth_per_frame(const samples *self) {
    /* In a heap that grows, each floor lies a fifth of the way back from its mark. */
    return steady_growth(self) / fmax(0.8 * 0.75 * (double)(self->count * FRAMES_PER_SAMPLE), 1);
}

fault find_leak(const samples *self, double allowed_bytes) {
    double growth = steady_growth(self);
    size_t frames = self->count * FRAMES_PER_SAMPLE;
    double shortfall = fmax(FRAMES_TO_SHOW_A_LEAK / fmax((double)frames, 1), 1);
    if (growth <= allowed_bytes * shortfall * shortfall) return (fault){FAULT_NONE};
    double first = growth_before(self, 4);
    if (first <= 0 || growth_before(self, 1) < LEAST_RATIO_OVER_TWO_SPANS * first)
        return (fault){FAULT_NONE};
    return make_fault(FAULT_LEAK, frames,
                      "a leak: the heap keeps growing, by about %.0f bytes a frame",
                      growth_per_frame(self));
}
