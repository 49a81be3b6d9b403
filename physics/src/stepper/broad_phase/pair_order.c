#include "stepper/broad_phase/pair_order.h"

/* Pairs are sorted by their cell in a grid. Its columns and rows wrap round, so the world needs no
 * bounds. */
enum { COLUMNS = 2048, ROWS = 2048 };

/* A cell's width and height are multiples of a typical shape's size. */
#define COLUMN_WIDTH 16.0
#define ROW_HEIGHT 0.25

enum { STEPS_BETWEEN_SORTS = 64, MIN_WORTH_SORTING = 32, SIZE_SAMPLES = 64 };

void amc_sort_buffers_free(amc_sort_buffers *buffers) {
    amc_array_free(&buffers->cells);
    amc_array_free(&buffers->by_row);
}

/* Returns a geometric mean, which a few giants do not sway. */
static double typical_size(const amc_pair_list *pairs, const amc_proxy *all) {
    double sum = 0, samples = 0;
    for (size_t i = 0; i < pairs->count; i += pairs->count / SIZE_SAMPLES + 1) {
        float size = fminf(amc_aabb_size(all[pairs->items[i].a].aabb),
                           amc_aabb_size(all[pairs->items[i].b].aabb));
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

static void find_cells(const amc_pairs *pairs, amc_sort_buffers *buffers, const amc_proxy *all,
                       cpVect gravity) {
    double size = typical_size(&pairs->active, all);
    cpVect up = cpvlengthsq(gravity) > 0 ? cpvnormalize(cpvneg(gravity)) : cpv(0, 1);
    cpVect per_row = cpvmult(up, 0.5 / (ROW_HEIGHT * size));
    cpVect per_column = cpvmult(cpvrperp(up), 0.5 / (COLUMN_WIDTH * size));
    for (size_t i = 0; i < pairs->active.count; i++) {
        amc_pair pair = pairs->active.items[i];
        amc_aabb shared = float4_max(all[pair.a].aabb, all[pair.b].aabb);
        cpVect twice_centre = {(double)(shared[0] - shared[2]), (double)(shared[1] - shared[3])};
        buffers->cells.items[i] = (amc_pair_cell){cell(cpvdot(twice_centre, per_column), COLUMNS),
                                                  cell(cpvdot(twice_centre, per_row), ROWS)};
    }
}

static void counts_to_starts(uint32_t *counts, size_t cells) {
    for (uint32_t i = 0, start = 0; i < cells; i++) {
        uint32_t count = counts[i];
        counts[i] = start;
        start += count;
    }
}

/* This is a radix sort: one counting sort by row, and then a stable one by column. */
static void sort_by_cell(amc_pairs *pairs, amc_sort_buffers *buffers) {
    uint32_t columns[COLUMNS] = {0}, rows[ROWS] = {0};
    const amc_pair_cell *cells = buffers->cells.items;
    amc_pair *active = pairs->active.items;
    size_t count = pairs->active.count;
    for (size_t i = 0; i < count; i++) {
        columns[cells[i].column]++;
        rows[cells[i].row]++;
    }
    counts_to_starts(columns, COLUMNS);
    counts_to_starts(rows, ROWS);

    amc_sorted_pair *by_row = buffers->by_row.items;
    for (size_t i = 0; i < count; i++)
        by_row[rows[cells[i].row]++] = (amc_sorted_pair){active[i], cells[i].column};
    for (size_t i = 0; i < count; i++) active[columns[by_row[i].column]++] = by_row[i].pair;
}

bool amc_pairs_sort(amc_pairs *pairs, const amc_proxies *proxies, amc_sort_buffers *buffers,
                    cpVect gravity, uint64_t step) {
    /* A new order nudges a resting pile, so a few stragglers are left where they are. */
    size_t tolerated = step % STEPS_BETWEEN_SORTS == 1
                           ? pairs->active.count / 32
                           : pairs->active.count / 2 + MIN_WORTH_SORTING;
    if (pairs->unsorted <= tolerated) return true;
    if (!amc_array_reserve(AMC_SCRATCH, &buffers->cells, pairs->active.capacity) ||
        !amc_array_reserve(AMC_SCRATCH, &buffers->by_row, pairs->active.capacity))
        return false;
    find_cells(pairs, buffers, proxies->all.items, gravity);
    sort_by_cell(pairs, buffers);
    pairs->unsorted = 0;
    return true;
}
