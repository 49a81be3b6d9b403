#include "things.h"

static const amc_state IDLE, WALK, DYING, PING, PONG;

static void note_enter(amc_machine *machine) {
    journal("+%s", machine->state->name);
}

static void note_update(amc_machine *machine, double dt) {
    (void)dt;
    journal("%s", machine->state->name);
}

static void note_exit(amc_machine *machine) {
    journal("-%s", machine->state->name);
}

static void ask_for_three(amc_machine *machine, double dt) {
    (void)dt;
    amc_machine_change(machine, &WALK);
    amc_machine_change(machine, &WALK);
    amc_machine_change(machine, &IDLE);
    journal("asked");
}

static void move_on(amc_machine *machine) {
    amc_machine_change(machine, &DYING);
    journal("moved");
}

static void bounce(amc_machine *machine) {
    amc_machine_change(machine, machine->state == &PING ? &PONG : &PING);
}

static const amc_state IDLE = {"idle", note_enter, note_update, note_exit};
static const amc_state WALK = {"walk", note_enter, note_update, note_exit};
static const amc_state DYING = {"dying", note_enter, note_update, note_exit};
static const amc_state PING = {"ping", bounce}, PONG = {"pong", bounce};

static const amc_state *dies_at_zero(const amc_machine *machine) {
    return *(int *)machine->user <= 0 ? &DYING : NULL;
}

static void a_change_exits_then_enters_and_to_the_same_state_does_nothing(void **state) {
    (void)state;
    amc_machine machine = {0};
    assert_true(amc_machine_update(&machine, 1));
    amc_machine_change(&machine, &IDLE);
    amc_machine_update(&machine, 0.25);
    amc_machine_change(&machine, &IDLE);
    amc_machine_update(&machine, 0.5);
    assert_near(machine.seconds, 0.75, 0);
    assert_null(machine.previous);

    amc_machine_change(&machine, &WALK);
    assert_near(machine.seconds, 0, 0);
    assert_ptr_equal(machine.previous, &IDLE);
    amc_machine_change(&machine, NULL);
    assert_journal("+idle idle idle -idle +walk -walk");
}

static void changes_asked_for_in_a_hook_follow_it_in_order(void **state) {
    (void)state;
    static const amc_state ASKING = {"asking", .update = ask_for_three, .exit = move_on};
    amc_machine machine = {0};
    amc_machine_change(&machine, &ASKING);
    assert_true(amc_machine_update(&machine, 1));
    assert_journal("asked moved +walk -walk +idle -idle +dying");
}

static void a_rule_applies_in_every_state_before_its_update(void **state) {
    (void)state;
    int health[] = {1, 1};
    amc_machine machines[] = {{dies_at_zero, &health[0]}, {dies_at_zero, &health[1]}};
    amc_machine_change(&machines[0], &IDLE);
    amc_machine_change(&machines[1], &WALK);
    journal_clear();
    for (int round = 0; round < 2; round++) {
        health[round] = 0;
        amc_machine_update(&machines[0], 1);
        amc_machine_update(&machines[1], 1);
    }
    assert_journal("-idle +dying dying walk dying -walk +dying dying");
}

static void flood(amc_machine *machine) {
    for (int i = 0; i < AMC_MAX_WAITING_CHANGES; i++)
        assert_true(amc_machine_change(machine, NULL));
    assert_refused(amc_machine_change(machine, &IDLE), "waiting changes is 17");
    assert_refused(amc_machine_update(machine, 0), "from the machine's hook");
}

static void runaway_and_malformed_calls_are_refused(void **state) {
    (void)state;
    amc_machine machine = {0};
    assert_refused(amc_machine_change(&machine, &PING), "1024 times in a row");
    static const amc_state FLOODING = {"flooding", flood};
    assert_true(amc_machine_change(&machine, &FLOODING));
    assert_null(machine.state);
    assert_refused(amc_machine_update(&machine, (double)NAN), "dt is nan");
    assert_refused(amc_machine_change(NULL, &IDLE), "machine is null");
}

static amc_controlee open_with_a_controlee(void) {
    assert_true(driven_open(&(amc_app_desc){0}));
    return amc_controlee_add(amc_manager_add(NULL),
                             &(amc_controlee_desc){.data = AMC_COPY(int, 1)});
}

static void as_a_control_it_updates_with_its_controlee_and_exits_in_cleanup(void **state) {
    (void)state;
    amc_controlee owner = open_with_a_controlee();
    assert_null(amc_machine_of(owner));
    amc_control control = amc_machine_add(owner, &(amc_machine_desc){&IDLE, dies_at_zero});
    amc_machine *machine = amc_machine_of(owner);
    assert_ptr_equal(machine, amc_control_machine(control));
    assert_int_equal(machine->owner.id, owner.id);
    assert_refused(amc_machine_update(machine, 1), "Control updates it");

    run_frames(2);
    assert_near(machine->seconds, 2 / 60.0, 1e-12);
    *(int *)amc_controlee_data(owner) = 0;
    run_frames(1);
    amc_controlee_remove(owner);
    run_frames(1);
    assert_journal("+idle idle idle -idle +dying dying -dying");
}

static void remove_owner(amc_machine *machine) {
    amc_controlee_remove(machine->owner);
}

static const amc_state *always_leaves(const amc_machine *machine) {
    static const amc_state LEAVING = {"leaving", remove_owner, note_update, move_on};
    assert_int_equal(*(int *)machine->user, 7);
    return &LEAVING;
}

static void removal_in_a_hook_ends_its_updates_and_changes(void **state) {
    (void)state;
    amc_machine_add(open_with_a_controlee(),
                    &(amc_machine_desc){.rule = always_leaves, .data = AMC_COPY(int, 7)});
    run_frames(2);
    assert_journal("moved");
}

static void a_machine_is_found_by_its_name_after_a_control_of_the_users(void **state) {
    (void)state;
    open_empty_app();
    amc_controlee owner = amc_controlee_add(amc_manager_add(NULL), NULL);
    assert_int_equal(amc_control_find(owner, "machine").id, 0);
    amc_control machine = amc_machine_add(owner, &(amc_machine_desc){0});
    assert_int_equal(amc_control_find(owner, "machine").id, machine.id);
    assert_int_equal(amc_control_find(owner, "").id, 0);

    amc_control own = add_control(owner, "machine");
    assert_int_equal(amc_control_find(owner, "machine").id, own.id);
    assert_ptr_equal(amc_machine_of(owner), amc_control_machine(machine));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(a_machine_is_found_by_its_name_after_a_control_of_the_users),
        app_test(a_change_exits_then_enters_and_to_the_same_state_does_nothing),
        app_test(changes_asked_for_in_a_hook_follow_it_in_order),
        app_test(a_rule_applies_in_every_state_before_its_update),
        app_test(runaway_and_malformed_calls_are_refused),
        app_test(as_a_control_it_updates_with_its_controlee_and_exits_in_cleanup),
        app_test(removal_in_a_hook_ends_its_updates_and_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
