/* The program's own memory in snapshots: blocks, resources and variables. */
#include "scene.h"

#include "base/heap_image.h"

#include <string.h>

static void open_empty(void) {
    assert_true(amc_open(&(amc_app_desc){0}));
}

static void a_restore_puts_back_the_variables_that_are_included_and_no_others(void **state) {
    (void)state;
    static int inside[3000], for_time_travel;
    open_empty();
    assert_refused(amc_snapshot_include(NULL, 4), "variable is null");
    assert_true(amc_snapshot_include(inside, sizeof inside));
    assert_true(amc_time_travel_include(&for_time_travel, sizeof for_time_travel));
    amc_snapshot then = amc_snapshot_take();
    assert_refused(amc_snapshot_include(inside, 4),
                   "before the first frame and the first snapshot");
    inside[2999] = for_time_travel = 1;
    assert_true(amc_snapshot_restore(then));
    assert_true(inside[2999] == 0 && for_time_travel == 1);
    assert_int_equal(amc_close(), 0);

    open_empty();
    run_frames(1);
    assert_refused(amc_time_travel_include(inside, 4), "before the first frame");
}

static void note_release(void *block) {
    journal("%s", (const char *)block);
}

static char *add_resource(char name) {
    char *block = amc_memory_allocate_resource(2, note_release);
    *block = name;
    return block;
}

static void a_resource_is_released_once_neither_the_game_nor_a_snapshot_has_it(void **state) {
    (void)state;
    open_empty();
    amc_memory_free(add_resource('a'));
    assert_journal("a");
    char *old = add_resource('b');
    assert_refused(amc_memory_reallocate(old, 9), "cannot be resized");
    amc_snapshot then = amc_snapshot_take();
    *old = 'B';
    amc_memory_free(old);
    add_resource('c');
    assert_journal("");

    assert_true(amc_snapshot_restore(then));
    assert_journal("c");
    amc_memory_free(old);
    add_resource('d');
    assert_true(amc_snapshot_free(then));
    assert_journal("B");
    assert_int_equal(amc_close(), 0);
    assert_journal("d");
}

/* A tick keeps a list that grows, and shows its sum. */
static void append_tick(amc_tick *tick) {
    uint64_t **list = amc_tick_local(tick), *sum = amc_tick_state(tick),
             count = amc_tick_number(tick);
    *list = amc_memory_reallocate(*list, count * sizeof **list);
    (*list)[count - 1] = (uint64_t)amc_random_int(0, 1000);
    *sum = 0;
    for (size_t i = 0; i < count; i++) *sum += (*list)[i];
}

static amc_control lister;

static void add_lister(void *unused) {
    scene_add(unused);
    lister = amc_control_add(amc_controlee_add(scene_manager(), NULL),
                             &(amc_control_desc){.local = AMC_ZEROED(uint64_t *),
                                                 .state = AMC_ZEROED(uint64_t),
                                                 .refresh = append_tick});
}

static void blocks_of_the_physics_thread_are_inside_too(void **state) {
    (void)state;
    assert_true(amc_open(&(amc_app_desc){add_lister}));
    run_frames(140);
    amc_snapshot then = amc_snapshot_take();
    run_frames(60);
    uint64_t sum = *(const uint64_t *)amc_control_state(lister);
    assert_true(sum > 0 && amc_snapshot_restore(then));
    run_frames(60);
    assert_int_equal(*(const uint64_t *)amc_control_state(lister), sum);
}

/* The rest tests heap images against a model, in which each block is filled with one byte. */

enum { BLOCKS = 200, IMAGES = 6 };

typedef struct model {
    unsigned char *blocks[BLOCKS], fills[BLOCKS];
    size_t sizes[BLOCKS];
} model;

static void change_a_block(amc_heap *heap, model *now, amc_rng *rng) {
    int i = amc_rng_int(rng, 0, BLOCKS - 1), choice = amc_rng_int(rng, 0, 9);
    if (choice < 4) {
        amc_free(now->blocks[i]);
        now->blocks[i] = NULL;
        now->sizes[i] = 0;
        return;
    }
    now->sizes[i] = (size_t)amc_rng_int(rng, 1, choice == 9 ? 20000 : 900);
    now->blocks[i] = amc_reallocate(heap, now->blocks[i], now->sizes[i]);
    now->fills[i] = (unsigned char)amc_rng_int(rng, 0, 2);
    memset(now->blocks[i], now->fills[i], now->sizes[i]);
}

static void check_blocks(const model *now) {
    for (size_t i = 0; i < BLOCKS; i++) {
        if (!now->blocks[i]) continue;
        assert_int_equal(now->blocks[i][0], now->fills[i]);
        assert_int_equal(memcmp(now->blocks[i], now->blocks[i] + 1, now->sizes[i] - 1), 0);
    }
}

static void images_are_restored_in_any_order_whatever_has_happened_to_the_heap(void **state) {
    (void)state;
    for (int keeps_apart = 0; keeps_apart < 2; keeps_apart++) {
        amc_heap heap;
        amc_heap_init(&heap, keeps_apart || amc_heap_is_watched());
        amc_imager imager = {&heap};
        amc_heap_image *images[IMAGES] = {0};
        model now = {0};
        assert_true(amc_imager_include(&imager, &now, sizeof now));
        amc_rng rng = {3};
        for (int turn = 0; turn < 600; turn++) {
            for (int i = amc_rng_int(&rng, 0, 150); i > 0; i--) change_a_block(&heap, &now, &rng);
            amc_heap_image **image = &images[amc_rng_int(&rng, 0, IMAGES - 1)];
            if (*image && amc_rng_int(&rng, 0, 1)) {
                amc_heap_image_restore(&imager, *image);
            } else {
                amc_heap_image_free(&imager, *image);
                *image = amc_heap_image_take(&imager);
            }
            assert_true(amc_heap_is_valid(&heap));
            check_blocks(&now);
        }
        for (size_t i = 0; i < IMAGES; i++) amc_heap_image_free(&imager, images[i]);
        assert_int_equal(imager.bytes, 0);
        amc_imager_free(&imager);
        for (size_t i = 0; i < BLOCKS; i++) amc_free(now.blocks[i]);
        assert_null(heap.regions.first);
        amc_heap_destroy(&heap);
    }
}

static void an_image_takes_memory_only_for_what_has_changed(void **state) {
    (void)state;
    enum { SIZE = 1 << 20 };
    amc_heap heap;
    amc_heap_init(&heap, false);
    amc_imager imager = {&heap};
    unsigned char *block = amc_allocate(&heap, SIZE);
    amc_heap_image *first = amc_heap_image_take(&imager);
    size_t whole = imager.bytes;
    block[SIZE / 2] = 1;
    amc_heap_image *second = amc_heap_image_take(&imager);
    assert_true(whole > SIZE && imager.bytes - whole < SIZE / 100);

    amc_heap_image_restore(&imager, first);
    amc_heap_image_free(&imager, first);
    assert_int_equal(block[SIZE / 2], 0);
    amc_heap_image_restore(&imager, second);
    assert_int_equal(block[SIZE / 2], 1);
    amc_heap_image_free(&imager, second);
    amc_imager_free(&imager);
    amc_heap_destroy(&heap);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(a_restore_puts_back_the_variables_that_are_included_and_no_others),
        app_test(a_resource_is_released_once_neither_the_game_nor_a_snapshot_has_it),
        app_test(blocks_of_the_physics_thread_are_inside_too),
        cmocka_unit_test(images_are_restored_in_any_order_whatever_has_happened_to_the_heap),
        cmocka_unit_test(an_image_takes_memory_only_for_what_has_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
