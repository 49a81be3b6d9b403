#include "support/check.h"

#include <amc/internal/sort.h>
#include <amc/random.h>

#include <stdlib.h>
#include <string.h>

/* An item's size is not a multiple of the word size. */
typedef struct item {
    unsigned char bytes[11];
} item;

static size_t comparisons;

static int compare_items(const void *a, const void *b) {
    comparisons++;
    return memcmp(a, b, sizeof(item));
}

static int key_for(int pattern, int index, int count, amc_rng *rng) {
    const int keys[] = {
        amc_rng_int(rng, 0, 60000), amc_rng_int(rng, 0, 2),        index, count - index, 7,
        abs(count - 2 * index),     count - abs(count - 2 * index)};
    return keys[pattern];
}

static void it_sorts_as_qsort_does_in_few_comparisons(void **state) {
    (void)state;
    enum { MOST = 4096, PATTERNS = 7 };
    static item sorted[MOST], expected[MOST];
    amc_rng rng = {1};
    for (int count = 0; count <= MOST; count = count < 32 ? count + 1 : 2 * count) {
        for (int pattern = 0; pattern < PATTERNS; pattern++) {
            for (int i = 0; i < count; i++) {
                int key = key_for(pattern, i, count, &rng);
                memset(&sorted[i], key % 256, sizeof(item));
                sorted[i].bytes[0] = (unsigned char)(key / 256);
                expected[i] = sorted[i];
            }
            qsort(expected, (size_t)count, sizeof(item), compare_items);
            comparisons = 0;
            amc_sort(sorted, (size_t)count, sizeof(item), compare_items);
            assert_memory_equal(sorted, expected, sizeof sorted);
            assert_true(comparisons <= 80 * (size_t)count);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_sorts_as_qsort_does_in_few_comparisons)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
