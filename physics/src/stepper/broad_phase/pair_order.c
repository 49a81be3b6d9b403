#include "stepper/broad_phase/pair_order.h"

/* Strips and floors are numbered round and round, so the world needs no bounds. */
enum { STRIPS = 2048, FLOORS = 2048 };

/* In sizes of a typical shape. */
#define STRIP_WIDTH 16.0
#define FLOOR_HEIGHT 0.25

enum { STEPS_BETWEEN_SORTS = 64, FEWEST_WORTH_SORTING = 32, SIZE_SAMPLES = 64 };

/* A geometric mean, which a few giants do not sway. */
static double typical_size(const amc_pair_list *pairs, const amc_proxy *all) {
    double sum = 0, samples = 0;
    for (size_t i = 0; i < pairs->count; i += pairs->count / SIZE_SAMPLES + 1) {
        float size = fminf(amc_box_size(all[pairs->items[i].a].tight),
                           amc_box_size(all[pairs->items[i].b].tight));
        if (!(size > 0)) continue;
        sum += ilogbf(size);
        samples++;
    }
    return samples > 0 ? ldexp(1.5, (int)round(sum / samples)) : 1;
}

static uint16_t cell(double coordinate, uint32_t cells) {
    const double farthest = 0x1p40;
    return (uint16_t)((int64_t)(cpfclamp(coordinate, -farthest, farthest) + farthest) % cells);
}

static void find_cells(amc_pairs *pairs, const amc_proxy *all, cpVect gravity) {
    double size = typical_size(&pairs->active, all);
    cpVect up = cpvlengthsq(gravity) > 0 ? cpvnormalize(cpvneg(gravity)) : cpv(0, 1);
    cpVect per_floor = cpvmult(up, 0.5 / (FLOOR_HEIGHT * size));
    cpVect per_strip = cpvmult(cpvrperp(up), 0.5 / (STRIP_WIDTH * size));
    for (size_t i = 0; i < pairs->active.count; i++) {
        amc_pair pair = pairs->active.items[i];
        amc_box shared = float4_max(all[pair.a].tight, all[pair.b].tight);
        cpVect twice_centre = {(double)(shared[0] - shared[2]), (double)(shared[1] - shared[3])};
        pairs->cells.items[i] = (amc_pair_cell){cell(cpvdot(twice_centre, per_strip), STRIPS),
                                                cell(cpvdot(twice_centre, per_floor), FLOORS)};
    }
}

static void counts_to_starts(uint32_t *counts, size_t cells) {
    for (uint32_t i = 0, start = 0; i < cells; i++) {
        uint32_t count = counts[i];
        counts[i] = start;
        start += count;
    }
}

/* Two counting sorts, the second of which keeps the order of the first. */
static void sort_by_cell(amc_pairs *pairs) {
    uint32_t strips[STRIPS] = {0}, floors[FLOORS] = {0};
    const amc_pair_cell *cells = pairs->cells.items;
    amc_pair *active = pairs->active.items;
    size_t count = pairs->active.count;
    for (size_t i = 0; i < count; i++) {
        strips[cells[i].strip]++;
        floors[cells[i].floor]++;
    }
    counts_to_starts(strips, STRIPS);
    counts_to_starts(floors, FLOORS);

    amc_sorted_pair *by_floor = pairs->by_floor.items;
    for (size_t i = 0; i < count; i++)
        by_floor[floors[cells[i].floor]++] = (amc_sorted_pair){active[i], cells[i].strip};
    for (size_t i = 0; i < count; i++) active[strips[by_floor[i].strip]++] = by_floor[i].pair;
}

bool amc_pairs_order(amc_pairs *pairs, const amc_proxies *proxies, cpVect gravity, uint64_t step) {
    /* A new order nudges a resting pile, so a few stragglers are left where they are. */
    size_t tolerated = step % STEPS_BETWEEN_SORTS == 1
                           ? pairs->active.count / 32
                           : pairs->active.count / 2 + FEWEST_WORTH_SORTING;
    if (pairs->unsorted <= tolerated) return true;
    if (!amc_array_reserve(AMC_SCRATCH, &pairs->cells, pairs->active.capacity) ||
        !amc_array_reserve(AMC_SCRATCH, &pairs->by_floor, pairs->active.capacity))
        return false;
    find_cells(pairs, proxies->all.items, gravity);
    sort_by_cell(pairs);
    pairs->unsorted = 0;
    return true;
}
