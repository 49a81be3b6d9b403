/* Spikes that are planted on the driven clock come back, by name, among the report's worst turns.
 */
#include "json_file.h"

#include "support/chosen_stepper.h"
#include "support/files.h"
#include "support/fixture.h"

#include <amc/physics.h>

#include <stdio.h>
#include <string.h>

enum { CROWD = 1000, CULPRIT = 700, SPIKE_AT = 30 };

static const double SPIKE = 0.04;

/* The test sets these before the run. */
static struct {
    /* The culprit calls `spike` in this hook, the first time that it may. */
    const char *hook;
    void (*spike)(double seconds);
    bool names_differ, is_unnamed;
    /* Every tick does this, before the Controls. */
    void (*refresh)(amc_tick *tick);
} plan;

static amc_controlee culprit;
static amc_control planner;
static bool has_spiked;

static void visit(const char *hook, amc_controlee who, uint64_t turn) {
    if (!plan.hook || strcmp(hook, plan.hook) != 0 || who.id != culprit.id) return;
    if (turn < SPIKE_AT || has_spiked) return;
    has_spiked = true;
    plan.spike(SPIKE);
}

static void in_tick(const char *hook, const amc_tick *tick) {
    visit(hook, amc_tick_controlee(tick), amc_tick_number(tick));
}

static void in_frame(const char *hook, amc_control self) {
    visit(hook, amc_control_owner(self), amc_app_status().frames);
}

static void sense(amc_tick *tick) {
    (void)tick;
}

static void refresh(amc_tick *tick) {
    in_tick("refresh", tick);
    if (amc_tick_controlee(tick).id == culprit.id) amc_tick_send(tick, NULL, 0);
}

static void attach(amc_tick *tick) {
    in_tick("attach", tick);
}

static void detach(amc_tick *tick) {
    in_tick("detach", tick);
}

static void receive(amc_tick *tick, const void *bytes, size_t size) {
    (void)bytes, (void)size;
    in_tick("receive", tick);
}

static bool pre_solve(amc_tick *tick, cpArbiter *arbiter) {
    (void)arbiter;
    in_tick("pre_solve", tick);
    return true;
}

static void post_solve(amc_tick *tick, cpArbiter *arbiter) {
    (void)arbiter;
    in_tick("post_solve", tick);
}

static void separate(amc_tick *tick, cpArbiter *arbiter) {
    (void)arbiter;
    in_tick("separate", tick);
}

static void update(amc_control self, double dt) {
    (void)dt;
    in_frame("update", self);
}

static void cleanup(amc_control self) {
    in_frame("cleanup", self);
}

static void message(amc_control self, const void *bytes, size_t size) {
    (void)bytes, (void)size;
    in_frame("message", self);
}

static void contact_begin(amc_control self, const amc_contact *contact) {
    (void)contact;
    in_frame("contact_begin", self);
}

static void contact_end(amc_control self, const amc_contact *contact) {
    (void)contact;
    in_frame("contact_end", self);
}

static amc_control add_planner(amc_controlee owner, int number) {
    char name[32] = "plan";
    if (plan.names_differ) snprintf(name, sizeof name, "plan %d", number);
    if (plan.is_unnamed) *name = '\0';
    return amc_control_add(
        owner, &(amc_control_desc){name, .update = update, .cleanup = cleanup, .message = message,
                                   .contact_begin = contact_begin, .contact_end = contact_end,
                                   .attach = attach, .detach = detach, .refresh = refresh,
                                   .receive = receive, .pre_solve = pre_solve,
                                   .post_solve = post_solve, .separate = separate});
}

static void initialize(void *user) {
    (void)user;
    amc_physics_add(&(amc_physics_desc){.gravity = {0, -10}});
    amc_manager herd = amc_manager_add(&(amc_manager_desc){.id = "herd", .refresh = plan.refresh});
    amc_body_add(amc_controlee_add(herd, &(amc_controlee_desc){.position = {0, -1}}),
                 &(amc_body_desc){.type = AMC_BODY_STATIC, .shape = amc_box(10, 1)});
    for (int i = 0; i < CROWD; i++) {
        amc_controlee ant =
            amc_controlee_add(herd, &(amc_controlee_desc){.name = i == CULPRIT ? "queen" : "ant"});
        amc_control_add(ant, &(amc_control_desc){"sense", .refresh = sense});
        amc_control added = add_planner(ant, i);
        if (i != CULPRIT) continue;
        culprit = ant;
        planner = added;
        amc_body_add(ant, &(amc_body_desc){.shape = amc_circle(0.5)});
    }
}

/* After the turn of the spike, this brings about each hook that does not run by itself. */
static void provoke_hooks(void *user, double dt) {
    (void)user, (void)dt;
    uint64_t frame = amc_app_status().frames;
    if (frame == SPIKE_AT + 2) amc_controlee_set_position(culprit, amc_v2(0, 0.05));
    if (frame == SPIKE_AT + 3) amc_control_send(planner, NULL, 0);
    if (frame != SPIKE_AT + 20) return;
    amc_control_remove(planner);
    add_planner(culprit, CULPRIT);
}

static const json_t *run(amc_settings settings) {
    has_spiked = false;
    settings.report = scratch_path("report.json");
    settings.frames = SPIKE_AT + 30;
    amc_app_desc desc = {.initialize = initialize, .update = provoke_hooks, .settings = settings};
    assert_int_equal(driven_run(&desc), 0);
    memset(&plan, 0, sizeof plan);
    return read_json(settings.report);
}

static const json_t *worst_of(const json_t *report, const char *list) {
    return json_array_get(member(report, list), 0);
}

static const json_t *cause_of(const json_t *turn, size_t index) {
    const json_t *cause = json_array_get(member(turn, "causes"), index);
    assert_non_null(cause);
    return cause;
}

#define assert_text(object, key, text) \
    assert_string_equal(json_string_value(member(object, key)), text)

static void a_spike_in_any_hook_is_named(void **state) {
    (void)state;
    bool tuned = chosen_stepper() == AMC_STEPPER_TUNED;
    const struct {
        const char *hook, *list, *phase;
    } spikes[] = {
        {"refresh", "worst_ticks", "refresh"},
        {"attach", "worst_ticks", "commands"},
        {"detach", "worst_ticks", "commands"},
        {"receive", "worst_ticks", "commands"},
        {"pre_solve", "worst_ticks", tuned ? "narrow_phase" : "step"},
        {"post_solve", "worst_ticks", tuned ? "solve" : "step"},
        {"separate", "worst_ticks", "step"},
        {"update", "worst_frames", "update"},
        {"cleanup", "worst_frames", "commit"},
        {"message", "worst_frames", "events"},
        {"contact_begin", "worst_frames", "events"},
        {"contact_end", "worst_frames", "events"},
    };
    for (size_t i = 0; i < sizeof spikes / sizeof *spikes; i++) {
        plan.hook = spikes[i].hook;
        plan.spike = driven_spend;
        const json_t *turn = worst_of(run((amc_settings){0}), spikes[i].list);
        assert_near(number_in(turn, "wall_us"), SPIKE * 1e6, 1);
        assert_near(number_in(turn, "cpu_us"), SPIKE * 1e6, 1);
        const json_t *cause = cause_of(turn, 0);
        assert_text(cause, "hook", spikes[i].hook);
        assert_text(cause, "phase", spikes[i].phase);
        assert_text(cause, "activity", "work");
        assert_text(cause, "name", "plan");
        assert_text(cause, "manager", "herd");
    }
}

static void the_tick_has_its_number_and_counts_and_the_control_its_maximum(void **state) {
    (void)state;
    plan.hook = "refresh";
    plan.spike = driven_spend;
    const json_t *report = run((amc_settings){0}), *tick = worst_of(report, "worst_ticks");
    assert_near(number_in(tick, "number"), SPIKE_AT, 0);
    assert_near(number_in(tick, "awake_bodies"), 1, 0);
    assert_near(number_in(tick, "contacts"), 1, 0);
    assert_near(number_in(tick, "pairs"), chosen_stepper() == AMC_STEPPER_TUNED, 0);
    assert_text(cause_of(tick, 0), "controlee", "queen");

    const json_t *controls = member(report, "controls");
    const json_t *last = json_array_get(controls, json_array_size(controls) - 1);
    assert_text(last, "name", "plan");
    assert_near(number_in(member(last, "time_us"), "max"), SPIKE * 1e6, 1);
    assert_near(number_in(last, "count"), number_in(report, "ticks"), 0);
}

static void a_spike_is_named_past_the_limit_on_names(void **state) {
    (void)state;
    plan.hook = "refresh";
    plan.spike = driven_spend;
    plan.names_differ = true;
    assert_text(cause_of(worst_of(run((amc_settings){0}), "worst_ticks"), 0), "name", "plan 700");
}

static void a_control_without_a_name_is_known_by_its_controlee(void **state) {
    (void)state;
    plan.hook = "update";
    plan.spike = driven_spend;
    plan.is_unnamed = true;
    assert_text(cause_of(worst_of(run((amc_settings){0}), "worst_frames"), 0), "controlee",
                "queen");
}

static void spend_in_a_zone(double seconds) {
    amc_zone_begin("outer");
    amc_zone_begin("search");
    driven_spend(0.9 * seconds);
    amc_zone_end();
    driven_spend(0.1 * seconds);
    amc_zone_end();
}

static void the_zone_that_took_the_time_is_named_with_its_hook(void **state) {
    (void)state;
    plan.hook = "update";
    plan.spike = spend_in_a_zone;
    const json_t *cause = cause_of(worst_of(run((amc_settings){0}), "worst_frames"), 0);
    assert_text(cause, "zone", "search");
    assert_text(cause, "name", "plan");
}

static void time_off_the_core_is_not_taken_for_work(void **state) {
    (void)state;
    for (int blocks = 0; blocks < 2; blocks++) {
        plan.hook = "refresh";
        plan.spike = blocks ? driven_sleep : driven_jump;
        const json_t *report = run((amc_settings){0}), *tick = worst_of(report, "worst_ticks");
        assert_near(number_in(tick, "wall_us"), SPIKE * 1e6, 1);
        assert_near(number_in(tick, "cpu_us"), 0, 1);
        assert_near(number_in(member(report, "tick_cpu_us"), "max"), 0, 1);
        assert_near(number_in(member(report, "tick_blocked_us"), "max"), blocks * SPIKE * 1e6, 1);
        assert_int_equal(json_array_size(member(tick, "causes")), 1);
        assert_text(cause_of(tick, 0), "activity", blocks ? "blocked" : "preempted");
        assert_text(cause_of(tick, 0), "name", "plan");
    }
}

static void spend_and_lose_the_core(double seconds) {
    driven_spend(seconds);
    driven_jump(2 * seconds);
}

static void work_is_still_named_in_a_tick_that_was_also_preempted(void **state) {
    (void)state;
    plan.hook = "refresh";
    plan.spike = spend_and_lose_the_core;
    const json_t *tick = worst_of(run((amc_settings){0}), "worst_ticks");
    assert_text(cause_of(tick, 0), "activity", "preempted");
    assert_text(cause_of(tick, 1), "activity", "work");
    assert_near(number_in(cause_of(tick, 1), "time_us"), SPIKE * 1e6, 1);
}

static void a_tick_that_starts_late_says_what_it_waited_for(void **state) {
    (void)state;
    for (int single = 0; single < 2; single++) {
        plan.hook = "update";
        plan.spike = single ? driven_spend : driven_jump;
        amc_settings settings = {.clock = AMC_CLOCK_REAL, .single_thread = single};
        const json_t *report = run(settings), *tick = worst_of(report, "worst_ticks");
        assert_near(number_in(tick, "late_us"), (SPIKE - 1.0 / 60) * 1e6, 1);
        assert_text(cause_of(tick, 0), "phase", "tick_late");
        assert_text(cause_of(tick, 0), "activity", single ? "queued" : "preempted");
        /* The next tick is late too, but only because this one was. */
        if (!single) assert_int_equal(json_array_size(member(report, "worst_ticks")), 1);
    }
}

static void spend_more_than_the_spike(amc_tick *tick) {
    (void)tick;
    driven_spend(2 * SPIKE);
}

static void the_cause_that_grew_comes_before_one_that_is_always_large(void **state) {
    (void)state;
    plan.hook = "attach";
    plan.spike = driven_spend;
    plan.refresh = spend_more_than_the_spike;
    assert_text(cause_of(worst_of(run((amc_settings){0}), "worst_ticks"), 0), "hook", "attach");
}

static void spike_in_every_odd_tick(amc_tick *tick) {
    if (amc_tick_number(tick) % 2) driven_spend(2 * SPIKE);
}

static void a_frequent_spike_does_not_crowd_out_a_rare_one(void **state) {
    (void)state;
    plan.hook = "refresh";
    plan.spike = driven_spend;
    plan.refresh = spike_in_every_odd_tick;
    const json_t *ticks = member(run((amc_settings){0}), "worst_ticks");
    assert_int_equal(json_array_size(ticks), 4);
    assert_text(cause_of(json_array_get(ticks, 2), 0), "of", "manager");
    assert_text(cause_of(json_array_get(ticks, 3), 0), "name", "plan");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(a_spike_in_any_hook_is_named),
        app_test(the_tick_has_its_number_and_counts_and_the_control_its_maximum),
        app_test(a_spike_is_named_past_the_limit_on_names),
        app_test(a_control_without_a_name_is_known_by_its_controlee),
        app_test(the_zone_that_took_the_time_is_named_with_its_hook),
        app_test(time_off_the_core_is_not_taken_for_work),
        app_test(work_is_still_named_in_a_tick_that_was_also_preempted),
        app_test(a_tick_that_starts_late_says_what_it_waited_for),
        app_test(the_cause_that_grew_comes_before_one_that_is_always_large),
        app_test(a_frequent_spike_does_not_crowd_out_a_rare_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
