/* Applications that share a thread or move between threads, and the `batch` setting. */
#include "episode.h"

#include "app/registry.h"
#include "base/sanitizers.h"
#include "support/allocations.h"
#include "support/fake_display.h"
#include "support/files.h"
#include "support/fixture.h"
#include "support/threads.h"

#include <amc/physics.h>

static const amc_application NONE;

static amc_application open_aside(amc_settings settings) {
    assert_true(amc_open(&(amc_app_desc){episode_initialize, .settings = settings}));
    amc_application opened = amc_app_current();
    assert_true(amc_app_switch(NONE));
    return opened;
}

static uint64_t close_with_digest(amc_application app) {
    assert_true(amc_app_switch(app));
    uint64_t digest = episode_digest();
    assert_int_equal(amc_close(), 0);
    return digest;
}

static uint64_t digest_alone(uint64_t seed, uint64_t ticks) {
    amc_application app = open_aside((amc_settings){.seed = seed, .single_thread = true});
    assert_true(amc_app_switch(app) && amc_step(ticks));
    return close_with_digest(app);
}

static void a_thousand_worlds_take_turns_with_the_hashes_that_they_have_alone(void **state) {
    (void)state;
    enum { MOST_WORLDS = 1000, TICKS = 24, TURN = 3 };
    static amc_application worlds[MOST_WORLDS];
    /* The slow builds make do with enough to fill the registry's first page. */
    const uint64_t count = AMC_SANITIZED || *AMC_EMULATOR ? 260 : MOST_WORLDS;
    for (uint64_t i = 0; i < count; i++)
        worlds[i] = open_aside((amc_settings){.seed = i, .batch = true});
    for (uint64_t turn = 0; turn < count * TICKS / TURN; turn++)
        assert_true(amc_app_switch(worlds[turn % count]) && amc_step(TURN));

    uint64_t before = 0;
    for (uint64_t i = 0; i < count; i++) {
        uint64_t digest = close_with_digest(worlds[i]);
        assert_int_equal(digest, digest_alone(i, TICKS));
        assert_int_not_equal(digest, before);
        before = digest;
    }
}

static void batch_gives_the_same_hash_in_every_frame_whenever_it_is_asked(void **state) {
    (void)state;
    amc_application apps[] = {open_aside((amc_settings){0}),
                              open_aside((amc_settings){.batch = true})};
    amc_rng rng = {3};
    for (int turn = 0; turn < 150; turn++) {
        bool steps = amc_rng_int(&rng, 0, 1);
        uint64_t digests[2];
        for (size_t i = 0; i < 2; i++) {
            assert_true(amc_app_switch(apps[i]) && (steps ? amc_step(2) : amc_frame()));
            /* A teleport changes what the main thread knows of a body, but not what was hashed. */
            amc_controlee moved =
                amc_controlee_next(amc_manager_first(amc_manager_find("Episode")));
            if (turn % 50 == 0) amc_controlee_set_position(moved, amc_v2(0, 4));
            digests[i] = episode_digest();
        }
        assert_int_equal(digests[0], digests[1]);
    }
    assert_int_equal(close_with_digest(apps[0]), close_with_digest(apps[1]));
}

static int clock_readings;

static amc_time count_reading(const amc_time_source *time) {
    (void)time;
    return ++clock_readings;
}

static void think(void *user, double dt) {
    (void)user, (void)dt;
    assert_true(amc_zone_begin("think") && amc_zone_end());
}

static void batch_is_headless_on_one_thread_and_reads_no_clock(void **state) {
    (void)state;
    amc_time_source counting = amc_system_time;
    counting.now = count_reading;
    assert_true(
        amc_open_on(&(amc_app_desc){episode_initialize, think, .settings.batch = true}, &counting));
    amc_settings settings = amc_app_settings();
    assert_true(settings.headless && settings.single_thread && settings.no_signal_handlers);
    int at_first = clock_readings;
    assert_true(amc_step(30) && amc_profile_reset());
    assert_int_equal(clock_readings, at_first);
    assert_int_equal(amc_profile_measure(AMC_MEASURE_TICK).count, 0);
    assert_int_equal(amc_profile_breakdown(NULL, 0), 0);
    assert_refused(amc_zone_end(), "no zone has begun");
    assert_int_equal(amc_close(), 0);
}

static void batch_stays_in_lockstep_when_the_real_clock_is_asked_for(void **state) {
    (void)state;
    assert_true(amc_app_switch(open_aside((amc_settings){.batch = true, .clock = AMC_CLOCK_REAL})));
    assert_true(amc_step(3) && amc_app_status().ticks == 3);
}

static void forget_a_zone(void *user, double dt) {
    (void)user, (void)dt;
    amc_zone_begin("think");
}

static void batch_still_reports_a_zone_that_is_left_open(void **state) {
    (void)state;
    assert_true(amc_open(&(amc_app_desc){.update = forget_a_zone, .settings.batch = true}));
    assert_true(amc_step(3));
    assert_contains(log_last_error(), "outlasted its frame");
    assert_int_equal(log_take_errors(), 3);
}

static void batch_times_a_run_that_writes_a_report(void **state) {
    (void)state;
    const char *path = scratch_path("batch.json");
    assert_true(amc_app_switch(open_aside((amc_settings){.batch = true, .report = path})));
    assert_true(amc_step(20) && amc_reset(1) && amc_step(10));
    assert_int_equal(amc_profile_measure(AMC_MEASURE_TICK).count, 30);
    assert_int_equal(amc_close(), 0);
    assert_contains(load_text(path), "\"ticks\": 30");
}

static void a_switch_that_fails_changes_nothing(void **state) {
    (void)state;
    assert_true(!amc_app_current().id && amc_app_switch(NONE));
    amc_application closed = open_aside((amc_settings){0});
    assert_true(amc_app_switch(closed));
    amc_manager foreign = amc_manager_find("Episode");
    close_with_digest(closed);

    amc_application app = open_aside((amc_settings){0});
    assert_refused(amc_frame(), "no Application is open");
    assert_true(amc_app_switch(app) && amc_app_switch(app));
    assert_refused(amc_app_switch(closed), "stale");
    assert_refused(amc_app_switch((amc_application){UINT64_MAX}), "stale");
    assert_refused(amc_open(&(amc_app_desc){0}), "set it aside with amc_app_switch");
    assert_refused(amc_manager_count(foreign), "stale");
    assert_int_equal(amc_app_current().id, app.id);
}

static void note_mail(void *user, const void *bytes, size_t size) {
    journal("%s:%.*s", (const char *)user, (int)size, (const char *)bytes);
}

static void mail_waits_for_an_application_that_is_set_aside(void **state) {
    (void)state;
    static char names[][2] = {"a", "b"};
    amc_application apps[2];
    amc_mailbox boxes[2];
    for (size_t i = 0; i < 2; i++) {
        assert_true(amc_open(&(amc_app_desc){.mail = note_mail, .user = names[i]}));
        apps[i] = amc_app_current();
        boxes[i] = amc_app_mailbox();
        assert_true(amc_app_switch(NONE));
    }
    assert_true(amc_mailbox_post(boxes[1], "2", 1) && amc_mailbox_post(boxes[0], "1", 1));
    for (size_t i = 0; i < 2; i++)
        assert_true(amc_app_switch(apps[i]) && amc_step(1) && !amc_close());
    assert_journal("a:1 b:2");
}

enum { RELAY_WORLDS = 3, RELAY_TICKS = 60, RUNNERS = 3 };

/* The runners share nothing but the handles, so only amc orders what they do to a world. */
static void step_whichever_is_free(void *worlds) {
    for (int finished = 0, i = 0; finished < RELAY_WORLDS; i++) {
        if (!amc_app_switch(((amc_application *)worlds)[i % RELAY_WORLDS])) {
            finished = 0;
        } else if (amc_app_status().ticks < RELAY_TICKS) {
            finished = 0;
            amc_step(1);
        } else {
            finished++;
        }
        amc_app_switch(NONE);
        amc_thread_yield();
    }
}

static void worlds_that_threads_compete_for_run_as_they_do_alone(void **state) {
    (void)state;
    amc_application worlds[RELAY_WORLDS];
    for (uint64_t i = 0; i < RELAY_WORLDS; i++)
        worlds[i] = open_aside((amc_settings){.seed = i, .batch = i > 0});
    amc_thread runners[RUNNERS];
    for (size_t i = 0; i < RUNNERS; i++)
        start_test_thread(&runners[i], step_whichever_is_free, worlds);
    for (size_t i = 0; i < RUNNERS; i++) amc_thread_join(&runners[i]);
    if (log_take_errors()) assert_contains(log_last_error(), "current on another thread");
    for (uint64_t i = 0; i < RELAY_WORLDS; i++) {
        uint64_t digest = close_with_digest(worlds[i]);
        assert_int_equal(digest, digest_alone(i, RELAY_TICKS));
    }
}

static void try_to_take(void *app) {
    if (amc_app_switch(*(amc_application *)app)) journal("taken %d", amc_close());
}

static void try_on_another_thread(amc_application app) {
    amc_thread other;
    start_test_thread(&other, try_to_take, &app);
    amc_thread_join(&other);
}

static void add_window(void *window) {
    fake_display_add(window);
}

static void another_thread_cannot_take_one_that_is_current_or_has_a_window(void **state) {
    (void)state;
    fake_display window = {0};
    assert_true(amc_open(&(amc_app_desc){add_window, .user = &window}));
    amc_application windowed = amc_app_current();
    try_on_another_thread(windowed);
    assert_contains(log_last_error(), "current on another thread");
    assert_true(amc_app_switch(NONE));
    try_on_another_thread(windowed);
    assert_contains(log_last_error(), "has a window");
    assert_int_equal(log_take_errors(), 2);

    try_on_another_thread(open_aside((amc_settings){0}));
    assert_journal("taken 0");
    assert_true(amc_app_switch(windowed) && amc_close() == 0);
}

static void steady_steps_and_switches_allocate_nothing(void **state) {
    (void)state;
    assert_true(amc_open(&(amc_app_desc){episode_add_physics, .settings.batch = true}));
    amc_application app = amc_app_current();
    amc_body ball = amc_body_add(amc_controlee_add(amc_manager_add(NULL), NULL),
                                 &(amc_body_desc){.shape = amc_circle(1)});
    int64_t settled = 0;
    for (int i = 0; i < 3000; i++) {
        if (i == 200) settled = allocations_made();
        assert_true(amc_app_switch(app) && amc_body_set_velocity(ball, amc_v2(i % 2, 0)));
        assert_true(amc_step(1) && amc_app_switch(NONE));
    }
    assert_int_equal(allocations_made(), settled);
    assert_true(amc_app_switch(app));
}

/* The registry keeps its pages for good, which the fixture would take for a leak. */
static int fill_registry(void **state) {
    (void)state;
    static amc_app apps[1000];
    for (size_t i = 0; i < AMC_COUNT_OF(apps); i++) amc_registry_add(&apps[i]);
    for (size_t i = 0; i < AMC_COUNT_OF(apps); i++) amc_registry_remove(&apps[i]);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(a_thousand_worlds_take_turns_with_the_hashes_that_they_have_alone),
        app_test(batch_gives_the_same_hash_in_every_frame_whenever_it_is_asked),
        app_test(batch_is_headless_on_one_thread_and_reads_no_clock),
        app_test(batch_stays_in_lockstep_when_the_real_clock_is_asked_for),
        app_test(batch_still_reports_a_zone_that_is_left_open),
        app_test(batch_times_a_run_that_writes_a_report),
        app_test(a_switch_that_fails_changes_nothing),
        app_test(mail_waits_for_an_application_that_is_set_aside),
        app_test(worlds_that_threads_compete_for_run_as_they_do_alone),
        app_test(another_thread_cannot_take_one_that_is_current_or_has_a_window),
        app_test(steady_steps_and_switches_allocate_nothing),
    };
    return cmocka_run_group_tests(tests, fill_registry, NULL);
}
