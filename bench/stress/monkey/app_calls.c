/* The monkey's calls on the Application, its clock, input, saves and profiler, and on state
 * machines. */
#include "monkey.h"

#include <amc/action.h>
#include <amc/save.h>

/* The error that amc_fail logs does not name amc_fail, as monkey_hear would require. So this call
 * is made without TRY or LOOK. */
static void fail_the_run(monkey *m) {
    int depth = m->depth;
    m->depth = 0;
    note_stop(true);
    amc_fail("the monkey gives up: %s", "%n");
    m->depth = depth;
}

double status_sum(amc_status status) {
    return (double)(status.frames + status.ticks + status.bodies + status.state_hash % 1000003) +
           status.seconds;
}

double sum_of_bytes(const void *bytes, size_t size) {
    double sum = (double)size;
    for (size_t i = 0; i < size; i++) sum += (double)(i + 1) * ((const unsigned char *)bytes)[i];
    return sum;
}

static double sum_of_text(const char *text) {
    return sum_of_bytes(text, strlen(text));
}

static const char *any_save_name(monkey *m) {
    static const char *const hostile[] = {"../ant", "/ant",    "a\\b", "..",
                                          ".lock",  "NUL.txt", "Ant"};
    return is_spiteful(m) ? ONE_OF(&m->rng, hostile) : any_name(m);
}

static void call_saves(monkey *m) {
    m->is_outside = true;
    const char *name = any_save_name(m);
    amc_data data = odds_of(m, 500) ? any_bytes(m) : (amc_data)AMC_COPY_OF(m->digest);
    /* any_bytes has no more than a message's worth, though a save could take more. */
    if (data.size > AMC_MAX_MESSAGE_SIZE) data.size = AMC_MAX_SAVE_SIZE + (size_t)1;
    TRY(400, CHANGE, amc_save_write(name, data.bytes, data.size));
    TRY(100, CHANGE, amc_save_remove(any_save_name(m)));
    amc_save save = {0};
    TRY(500, CHANGE, !(save = amc_save_read(any_save_name(m))).failed);
    observe_bytes(m, "a save", save.bytes, save.size);
    m->is_outside = false;
}

void call_app(monkey *m) {
    amc_data post = any_bytes(m);
    amc_mailbox mailbox = {0};
    LOOK(500, READ, (mailbox = amc_app_mailbox()).id != 0);
    TRY(500, UNRECORDED, amc_mailbox_post(mailbox, post.bytes, post.size));
    if (odds_of(m, 2)) {
        note_stop(false);
        LOOK(300, UNRECORDED, amc_mailbox_stop(mailbox));
        LOOK(300, ANY_SIDE, (amc_stop(), 0));
        if (odds_of(m, 300)) fail_the_run(m);
    }

    TRY(100, NOWHERE, amc_open(&(amc_app_desc){0}));
    TRY(100, NOWHERE, !amc_run(&(amc_app_desc){0}));
    /* A plain machine's hooks are the caller's own code, so they may be between frames too. */
    bool in_machine = m->where >= STATE_ENTER && m->where <= MACHINE_RULE;
    if (m->where != BETWEEN_FRAMES && (!in_machine || m->tick)) {
        TRY(100, NOWHERE, amc_frame());
        TRY(100, NOWHERE, amc_step(1));
        TRY(100, NOWHERE, amc_reset(1));
        TRY(100, NOWHERE, amc_app_switch((amc_application){0}));
        TRY(100, NOWHERE, !amc_close());
        TRY(100, NOWHERE, amc_sdl_draw());
    }
    TRY(100, ANY_SIDE, amc_parse_options(is_spiteful(m) ? NULL : &(amc_app_desc){0}, &(int){0}));
    LOOK(100, ANY_SIDE, amc_app_current().id != 0);
    TRY(50, NOWHERE, amc_app_switch((amc_application){UINT64_MAX}));
    LOOK(200, READ, amc_app_settings().hz);
    LOOK(500, READ, status_sum(amc_app_status()));

    LOOK(100, ANY_SIDE, (amc_log(AMC_LOG_NOTE, "%s\n", "monkey"), 0));
    LOOK(100, ANY_SIDE, (amc_log_set_hook(monkey_hear, NULL), 0));
    LOOK(100, UNRECORDED, (double)strlen(amc_last_error()));
    call_saves(m);
}

void call_clock(monkey *m) {
    TRY(8, CHANGE, amc_set_paused(odds_of(m, 500)));
    TRY(4, CHANGE, amc_single_step());
    TRY(50, CHANGE, amc_set_time_scale(any_number(m, 0.5, 3)));
    LOOK(200, READ, amc_is_paused());
    LOOK(200, READ, amc_time_scale());

    LOOK(300, ANY_SIDE, amc_random(any_number(m, -5, 0), any_number(m, 0, 5)));
    LOOK(300, ANY_SIDE, amc_random_int(any_int(m, -5, 0), any_int(m, 0, 5)));
    TRY(50, ANY_SIDE, amc_random_seed(amc_rng_bits(&m->rng)));
}

static amc_input_event any_input(monkey *m) {
    static const uint32_t usual[] = {'a', '\b', 0xE9, 0x65E5, 0x1F600};
    static const uint32_t hostile[] = {0, '\n', 0x7F, 0xD800, 0x110000, UINT32_MAX};
    amc_input_event event = {(amc_input_type)any_int(m, AMC_INPUT_PRESS, AMC_INPUT_FOCUS_GAINED),
                             (amc_button)any_int(m, AMC_KEY_A, AMC_KEY_D),
                             (amc_axis)any_int(m, 0, AMC_AXIS_COUNT - 1),
                             {any_number(m, 1, 80), any_number(m, 1, 80)},
                             is_spiteful(m) ? ONE_OF(&m->rng, hostile) : ONE_OF(&m->rng, usual)};
    if (event.type == AMC_INPUT_AXIS) event.value = amc_v2(any_number(m, -1, 1), 0);
    return event;
}

static amc_input_source any_source(monkey *m) {
    return odds_of(m, 700) ? any_int(m, AMC_KEY_A, AMC_KEY_D)
                           : any_int(m, AMC_AXIS_PLUS(0), AMC_AXIS_MINUS(AMC_AXIS_COUNT - 1));
}

static void call_actions(monkey *m) {
    amc_action_desc desc = {.dead_zone = any_optional(m, 0, 0.5)};
    for (size_t i = 0; i < COUNT_OF(desc.sources); i++)
        desc.sources[i] = odds_of(m, 300) ? any_source(m) : 0;
    const char *name = any_name(m);
    TRY(300, CHANGE, amc_action_bind(name, is_spiteful(m) ? NULL : &desc));
    LOOK(200, READ, amc_action_binding(name).sources[0]);
    LOOK(300, ANY_SIDE, amc_action_held(name));
    LOOK(300, ANY_SIDE, amc_action_pressed(name));
    LOOK(300, ANY_SIDE, amc_action_released(name));
    double value = 0;
    LOOK(300, ANY_SIDE, value = amc_action_value(name));
    CHECK(value >= 0 && value <= 1, "an action has the value %g", value);
    LOOK(100, CHANGE, amc_action_swallow(name));
}

static void call_typing(monkey *m) {
    char field[8] = "Zo\xc3\xab";
    size_t size = (size_t)amc_rng_int(&m->rng, is_spiteful(m) ? 0 : 5, sizeof field);
    LOOK(300, ANY_SIDE, sum_of_text(amc_input_text()));
    LOOK(300, ANY_SIDE, amc_input_edit(is_spiteful(m) ? NULL : field, size));
    observe_bytes(m, "an edited text", field, strlen(field));
}

void call_input(monkey *m) {
    amc_input_event event = any_input(m);
    TRY(700, UNRECORDED, amc_input_inject(is_spiteful(m) ? NULL : &event));
    LOOK(300, ANY_SIDE, amc_input_held(event.button));
    LOOK(300, ANY_SIDE, amc_input_pressed(event.button));
    LOOK(300, ANY_SIDE, amc_input_released(event.button));
    LOOK(300, ANY_SIDE, sum_of(amc_input_mouse()));
    LOOK(300, ANY_SIDE, sum_of(amc_input_wheel()));
    LOOK(300, ANY_SIDE, amc_input_axis(event.axis));
    LOOK(200, CHANGE, amc_input_consume(event.button));
    LOOK(100, CHANGE, amc_input_swallow(any_source(m)));
    LOOK(300, ANY_SIDE, amc_input_focused());
    LOOK(300, READ, amc_input_any_pressed());
    LOOK(300, ANY_SIDE, sum_of_text(amc_input_name(any_source(m))));
    call_typing(m);
    call_actions(m);
}

void call_profile(monkey *m) {
    amc_measure measure = (amc_measure)any_int(m, 0, AMC_MEASURE_SOLVE);
    uint64_t next = is_spiteful(m) ? UINT64_MAX : 0;
    double seconds[8];
    amc_timing timings[4];
    LOOK(100, UNRECORDED, amc_profile_measure(measure).p99);
    LOOK(100, UNRECORDED, amc_profile_percentile(measure, any_number(m, 0, 1)));
    LOOK(100, UNRECORDED, (double)amc_profile_samples(measure, &next, seconds, COUNT_OF(seconds)));
    LOOK(100, UNRECORDED, (double)amc_profile_breakdown(timings, COUNT_OF(timings)));
    TRY(50, READ, amc_profile_reset());
    TRY(50, READ, amc_profile_place(amc_v2(any_number(m, 0, 1), 1)));
    TRY(50, READ, amc_profile_show(odds_of(m, 300)));
    TRY(400, UNRECORDED, amc_zone_begin(any_name(m)));
    TRY(600, UNRECORDED, amc_zone_end());
}

static void enter(amc_machine *machine);
static void update(amc_machine *machine, double dt);
static void leave(amc_machine *machine);

static const amc_state STATES[] = {
    {"eat", enter, update, leave}, {"play", enter, update, leave}, {"sleep"}};

static const amc_state *any_state(monkey *m) {
    return odds_of(m, 100) ? NULL : &ONE_OF(&m->rng, STATES);
}

static void take_machine_turn(amc_machine *machine, place where) {
    monkey *m = monkey_here();
    take_turn(where);
    if (odds_of(m, 50)) amc_machine_change(machine, any_state(m));
}

static void enter(amc_machine *machine) {
    take_machine_turn(machine, STATE_ENTER);
}

static void update(amc_machine *machine, double dt) {
    CHECK(dt >= 0 && isfinite(machine->seconds), "a state was updated by %g s", dt);
    take_machine_turn(machine, STATE_UPDATE);
}

static void leave(amc_machine *machine) {
    take_machine_turn(machine, STATE_EXIT);
}

static const amc_state *rule(const amc_machine *machine) {
    (void)machine;
    take_turn(MACHINE_RULE);
    return odds_of(monkey_here(), 100) ? any_state(monkey_here()) : NULL;
}

void call_machines(monkey *m) {
    amc_machine_desc desc = {any_state(m), rule, any_bytes(m)};
    amc_controlee owner = {any_handle(m, CONTROLEES)};
    TRY(200, CHANGE, amc_machine_add(owner, is_spiteful(m) ? NULL : &desc).id);

    amc_machine *machine = &m->machine;
    machine->rule = rule;
    LOOK(100, READ, !(machine = amc_control_machine((amc_control){any_handle(m, CONTROLS)})));
    LOOK(500, READ, !(machine = amc_machine_of(owner)));
    TRY(500, ANY_SIDE, amc_machine_change(machine, any_state(m)));
    TRY(500, ANY_SIDE, amc_machine_update(machine, any_number(m, 0, 1)));
}
