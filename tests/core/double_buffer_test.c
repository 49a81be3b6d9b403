#include "support/check.h"
#include "support/threads.h"

#include "handoff/double_buffer.h"

static unsigned write_one(amc_double_buffer *buffer) {
    unsigned index = amc_double_buffer_claim(buffer);
    amc_double_buffer_publish(buffer, index);
    return index;
}

static void a_state_is_fresh_once(void **state) {
    (void)state;
    amc_double_buffer buffer = {0};
    unsigned read;
    assert_false(amc_double_buffer_acquire(&buffer, &read));
    unsigned written = write_one(&buffer);
    assert_true(amc_double_buffer_acquire(&buffer, &read));
    assert_int_equal(read, written);
    amc_double_buffer_release(&buffer);
    assert_false(amc_double_buffer_acquire(&buffer, &read));
}

static void the_writer_keeps_off_the_held_buffer(void **state) {
    (void)state;
    amc_double_buffer buffer = {0};
    unsigned held, read;
    write_one(&buffer);
    assert_true(amc_double_buffer_acquire(&buffer, &held));
    for (int i = 0; i < 3; i++) assert_int_not_equal(write_one(&buffer), held);
    amc_double_buffer_release(&buffer);
    assert_true(amc_double_buffer_acquire(&buffer, &read));
    assert_int_not_equal(read, held);
}

static void a_front_that_is_being_rewritten_is_not_fresh(void **state) {
    (void)state;
    amc_double_buffer buffer = {0};
    unsigned read;
    write_one(&buffer);
    assert_true(amc_double_buffer_acquire(&buffer, &read));
    unsigned front = write_one(&buffer);
    assert_int_equal(amc_double_buffer_claim(&buffer), front);
    amc_double_buffer_release(&buffer);
    assert_false(amc_double_buffer_acquire(&buffer, &read));
    amc_double_buffer_publish(&buffer, front);
    assert_true(amc_double_buffer_acquire(&buffer, &read));
    assert_int_equal(read, front);
}

enum { HANDOFFS = 1000000, WORDS = 16 };

typedef struct channel {
    amc_double_buffer buffer;
    /* A state that is not torn has its own number in every word. */
    volatile uint64_t states[2][WORDS];
} channel;

/* Each side now and then gives up the processor in the middle of a buffer, so that the two overlap
 * even on one core. */
static void write_states(void *argument) {
    channel *shared = argument;
    for (uint64_t number = 1; number <= HANDOFFS; number++) {
        unsigned index = amc_double_buffer_claim(&shared->buffer);
        for (int word = 0; word < WORDS; word++) {
            shared->states[index][word] = number;
            if (word == WORDS / 2 && number % 4099 == 0) amc_thread_yield();
        }
        amc_double_buffer_publish(&shared->buffer, index);
    }
}

static void a_million_handoffs_show_no_torn_or_stale_state(void **state) {
    (void)state;
    channel shared = {0};
    amc_thread writer;
    start_test_thread(&writer, write_states, &shared);
    uint64_t newest = 0, reads = 0, torn = 0, stale = 0;
    while (newest < HANDOFFS) {
        unsigned index;
        if (!amc_double_buffer_acquire(&shared.buffer, &index)) {
            amc_thread_yield();
            continue;
        }
        uint64_t number = shared.states[index][0];
        if (reads++ % 64 == 0) amc_thread_yield();
        for (int word = 1; word < WORDS; word++) torn += shared.states[index][word] != number;
        amc_double_buffer_release(&shared.buffer);
        stale += number <= newest;
        newest = number;
    }
    amc_thread_join(&writer);
    assert_int_equal(torn, 0);
    assert_int_equal(stale, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_state_is_fresh_once),
        cmocka_unit_test(the_writer_keeps_off_the_held_buffer),
        cmocka_unit_test(a_front_that_is_being_rewritten_is_not_fresh),
        cmocka_unit_test(a_million_handoffs_show_no_torn_or_stale_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
