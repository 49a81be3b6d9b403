/* Sparse arrays under images of their heap, against plain arrays. */
#include "support/allocations.h"
#include "support/check.h"

#include "base/heap_image.h"

#include <amc/core.h>
#include <amc/internal/sparse_array.h>

static amc_heap heap;
static amc_imager imager;
static amc_sparse_array array;
static int64_t blocks_before;

static void begin(int columns, int rows) {
    blocks_before = allocations_live_in_system();
    amc_heap_init(&heap, amc_heap_is_watched());
    imager = (amc_imager){&heap};
    assert_true(amc_imager_include(&imager, &array, sizeof array));
    assert_true(amc_sparse_init(&array, &heap, columns, rows, sizeof(uint8_t)));
}

static void end(void) {
    amc_sparse_free(&array);
    amc_imager_free(&imager);
    assert_null(heap.regions.first);
    amc_heap_destroy(&heap);
    assert_int_equal(allocations_live_in_system(), blocks_before);
}

static uint8_t get(amc_cell place) {
    const uint8_t *leaf = amc_sparse_read(&array, place);
    return leaf ? leaf[amc_index_in_leaf(place)] : 0;
}

static bool set(amc_cell place, uint8_t value) {
    uint8_t *leaf = amc_sparse_write(&array, place);
    if (!leaf) return false;
    leaf[amc_index_in_leaf(place)] = value;
    amc_sparse_prune(&array, place);
    return true;
}

/* The model has only a few places, so that leaves and branches are often emptied. */
enum { PLACES = 24, IMAGES = 6 };

typedef struct model {
    uint8_t values[PLACES];
} model;

static void check_model(const model *expected, const amc_cell places[PLACES]) {
    uint32_t leaves = 0;
    for (int i = 0; i < PLACES; i++) {
        assert_int_equal(get(places[i]), expected->values[i]);
        bool is_new_leaf = expected->values[i];
        for (int k = 0; k < i; k++) {
            is_new_leaf &= !expected->values[k] ||
                           amc_sparse_read(&array, places[k]) != amc_sparse_read(&array, places[i]);
        }
        leaves += is_new_leaf;
    }
    assert_int_equal(array.leaf_count, leaves);
}

/* The first place is the array's last, and the others lie at widening gaps before it. */
static void spread_places(amc_cell places[PLACES], int columns, int rows) {
    int count = columns * rows;
    for (int i = 0; i < PLACES; i++) {
        int index =
            count - 1 - i - (int)((int64_t)(count - PLACES) * i * i * i / PLACES / PLACES / PLACES);
        places[i] = (amc_cell){index % columns, index / columns};
    }
}

static void play_against_a_model(int columns, int rows) {
    amc_cell places[PLACES];
    spread_places(places, columns, rows);
    begin(columns, rows);
    amc_rng rng = {5};
    model now = {0}, then[IMAGES] = {0};
    amc_heap_image *images[IMAGES] = {0};
    for (int turn = 0; turn < 3000; turn++) {
        int action = amc_rng_int(&rng, 0, 9), slot = amc_rng_int(&rng, 0, IMAGES - 1);
        if (action < 2) {
            amc_heap_image_free(&imager, images[slot]);
            images[slot] = action ? amc_heap_image_take(&imager) : NULL;
            then[slot] = now;
        } else if (action == 2 && images[slot]) {
            amc_heap_image_restore(&imager, images[slot]);
            now = then[slot];
        } else {
            int place = amc_rng_int(&rng, 0, PLACES - 1);
            uint8_t value = (uint8_t)(action % 2 ? 0 : turn);
            allocations_fail_nth(amc_rng_int(&rng, 0, 9), false);
            if (set(places[place], value)) now.values[place] = value;
            allocations_fail_nth(0, false);
        }
        check_model(&now, places);
    }
    for (int i = 0; i < IMAGES; i++) amc_heap_image_free(&imager, images[i]);
    end();
}

static void writes_restores_and_failures_in_any_order_match_a_model(void **state) {
    (void)state;
    static const amc_cell sizes[] = {{5, 7}, {1, 300}, {300, 1}, {40, 17}, {513, 600}};
    for (size_t i = 0; i < AMC_COUNT_OF(sizes); i++)
        play_against_a_model(sizes[i].column, sizes[i].row);
}

static int64_t allocations_to_set(amc_cell place, uint8_t value) {
    int64_t before = allocations_made();
    assert_true(set(place, value));
    return allocations_made() - before;
}

static void a_write_copies_only_what_is_shared_on_its_path(void **state) {
    (void)state;
    const amc_cell first = {0, 0}, same_branch = {16, 0}, other_branch = {256, 0};
    begin(1000, 1000);
    assert_true(set(first, 1) && set(same_branch, 1) && set(other_branch, 1));
    assert_int_equal(allocations_to_set(first, 2), 0);

    amc_heap_image *image = amc_heap_image_take(&imager);
    assert_int_equal(allocations_to_set(first, 3), 3);
    assert_int_equal(allocations_to_set(first, 4), 0);
    assert_int_equal(allocations_to_set(same_branch, 2), 1);
    amc_heap_image_free(&imager, image);
    assert_int_equal(allocations_to_set(other_branch, 2), 0);
    end();
}

static void a_failed_write_leaves_no_empty_branch(void **state) {
    (void)state;
    begin(1000, 1000);
    allocations_fail_nth(2, false);
    assert_false(set((amc_cell){300, 300}, 1));
    allocations_fail_nth(0, false);
    assert_null(*amc_branch_at(&array, (amc_cell){300, 300}));
    end();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writes_restores_and_failures_in_any_order_match_a_model),
        cmocka_unit_test(a_write_copies_only_what_is_shared_on_its_path),
        cmocka_unit_test(a_failed_write_leaves_no_empty_branch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
