#include "modes.h"

#include "support/allocations.h"
#include "support/fake_display.h"

static int messages, contacts;

static void bounce(amc_tick *tick) {
    if (amc_tick_number(tick) % 40 == 0) cpBodySetVelocity(amc_tick_body(tick), cpv(0, 2));
    *(int *)amc_tick_state(tick) = *(const int *)amc_tick_input(tick);
}

static void reply(amc_tick *tick, const void *bytes, size_t size) {
    amc_tick_send(tick, bytes, size);
}

static void chatter(amc_control self, double dt) {
    amc_control_set_input(self, &(int){1}, sizeof(int));
    amc_control_send(self, &dt, sizeof dt);
    amc_body_set_angular_velocity(amc_body_of(amc_control_owner(self)), 0);
    amc_input_inject(&(amc_input_event){.type = AMC_INPUT_MOUSE, .value.x = dt});
}

static void count_message(amc_control self, const void *bytes, size_t size) {
    (void)self, (void)bytes, (void)size;
    messages++;
}

static void count_contact(amc_control self, const amc_contact *contact) {
    (void)self, (void)contact;
    contacts++;
}

static void hop_and_crouch(amc_tick *tick) {
    amc_body self = amc_tick_own_body(tick);
    uint64_t phase = amc_tick_number(tick) % 40;
    if (phase == 0) amc_tick_set_velocity(tick, self, amc_v2(0, 2));
    amc_tick_set_shape(tick, self, 0, amc_box(1, phase < 20 ? 1 : 0.9));
    amc_tick_query_box(tick, (amc_bounds){{-9, -9}, {9, 9}}, NULL, NULL, 0);
}

static void build_busy_world(void) {
    static fake_display window;
    window = (fake_display){0};
    fake_display_add(&window);
    amc_body_add(amc_controlee_add(world, &(amc_controlee_desc){.position = {0, -1}}),
                 &(amc_body_desc){.type = AMC_BODY_STATIC, .shape = amc_box(100, 1)});
    /* The balls bounce on this ground and through this water. */
    static const amc_cell_kind kinds[] = {{.sensor = true}, {.empty = true}, {.sensor = false}};
    amc_grid_add(amc_controlee_add(world, &(amc_controlee_desc){.position = {-1, 1.01}}),
                 &(amc_grid_desc){{1, 4, {9, 0.5}}, (uint32_t[]){1, 2, 2, 3}, kinds, 3});
    amc_controlee mover = amc_controlee_add(world, &(amc_controlee_desc){.position = {-5, 0}});
    amc_body_add(mover, &(amc_body_desc){AMC_BODY_MOVER, amc_box(1, 1)});
    amc_control_add(mover, &(amc_control_desc){.refresh = hop_and_crouch});
    for (int i = 0; i < 20; i++) {
        amc_controlee ball = add_ball(amc_v2(0, 0));
        amc_controlee_set_position(ball, amc_v2(2 * i, 0));
        amc_control_add(ball, &(amc_control_desc){.update = chatter,
                                                  .message = count_message,
                                                  .contact_begin = count_contact,
                                                  .refresh = bounce,
                                                  .receive = reply,
                                                  .input = AMC_ZEROED(int),
                                                  .state = AMC_ZEROED(int)});
    }
}

static void frames_and_ticks_of_a_busy_world_allocate_nothing(void **state) {
    open_scenario(state, &(scenario){.build = build_busy_world, .gravity = {0, -10}});
    run_frames(400);
    int64_t settled = allocations_made();
    messages = contacts = 0;
    run_frames(1200);
    assert_int_equal(allocations_made(), settled);
    assert_in_range(messages, 20 * 1199, 20 * 1201);
    assert_true(contacts >= 20 * 29);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_driven_modes(frames_and_ticks_of_a_busy_world_allocate_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
