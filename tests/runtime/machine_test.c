#include "support/fixture.h"

#include <amc/physics.h>

static const amc_state OUT, BACK;

static void set_off(amc_machine *machine) {
    cpBodySetVelocity(amc_tick_body(machine->user), cpv(machine->state == &OUT ? 6 : -6, 0));
}

static void turn_after_half_a_second(amc_machine *machine, double dt) {
    if (machine->seconds > 0.5 + dt / 2) amc_machine_change(machine, &BACK);
}

static const amc_state OUT = {"out", set_off, turn_after_half_a_second}, BACK = {"back", set_off};

static void patrol(amc_tick *tick) {
    amc_machine *machine = amc_tick_state(tick);
    machine->user = tick;
    if (!machine->state) amc_machine_change(machine, &OUT);
    amc_machine_update(machine, amc_tick_dt(tick));
}

static void add_physics(void *user) {
    (void)user;
    amc_physics_add(NULL);
}

static void a_plain_machine_steers_a_body_from_refresh_and_main_reads_its_state(void **state) {
    (void)state;
    assert_true(amc_open(&(amc_app_desc){.initialize = add_physics}));
    amc_controlee guard = amc_controlee_add(amc_manager_add(NULL), NULL);
    amc_body body = amc_body_add(guard, &(amc_body_desc){.shape = amc_circle(1)});
    amc_control control = amc_control_add(
        guard, &(amc_control_desc){.refresh = patrol, .state = AMC_ZEROED(amc_machine)});

    run_frames(20);
    const amc_machine *seen = amc_control_state(control);
    assert_ptr_equal(seen->state, &OUT);
    assert_near(amc_body_velocity(body).x, 6, 0);
    run_frames(20);
    seen = amc_control_state(control);
    assert_ptr_equal(seen->state, &BACK);
    assert_ptr_equal(seen->previous, &OUT);
    assert_near(amc_body_velocity(body).x, -6, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(a_plain_machine_steers_a_body_from_refresh_and_main_reads_its_state)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
