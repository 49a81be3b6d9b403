#include "support/allocations.h"
#include "support/fixture.h"

#include <amc/internal/list.h>
#include <amc/internal/pool.h>
#include <amc/internal/table.h>

typedef struct record {
    uint64_t id, value;
} record;

static void an_array_keeps_its_items_as_it_grows(void **state) {
    (void)state;
    AMC_ARRAY(int) numbers = {0};
    int64_t before = allocations_made();
    for (int i = 0; i < 100000; i++) assert_true(amc_array_push(AMC_SCRATCH, &numbers, i));
    assert_in_range(allocations_made() - before, 1, 60);
    for (int i = 0; i < 100000; i++) assert_int_equal(numbers.items[i], i);
    assert_true(amc_array_resize(AMC_SCRATCH, &numbers, 300000));
    assert_int_equal(numbers.items[299999], 0);
    amc_array_free(&numbers);
}

static void a_failed_growth_leaves_an_array_as_it_was(void **state) {
    (void)state;
    AMC_ARRAY(int) numbers = {0};
    assert_true(amc_array_push(AMC_SCRATCH, &numbers, 7));
    allocations_fail_nth(1, false);
    bool grown = amc_array_resize(AMC_SCRATCH, &numbers, 1000);
    grown |= amc_array_resize(AMC_SCRATCH, &numbers, SIZE_MAX / 2);
    assert_false(grown);
    assert_int_equal(numbers.count, 1);
    assert_int_equal(numbers.items[0], 7);
    amc_array_free(&numbers);
}

static void a_list_keeps_its_order_when_members_leave(void **state) {
    (void)state;
    amc_link links[5];
    amc_list list = {0};
    for (int i = 0; i < 5; i++) amc_list_append(&list, &links[i]);
    for (int i = 0; i < 5; i += 2) amc_list_unlink(&list, &links[i]);
    amc_list_append(&list, &links[0]);
    for (amc_link *link = list.first; link; link = link->next) journal("%td", link - links);
    assert_journal("1 3 0");
    assert_ptr_equal(list.first->previous, &links[0]);

    amc_list_unlink(&list, &links[0]);
    amc_list_unlink(&list, &links[1]);
    assert_ptr_equal(list.first->previous, &links[3]);
    amc_list_unlink(&list, &links[3]);
    assert_null(list.first);
}

static void a_reused_slot_is_zeroed_and_its_old_id_is_stale(void **state) {
    (void)state;
    amc_pool pool;
    amc_pool_init(&pool, AMC_SCRATCH, sizeof(record));
    record *first = amc_pool_take(&pool);
    uint64_t old_id = first->id;
    first->value = 9;
    amc_pool_release(&pool, first);
    assert_null(amc_pool_find(&pool, old_id));

    record *second;
    while ((second = amc_pool_take(&pool)) != first) amc_pool_release(&pool, second);
    assert_int_equal(pool.pages.count, 1);
    assert_int_equal(second->value, 0);
    assert_null(amc_pool_find(&pool, old_id));
    assert_ptr_equal(amc_pool_find(&pool, second->id), second);
    amc_pool_free(&pool);
}

static void a_pool_matches_no_id_of_another_pool(void **state) {
    (void)state;
    amc_pool pools[2];
    amc_pool_init(&pools[0], AMC_SCRATCH, sizeof(record));
    amc_pool_init(&pools[1], AMC_SCRATCH, sizeof(record));
    const record *mine = amc_pool_take(&pools[0]), *theirs = amc_pool_take(&pools[1]);
    assert_null(amc_pool_find(&pools[0], theirs->id));
    assert_null(amc_pool_find(&pools[1], mine->id));
    assert_null(amc_pool_find(&pools[0], 0));
    assert_null(amc_pool_find(&pools[0], UINT64_MAX));
    amc_pool_free(&pools[0]);
    amc_pool_free(&pools[1]);
}

static void no_later_pool_makes_an_id_again(void **state) {
    (void)state;
    uint64_t first_id = 0;
    for (int i = 0; i < 140000; i++) {
        amc_pool pool;
        amc_pool_init(&pool, AMC_SCRATCH, sizeof(record));
        const record *taken = amc_pool_take(&pool);
        assert_null(amc_pool_find(&pool, first_id));
        if (i == 0) first_id = taken->id;
        amc_pool_free(&pool);
    }
}

static void churn_draws_few_stamps_and_never_repeats_an_id(void **state) {
    (void)state;
    enum { TAKES = 6400, MOST_SLOTS = 4 * AMC_POOL_PAGE_ITEMS };
    for (int live = 0; live < 2 * AMC_POOL_PAGE_ITEMS; live++) {
        amc_pool pool;
        amc_pool_init(&pool, AMC_SCRATCH, sizeof(record));
        for (int i = 0; i < live; i++) amc_pool_take(&pool);
        uint64_t latest[MOST_SLOTS] = {0}, first_stamp = 0, stamp = 0;
        for (int i = 0; i < TAKES; i++) {
            record *taken = amc_pool_take(&pool);
            uint32_t index = amc_pool_index(taken->id);
            assert_true(index < MOST_SLOTS && taken->id > latest[index]);
            latest[index] = taken->id;
            stamp = taken->id >> AMC_POOL_INDEX_BITS;
            if (i == 0) first_stamp = stamp;
            amc_pool_release(&pool, taken);
        }
        assert_in_range(stamp - first_stamp, 1, TAKES / 16);
        amc_pool_free(&pool);
    }
}

static void records_stay_put_through_random_takes_and_releases(void **state) {
    (void)state;
    enum { SLOTS = 1000 };
    record *held[SLOTS] = {0};
    uint64_t ids[SLOTS] = {0};
    amc_pool pool;
    amc_pool_init(&pool, AMC_SCRATCH, sizeof(record));
    amc_rng rng = {1};
    for (int step = 0; step < 50000; step++) {
        int i = amc_rng_int(&rng, 0, SLOTS - 1);
        assert_ptr_equal(amc_pool_find(&pool, ids[i]), held[i]);
        if (held[i]) {
            assert_int_equal(held[i]->value, i);
            amc_pool_release(&pool, held[i]);
            held[i] = NULL;
        } else {
            held[i] = amc_pool_take(&pool);
            held[i]->value = (uint64_t)i;
            ids[i] = held[i]->id;
        }
    }
    assert_in_range(pool.extent, pool.count, SLOTS + 2 * AMC_POOL_PAGE_ITEMS);
    amc_pool_free(&pool);
}

static void a_table_agrees_with_a_plain_array(void **state) {
    (void)state;
    enum { KEYS = 2000 };
    static bool present[KEYS];
    amc_table table = {0};
    amc_rng rng = {2};
    for (int step = 0; step < 50000; step++) {
        int key = amc_rng_int(&rng, 0, KEYS - 1);
        amc_table_entry *entry = amc_table_find(&table, &key, sizeof key);
        assert_ptr_equal(entry ? entry->value : NULL, present[key] ? &present[key] : NULL);
        if (entry) {
            assert_ptr_equal(amc_table_insert(AMC_SCRATCH, &table, &key, sizeof key), entry);
            amc_table_remove(&table, entry);
        } else {
            amc_table_insert(AMC_SCRATCH, &table, &key, sizeof key)->value = &present[key];
        }
        present[key] = !present[key];
    }
    amc_table_free(&table, NULL);
}

static void a_key_is_not_its_own_prefix(void **state) {
    (void)state;
    amc_table table = {0};
    amc_table_entry *entry = amc_table_insert(AMC_SCRATCH, &table, "ab", 2);
    assert_string_equal(entry->key, "ab");
    assert_null(amc_table_find(&table, "ab", 1));
    assert_null(amc_table_find(&table, "ab", 3));
    amc_table_free(&table, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(an_array_keeps_its_items_as_it_grows),
        app_test(a_failed_growth_leaves_an_array_as_it_was),
        app_test(a_list_keeps_its_order_when_members_leave),
        app_test(a_reused_slot_is_zeroed_and_its_old_id_is_stale),
        app_test(a_pool_matches_no_id_of_another_pool),
        app_test(no_later_pool_makes_an_id_again),
        app_test(churn_draws_few_stamps_and_never_repeats_an_id),
        app_test(records_stay_put_through_random_takes_and_releases),
        app_test(a_table_agrees_with_a_plain_array),
        app_test(a_key_is_not_its_own_prefix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
