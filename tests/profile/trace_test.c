#include "costs.h"
#include "json_file.h"

#include "support/chosen_stepper.h"
#include "support/fixture.h"
#include "support/program.h"

enum { MAIN = 1, PHYSICS = 2 };

static const json_t *trace_of(amc_settings settings) {
    settings.trace = scratch_path("trace.json");
    settings.frames = 20;
    amc_app_desc desc = costly_app(settings);
    assert_int_equal(driven_run(&desc), 0);
    return member(read_json(settings.trace), "traceEvents");
}

static bool is_span(const json_t *event, const char *name) {
    return has_text(event, "ph", "X") && has_text(event, "name", name);
}

/* Counts the spans of that category and name. Each must be on that thread and last that long. */
static int count_spans(const json_t *events, const char *category, const char *name, int thread,
                       double microseconds) {
    int count = 0;
    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *event = json_array_get(events, i);
        if (!is_span(event, name) || !has_text(event, "cat", category)) continue;
        assert_near(number_in(event, "tid"), thread, 0);
        assert_near(number_in(event, "dur"), microseconds, 0.001);
        count++;
    }
    return count;
}

/* Returns the span of that name which holds the event `inner`, on the event's own thread. */
static const json_t *span_around(const json_t *events, const char *name, const json_t *inner) {
    double time = number_in(inner, "ts");
    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *span = json_array_get(events, i);
        if (!is_span(span, name) || number_in(span, "tid") != number_in(inner, "tid")) continue;
        double into = time - number_in(span, "ts");
        if (into >= 0 && into <= number_in(span, "dur") + 0.001) return span;
    }
    fail_msg("no %s holds the event at %f", name, time);
    return NULL;
}

static void threads_are_named_and_spans_have_their_costs(void **state) {
    (void)state;
    const json_t *events = trace_of((amc_settings){.clock = AMC_CLOCK_LOCKSTEP});
    const char *const names[] = {AWKWARD_NAME, "main", "amc-physics"};
    for (size_t i = 0; i < 3; i++)
        assert_true(has_text(member(json_array_get(events, i), "args"), "name", names[i]));
    assert_int_equal(count_spans(events, "phase", "step", PHYSICS, COST_STEP), 20);
    assert_int_equal(count_spans(events, "phase", "update", MAIN, COST_UPDATE), 20);
    assert_int_equal(count_spans(events, "zone", AWKWARD_NAME, MAIN, COST_ZONE), 40);
    assert_int_equal(count_spans(events, "hook", AWKWARD_NAME, MAIN, COST_AWKWARD), 20);
    assert_int_equal(count_spans(events, "hook", "walk", PHYSICS, 2 * COST_WALK), 20);
    /* Sub-steps come back to `solve` for the post-solve hooks, once the bodies have moved. */
    assert_int_equal(count_spans(events, "phase", "solve", PHYSICS, 0), chosen_stepper()    ? 0
                                                                        : chosen_substeps() ? 40
                                                                                            : 20);
}

static void on_one_thread_the_ticks_are_on_main(void **state) {
    (void)state;
    const json_t *events =
        trace_of((amc_settings){.clock = AMC_CLOCK_LOCKSTEP, .single_thread = true});
    assert_int_equal(count_spans(events, "phase", "step", MAIN, COST_STEP), 20);
}

static double number_of(const json_t *turn) {
    return number_in(member(turn, "args"), "number");
}

static void an_arrow_leads_from_each_tick_to_the_frame_that_took_it(void **state) {
    (void)state;
    /* Frame N + 1 starts along with tick 3 N, and so takes the three ticks before that. */
    const json_t *events = trace_of((amc_settings){.fps = 20});
    int tails = 0, heads = 0;
    for (size_t i = 0; i < json_array_size(events); i++) {
        const json_t *event = json_array_get(events, i);
        if (has_text(event, "ph", "s")) {
            assert_near(number_of(span_around(events, "tick", event)), ++tails, 0);
            assert_near(number_in(event, "id"), tails, 0);
        } else if (has_text(event, "ph", "f")) {
            int frame = ++heads / 3 + 2;
            assert_near(number_of(span_around(events, "frame", event)), frame, 0);
            assert_near(number_in(event, "id"), heads, 0);
        }
    }
    assert_int_equal(heads, 3 * 19 - 1);
    assert_true(tails >= heads);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(threads_are_named_and_spans_have_their_costs),
        app_test(on_one_thread_the_ticks_are_on_main),
        app_test(an_arrow_leads_from_each_tick_to_the_frame_that_took_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
