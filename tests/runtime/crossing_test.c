/* What crosses between the threads: blocks, messages and input. */
#include "modes.h"

#include "platform/this_process.h"

#include <string.h>

static int read_int(const void *bytes) {
    int value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

enum { WORDS = 32 };

typedef struct wide {
    uint64_t words[WORDS];
} wide;

typedef struct mirror {
    wide input, tick;
    bool local_moved;
} mirror;

static wide filled_with(uint64_t value) {
    wide block;
    for (int i = 0; i < WORDS; i++) block.words[i] = value;
    return block;
}

static void assert_filled_with(const wide *block, uint64_t value) {
    for (int i = 0; i < WORDS; i++) assert_int_equal(block->words[i], value);
}

static void reflect(amc_tick *tick) {
    void **first_address = amc_tick_local(tick);
    if (!*first_address) *first_address = first_address;
    *(mirror *)amc_tick_state(tick) = (mirror){
        .input = *(const wide *)amc_tick_input(tick),
        .tick = filled_with(amc_tick_number(tick)),
        .local_moved = *first_address != first_address,
    };
}

static amc_control add_mirror(void) {
    return add_lone_control(&(amc_control_desc){.refresh = reflect,
                                                .input = AMC_ZEROED(wide),
                                                .state = AMC_ZEROED(mirror),
                                                .local = AMC_ZEROED(void *)});
}

static void blocks_cross_whole_and_a_frame_of_inputs_lands_on_one_tick(void **state) {
    open_scenario(state, &(scenario){0});
    amc_control pair[] = {add_mirror(), add_mirror()};
    uint64_t reflected = 0;
    for (uint64_t sent = 1; reflected < 200; sent++) {
        wide value = filled_with(sent);
        for (int i = 0; i < 2; i++) amc_control_set_input(pair[i], &value, sizeof value);
        if (sent < 100) add_mirror();
        run_frames(1);

        uint64_t before = reflected;
        reflected = ((const mirror *)amc_control_state(pair[0]))->input.words[0];
        assert_in_range(reflected, before, sent);
        for (int i = 0; i < 2 && reflected; i++) {
            const mirror *seen = amc_control_state(pair[i]);
            assert_filled_with(&seen->input, reflected);
            assert_filled_with(&seen->tick, amc_app_status().ticks);
            assert_false(seen->local_moved);
        }
    }
}

static void add_up(amc_tick *tick) {
    *(int *)amc_tick_state(tick) =
        *(const int *)amc_tick_input(tick) + *(int *)amc_tick_local(tick);
}

static void blocks_start_with_the_values_given(void **state) {
    open_scenario(state, &(scenario){0});
    amc_control control = add_lone_control(&(amc_control_desc){.refresh = add_up,
                                                               .input = AMC_COPY(int, 1),
                                                               .state = AMC_COPY(int, 7),
                                                               .local = AMC_COPY(int, 10)});
    assert_int_equal(read_int(amc_control_state(control)), 7);
    while (read_int(amc_control_state(control)) == 7) run_frames(1);
    assert_int_equal(read_int(amc_control_state(control)), 11);
}

static struct {
    amc_control control;
    int attempts, accepted, echoed, misplaced;
} echo;

static void send_next(void) {
    if (echo.attempts == 100000) return;
    echo.attempts++;
    echo.accepted += amc_control_send(echo.control, &echo.accepted, sizeof echo.accepted);
}

static void send_back(amc_tick *tick, const void *bytes, size_t size) {
    /* A slow tick lets frames run, and send, while the command queue is being drained. */
    if (read_int(bytes) % 5000 == 0) spend(0.05);
    amc_tick_send(tick, bytes, size);
}

static void take_echo(amc_control self, const void *bytes, size_t size) {
    (void)self;
    echo.misplaced += size != sizeof(int) || read_int(bytes) != echo.echoed++;
    if (echo.echoed % 10 == 0) send_next();
}

static void each_of_100000_commands_runs_once_and_in_order_or_is_refused(void **state) {
    bool racing = ((run_mode *)*state)->racing;
    open_scenario(state, &(scenario){.settings = {.hz = racing ? 200 : 1, .max_commands = 15000}});
    memset(&echo, 0, sizeof echo);
    echo.control =
        add_lone_control(&(amc_control_desc){.receive = send_back, .message = take_echo});
    for (int i = 0; i < 16000; i++) send_next();
    while (echo.attempts < 100000 || echo.echoed < echo.accepted) {
        for (int i = 0; i < 400; i++) send_next();
        run_frames(1);
    }
    assert_int_equal(amc_close(), 0);
    assert_int_equal(echo.misplaced, 0);
    assert_int_equal(echo.echoed, echo.accepted);
    assert_in_range(echo.accepted, 14000, 99000);
    assert_int_equal(log_take_errors(), 100000 - echo.accepted);
}

static struct {
    uint64_t sent, heard;
    int misplaced, ahead_of_state;
} news;

static void announce_tick(amc_tick *tick) {
    news.sent++;
    *(uint64_t *)amc_tick_state(tick) = news.sent;
    amc_tick_send(tick, &news.sent, sizeof news.sent);
}

static void hear(amc_control self, const void *bytes, size_t size) {
    uint64_t number;
    memcpy(&number, bytes, size);
    news.misplaced += number != ++news.heard;
    news.ahead_of_state += number > *(const uint64_t *)amc_control_state(self);
}

static void messages_arrive_once_with_the_state_of_their_tick_up_to_the_very_last(void **state) {
    bool racing = ((run_mode *)*state)->racing;
    open_scenario(
        state, &(scenario){.settings = {.hz = racing ? 10000 : 200, .stall_ms = racing ? 0.1 : 0}});
    memset(&news, 0, sizeof news);
    amc_control control = add_lone_control(&(amc_control_desc){
        .refresh = announce_tick, .message = hear, .state = AMC_ZEROED(uint64_t)});
    while (news.heard < 500) {
        run_frames(1);
        assert_int_equal(news.heard, *(const uint64_t *)amc_control_state(control));
    }
    spend(0.1);
    assert_int_equal(amc_close(), 0);
    assert_int_equal(news.heard, news.sent);
    assert_int_equal(news.misplaced, 0);
    assert_int_equal(news.ahead_of_state, 0);
}

static void note_attach(amc_tick *tick) {
    journal("+%d", *(int *)amc_tick_local(tick));
}

static void note_receive(amc_tick *tick, const void *bytes, size_t size) {
    journal("%d<%.*s", *(int *)amc_tick_local(tick), (int)size, (const char *)bytes);
}

static void note_refresh(amc_tick *tick) {
    journal("%d", *(int *)amc_tick_local(tick));
    amc_stop();
}

static void note_detach(amc_tick *tick) {
    journal("-%d", *(int *)amc_tick_local(tick));
}

static void add_three_noters(void) {
    amc_controlee owners[] = {amc_controlee_add(world, NULL), amc_controlee_add(world, NULL)};
    for (int i = 1; i <= 3; i++) {
        amc_control control =
            amc_control_add(owners[i % 2], &(amc_control_desc){.local = AMC_COPY(int, i),
                                                               .attach = note_attach,
                                                               .receive = note_receive,
                                                               .refresh = note_refresh,
                                                               .detach = note_detach});
        amc_control_send(control, "hi", 2);
    }
}

static void a_tick_applies_commands_and_then_refreshes_in_the_order_added(void **state) {
    open_scenario(state, &(scenario){.build = add_three_noters});
    run_to_the_end();
    assert_journal("+1 1<hi +2 2<hi +3 3<hi 1 2 3 -1 -2 -3");
}

static void misbehave(amc_tick *tick) {
    amc_controlee owner = amc_tick_controlee(tick);
    static const char large[AMC_MAX_MESSAGE_SIZE + 1];
    bool any = amc_controlee_remove(owner);
    any |= amc_controlee_set_angle(owner, 1);
    any |= amc_manager_add(&(amc_manager_desc){0}).id != 0;
    any |= amc_set_paused(true);
    any |= amc_frame();
    any |= amc_tick_input(tick) != NULL;
    any |= amc_tick_send(tick, large, sizeof large);
    journal("%s", any ? "allowed" : "refused");
    amc_stop();
}

static void calls_of_the_main_thread_are_refused_in_a_tick(void **state) {
    open_scenario(state, &(scenario){0});
    add_lone_control(&(amc_control_desc){.refresh = misbehave, .message = hear});
    run_to_the_end();
    assert_journal("refused");
    assert_int_equal(log_take_errors(), 7);
}

static amc_tick *kept_tick;

static void keep_tick(amc_tick *tick) {
    kept_tick = tick;
    journal("%s", thread_is_named("amc-physics") ? "physics" : "main");
    amc_stop();
}

static void a_tick_runs_on_the_physics_thread_and_is_of_no_use_afterwards(void **state) {
    open_scenario(state, &(scenario){0});
    add_lone_control(&(amc_control_desc){.refresh = keep_tick, .local = AMC_ZEROED(int)});
    while (amc_frame()) continue;
    assert_journal(mode.single_thread ? "main" : "physics");
    assert_refused(amc_tick_local(kept_tick), "amc_tick_local");
}

static void count_presses(amc_tick *tick) {
    *(int *)amc_tick_state(tick) += amc_input_pressed(AMC_KEY_SPACE);
}

static void tap_space(void) {
    amc_input_inject(&(amc_input_event){.type = AMC_INPUT_PRESS, .button = AMC_KEY_SPACE});
    amc_input_inject(&(amc_input_event){.type = AMC_INPUT_RELEASE, .button = AMC_KEY_SPACE});
}

static void ticks_see_each_press_once_and_none_made_while_paused(void **state) {
    open_scenario(state, &(scenario){.settings = {.hz = 30, .fps = 240}});
    amc_control counter =
        add_lone_control(&(amc_control_desc){.refresh = count_presses, .state = AMC_ZEROED(int)});
    for (int paused = 0; paused < 2; paused++) {
        amc_set_paused(paused);
        run_frames(20);
        for (int i = 0; i < 100; i++) tap_space(), run_frames(1);
        run_frames(20);
    }
    amc_set_paused(false);
    run_frames(20);
    assert_int_equal(read_int(amc_control_state(counter)), 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_every_mode(blocks_cross_whole_and_a_frame_of_inputs_lands_on_one_tick),
        in_every_mode(blocks_start_with_the_values_given),
        in_every_mode(each_of_100000_commands_runs_once_and_in_order_or_is_refused),
        in_every_mode(messages_arrive_once_with_the_state_of_their_tick_up_to_the_very_last),
        in_every_mode(a_tick_applies_commands_and_then_refreshes_in_the_order_added),
        in_every_mode(calls_of_the_main_thread_are_refused_in_a_tick),
        in_every_mode(a_tick_runs_on_the_physics_thread_and_is_of_no_use_afterwards),
        in_driven_modes(ticks_see_each_press_once_and_none_made_while_paused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
