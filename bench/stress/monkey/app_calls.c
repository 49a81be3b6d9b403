/* The monkey's calls on the Application, its clock, input and profiler, and on state machines. */
#include "monkey.h"

/* The error that amc_fail logs does not name amc_fail, as monkey_hear would require. So this call
 * is made without TRY or LOOK. */
static void fail_the_run(monkey *m) {
    int depth = m->depth;
    m->depth = 0;
    m->failed_the_run = true;
    amc_fail("the monkey gives up: %s", "%n");
    m->depth = depth;
}

static double status_sum(amc_status status) {
    return (double)(status.frames + status.ticks + status.bodies + status.state_hash % 1000003) +
           status.seconds;
}

void call_app(monkey *m) {
    amc_data post = any_bytes(m);
    amc_mailbox mailbox = {0};
    LOOK(500, READ, (mailbox = amc_app_mailbox()).id != 0);
    TRY(500, UNRECORDED, amc_mailbox_post(mailbox, post.bytes, post.size));
    if (odds_of(m, 2)) {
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
        TRY(100, NOWHERE, !amc_close());
        TRY(100, NOWHERE, amc_sdl_draw());
    }
    TRY(100, ANY_SIDE, amc_parse_options(is_spiteful(m) ? NULL : &(amc_app_desc){0}, &(int){0}));
    LOOK(200, READ, amc_app_settings().hz);
    LOOK(500, READ, status_sum(amc_app_status()));

    LOOK(100, ANY_SIDE, (amc_log(AMC_LOG_NOTE, "%s\n", "monkey"), 0));
    LOOK(100, ANY_SIDE, (amc_log_set_hook(monkey_hear, NULL), 0));
    LOOK(100, UNRECORDED, (double)strlen(amc_last_error()));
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
    return (amc_input_event){(amc_input_type)any_int(m, AMC_INPUT_PRESS, AMC_INPUT_RESIZE),
                             (amc_button)any_int(m, AMC_KEY_A, AMC_KEY_D),
                             (amc_axis)any_int(m, 0, AMC_AXIS_COUNT - 1),
                             {any_number(m, 1, 80), any_number(m, 1, 80)}};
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
