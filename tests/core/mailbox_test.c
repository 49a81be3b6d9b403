#include "things.h"

#include "support/threads.h"

#include <string.h>

static void read_mail(void *user, const void *bytes, size_t size) {
    (void)user;
    journal("[%.*s]", (int)size, (const char *)bytes);
}

static void update(void *user, double dt) {
    (void)user, (void)dt;
    journal("update");
}

static amc_mailbox open_with_mailbox(size_t cap) {
    assert_true(driven_open(
        &(amc_app_desc){.mail = read_mail, .update = update, .settings.max_commands = cap}));
    return amc_app_mailbox();
}

static void posts_are_copied_and_arrive_in_order_before_the_update(void **state) {
    (void)state;
    amc_mailbox mailbox = open_with_mailbox(0);
    char text[] = "one";
    assert_true(amc_mailbox_post(mailbox, text, 3));
    text[0] = 'a';
    assert_true(amc_mailbox_post(mailbox, text, 2));
    assert_true(amc_mailbox_post(mailbox, NULL, 0));
    run_frames(2);
    assert_journal("[one] [an] [] update update");
}

static void a_full_mailbox_refuses_until_a_frame_empties_it(void **state) {
    (void)state;
    amc_mailbox mailbox = open_with_mailbox(2);
    assert_true(amc_mailbox_post(mailbox, "a", 1));
    assert_true(amc_mailbox_post(mailbox, "b", 1));
    assert_refused(amc_mailbox_post(mailbox, "c", 1), "amc_mailbox_post");
    run_frames(1);
    assert_true(amc_mailbox_post(mailbox, "d", 1));
    run_frames(1);
    assert_journal("[a] [b] update [d] update");
}

static void a_bad_post_is_refused(void **state) {
    (void)state;
    amc_mailbox mailbox = open_with_mailbox(0);
    static const char large[AMC_MAX_MESSAGE_SIZE + 1];
    assert_refused(amc_mailbox_post(mailbox, large, sizeof large), "32768");
    assert_refused(amc_mailbox_post(mailbox, NULL, 1), "bytes");
    assert_true(amc_mailbox_post(mailbox, large, AMC_MAX_MESSAGE_SIZE));
}

static void a_stop_makes_the_next_frame_the_last(void **state) {
    (void)state;
    amc_mailbox mailbox = open_with_mailbox(0);
    assert_true(amc_mailbox_stop(mailbox));
    assert_false(amc_frame());
    assert_journal("update");
}

static void a_post_that_was_accepted_is_delivered_even_without_another_frame(void **state) {
    (void)state;
    assert_true(amc_mailbox_post(open_with_mailbox(0), "late", 4));
    assert_int_equal(amc_close(), 0);
    assert_journal("[late]");
}

static void a_mailbox_outlives_its_application_and_reaches_no_other(void **state) {
    (void)state;
    amc_mailbox old = open_with_mailbox(0);
    amc_close();
    open_with_mailbox(0);
    assert_refused(amc_mailbox_post(old, "a", 1), "amc_mailbox_post");
    assert_false(amc_mailbox_stop(old));
    log_take_errors();
    run_frames(1);
    assert_journal("update");
}

enum { POSTERS = 3 };

typedef struct post {
    int poster, number;
} post;

typedef struct poster {
    amc_thread thread;
    amc_mailbox mailbox;
    post next;
} poster;

typedef struct tally {
    int received[POSTERS], out_of_order;
} tally;

static void post_until_refused(void *argument) {
    poster *self = argument;
    while (amc_mailbox_post(self->mailbox, &self->next, sizeof self->next))
        if (++self->next.number % 1000 == 0) amc_thread_yield();
}

static void count_post(void *user, const void *bytes, size_t size) {
    tally *counts = user;
    post got;
    memcpy(&got, bytes, size);
    counts->out_of_order += got.number != counts->received[got.poster]++;
    if (got.number == 20000) amc_stop();
}

static void threads_that_post_through_the_close_lose_nothing(void **state) {
    (void)state;
    tally counts = {0};
    poster posters[POSTERS];
    assert_true(amc_open(&(amc_app_desc){.mail = count_post, .user = &counts}));
    for (int i = 0; i < POSTERS; i++) {
        posters[i] = (poster){.mailbox = amc_app_mailbox(), .next.poster = i};
        start_test_thread(&posters[i].thread, post_until_refused, &posters[i]);
    }
    while (amc_frame()) amc_thread_yield();
    assert_int_equal(amc_close(), 0);
    for (int i = 0; i < POSTERS; i++) amc_thread_join(&posters[i].thread);

    assert_int_equal(log_take_errors(), POSTERS);
    assert_int_equal(counts.out_of_order, 0);
    for (int i = 0; i < POSTERS; i++) assert_int_equal(counts.received[i], posters[i].next.number);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(posts_are_copied_and_arrive_in_order_before_the_update),
        app_test(a_full_mailbox_refuses_until_a_frame_empties_it),
        app_test(a_bad_post_is_refused),
        app_test(a_stop_makes_the_next_frame_the_last),
        app_test(a_post_that_was_accepted_is_delivered_even_without_another_frame),
        app_test(a_mailbox_outlives_its_application_and_reaches_no_other),
        app_test(threads_that_post_through_the_close_lose_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
