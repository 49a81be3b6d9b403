/* The R-tree finds what a search of every box finds, and stays shallow. */
#include "stepper/broad_phase/tree.h"
#include "stepper/broad_phase/validate.h"
#include "support/check.h"

#include <amc/random.h>

enum { ITEMS = 600, ABSENT = AMC_TREE_COUNT };

static void count_visit(void *visits, uint32_t item) {
    ((int *)visits)[item]++;
}

static amc_aabb random_box(amc_rng *rng) {
    const double wild[] = {0, 1e300, -HUGE_VAL, nan("")};
    cpVect centre = {amc_rng_range(rng, -30, 30), amc_rng_range(rng, -30, 30)};
    if (amc_rng_int(rng, 0, 20) == 0) centre.x = wild[amc_rng_int(rng, 0, 3)];
    return amc_aabb_of(cpBBNewForExtents(centre, amc_rng_int(rng, 0, 6), amc_rng_int(rng, 0, 2)));
}

static void queries_are_exact_as_the_trees_grow_change_and_empty(void **state) {
    (void)state;
    amc_forest forest = {0};
    assert_true(amc_forest_reserve(AMC_SCRATCH, &forest, ITEMS));
    amc_rng rng = {1};
    amc_aabb boxes[ITEMS] = {0};
    amc_tree_kind homes[ITEMS];
    for (int i = 0; i < ITEMS; i++) homes[i] = (amc_tree_kind)ABSENT;

    for (int round = 0; round < 24000; round++) {
        uint32_t item = (uint32_t)amc_rng_int(&rng, 0, ITEMS - 1);
        bool growing = round / 4000 % 2 == 0, present = (int)homes[item] != ABSENT;
        if (growing) boxes[item] = random_box(&rng);
        if (growing && present) {
            amc_tree_move(&forest, homes[item], item, boxes[item]);
        } else if (growing) {
            homes[item] = item % 5 ? AMC_TREE_MOVABLE : AMC_TREE_STATIC;
            amc_tree_insert(&forest, homes[item], item, boxes[item]);
        } else if (present) {
            amc_tree_remove(&forest, homes[item], item);
            homes[item] = (amc_tree_kind)ABSENT;
        }
        assert_true(amc_forest_is_valid(&forest));
        if (round % 16) continue;
        amc_tree_kind tree = round % 64 ? AMC_TREE_MOVABLE : AMC_TREE_STATIC;
        amc_aabb query = random_box(&rng);
        int visits[ITEMS] = {0};
        amc_tree_query(&forest, tree, query, count_visit, visits);
        for (int i = 0; i < ITEMS; i++)
            assert_int_equal(visits[i], homes[i] == tree && amc_aabb_overlaps(boxes[i], query));
    }
    assert_true(forest.nodes.count <= forest.nodes.capacity);
    amc_forest_free(&forest);
}

static void a_row_added_in_order_makes_a_shallow_tree(void **state) {
    (void)state;
    amc_forest forest = {0};
    assert_true(amc_forest_reserve(AMC_SCRATCH, &forest, 50000));
    for (uint32_t i = 0; i < 50000; i++)
        amc_tree_insert(&forest, AMC_TREE_STATIC, i, amc_aabb_of(cpBBNew(i, 0, i + 1, 0)));
    assert_in_range(forest.nodes.items[AMC_TREE_STATIC].height, 5, 9);
    assert_true(forest.nodes.count <= forest.nodes.capacity);
    amc_forest_free(&forest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_are_exact_as_the_trees_grow_change_and_empty),
        cmocka_unit_test(a_row_added_in_order_makes_a_shallow_tree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
