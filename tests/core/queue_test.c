#include "support/allocations.h"
#include "support/fixture.h"
#include "support/threads.h"

#include "base/queue.h"

#include <string.h>

typedef struct receiver {
    uint64_t received, faults;
} receiver;

/* Record n holds n, and then n's low byte over and over. Sizes vary, so that records meet the ends
 * of chunks in every way. */
static size_t size_of_record(uint64_t n) {
    return n % 1009 == 0 ? AMC_QUEUE_MAX_PAYLOAD : sizeof n + n % 97;
}

static void receive(void *context, const void *payload, size_t size) {
    receiver *self = context;
    uint64_t n = self->received++;
    const unsigned char *bytes = payload;
    bool whole = size == size_of_record(n) && (uintptr_t)payload % _Alignof(max_align_t) == 0 &&
                 memcmp(bytes, &n, sizeof n) == 0;
    for (size_t i = sizeof n; whole && i < size; i++) whole = bytes[i] == (unsigned char)n;
    self->faults += !whole;
}

static bool push(amc_queue *queue, uint64_t batch, uint64_t n) {
    void *payload = amc_queue_push(queue, batch, receive, size_of_record(n));
    if (!payload) return false;
    memset(payload, (unsigned char)n, size_of_record(n));
    memcpy(payload, &n, sizeof n);
    return true;
}

static uint64_t drain(amc_queue *queue, uint64_t last_batch, receiver *self) {
    amc_queue_drain(queue, last_batch, self);
    assert_int_equal(self->faults, 0);
    return self->received;
}

static void records_run_once_published_and_in_whole_batches(void **state) {
    (void)state;
    amc_queue queue = {0};
    receiver self = {0};
    for (uint64_t n = 0; n < 30; n++) assert_true(push(&queue, 1 + n / 10, n));
    assert_false(amc_queue_has_entries(&queue));
    assert_int_equal(drain(&queue, 3, &self), 0);

    amc_queue_publish(&queue);
    assert_int_equal(drain(&queue, 0, &self), 0);
    assert_int_equal(drain(&queue, 2, &self), 20);
    assert_int_equal(amc_queue_backlog(&queue), 10);
    assert_int_equal(drain(&queue, 3, &self), 30);
    assert_false(amc_queue_has_entries(&queue));
    amc_queue_free(&queue);
}

static void a_steady_flow_stops_allocating(void **state) {
    (void)state;
    amc_queue queue = {0};
    receiver self = {0};
    int64_t settled = 0;
    for (uint64_t n = 0; n < 100000; n++) {
        if (n == 20000) settled = allocations_made();
        assert_true(push(&queue, 1, n));
        amc_queue_publish(&queue);
        if (n % 50 == 0) drain(&queue, 1, &self);
    }
    assert_int_equal(allocations_made(), settled);
    amc_queue_free(&queue);
}

static void a_burst_gives_its_chunks_back_unless_it_repeats(void **state) {
    (void)state;
    amc_queue queue = {0};
    receiver self = {0};
    int64_t before = allocations_live(), settled = 0;
    for (uint64_t n = 0, round = 0; round < 400; round++) {
        for (int i = 0; round < 200 && round % 20 == 0 && i < 10090; i++)
            assert_true(push(&queue, 1, n++));
        amc_queue_publish(&queue);
        drain(&queue, 1, &self);
        if (round == 0) assert_true(allocations_live() - before > 15);
        if (round == 50) settled = allocations_made();
    }
    assert_int_equal(allocations_made(), settled);
    assert_int_equal(allocations_live() - before, 3);
    amc_queue_free(&queue);
}

static void running_out_of_memory_loses_no_record(void **state) {
    (void)state;
    amc_queue queue = {0};
    receiver self = {0};
    uint64_t pushed = 0;
    allocations_fail_nth(3, false);
    while (push(&queue, 1, pushed)) pushed++;
    assert_true(push(&queue, 1, pushed++));
    amc_queue_publish(&queue);
    assert_int_equal(drain(&queue, 1, &self), pushed);
    amc_queue_free(&queue);
}

enum { RECORDS = 1000000 };

static void produce(void *queue) {
    for (uint64_t n = 0; n < RECORDS; n++) {
        while (!push(queue, 1, n)) amc_thread_yield();
        if (n % 7 && n + 1 < RECORDS) continue;
        amc_queue_publish(queue);
        /* Staying close makes the producer reuse chunks that the consumer has only just left. */
        while (amc_queue_backlog(queue) > 20000) amc_thread_yield();
    }
}

static void a_million_records_cross_threads_whole_and_in_order(void **state) {
    (void)state;
    amc_queue queue = {0};
    receiver self = {0};
    amc_thread producer;
    start_test_thread(&producer, produce, &queue);
    while (self.received < RECORDS) {
        if (!amc_queue_has_entries(&queue)) amc_thread_yield();
        amc_queue_drain(&queue, 1, &self);
    }
    amc_thread_join(&producer);
    assert_int_equal(self.faults, 0);
    assert_int_equal(self.received, RECORDS);
    amc_queue_free(&queue);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(records_run_once_published_and_in_whole_batches),
        app_test(a_steady_flow_stops_allocating),
        app_test(a_burst_gives_its_chunks_back_unless_it_repeats),
        app_test(running_out_of_memory_loses_no_record),
        app_test(a_million_records_cross_threads_whole_and_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
