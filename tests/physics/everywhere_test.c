/* Every call that changes something, from every kind of callback. Each must work, or be refused
 * with one error, as the callback's phase says. It runs on the system's clock, so that a race can
 * show. */
#include "rig.h"
#include "support/fake_display.h"

#include <stdatomic.h>

typedef enum site {
    IN_INITIALIZE,
    IN_APP_UPDATE,
    IN_MAIL,
    IN_MANAGER_UPDATE,
    IN_LATE_UPDATE,
    IN_CONTROL_INITIALIZE,
    IN_UPDATE,
    IN_MESSAGE,
    IN_BEGIN,
    IN_END,
    IN_BROKEN,
    IN_ADOPT,
    IN_CLEANUP,
    LAST_OPEN_SITE = IN_CLEANUP,
    IN_DRAW,
    IN_APP_CLEANUP,
    IN_ATTACH,
    IN_REFRESH,
    IN_RECEIVE,
    IN_PRE_SOLVE,
    IN_POST_SOLVE,
    IN_SEPARATE,
    IN_DETACH,
    SITES
} site;

typedef struct props {
    amc_manager manager;
    amc_controlee thing, spare, child;
    amc_control control;
    amc_body ball, lift;
    amc_joint motor, pin;
} props;

static site chosen;
static props standing;
static atomic_int visits, worked, calls;

static void ignore_message(amc_tick *tick, const void *bytes, size_t size) {
    (void)tick, (void)bytes, (void)size;
}

static props make_props(void) {
    props p = {amc_manager_add(NULL)};
    p.thing = amc_controlee_add(p.manager, &(amc_controlee_desc){.position = {50, 50}});
    p.spare = amc_controlee_add(p.manager, NULL);
    p.child = amc_controlee_add(p.manager, NULL);
    p.control = amc_control_add(
        p.thing, &(amc_control_desc){.receive = ignore_message, .input = AMC_ZEROED(int)});
    p.ball = amc_body_add(p.thing, &(amc_body_desc){.shape = amc_circle(1)});
    p.lift = amc_body_add(amc_controlee_add(p.manager, NULL), &(amc_body_desc){AMC_BODY_KINEMATIC});
    p.motor = amc_joint_add(&(amc_joint_desc){AMC_JOINT_MOTOR, p.ball});
    p.pin = amc_joint_add(&(amc_joint_desc){AMC_JOINT_PIN, p.ball, p.lift});
    return p;
}

static void count(bool result) {
    calls++;
    worked += result;
}

static void call_every_mutator(const props *p) {
    amc_vec2 v = {1, 2};
    count(amc_manager_add(NULL).id);
    count(amc_manager_set_paused(p->manager, true));
    count(amc_controlee_add(p->manager, NULL).id);
    count(amc_controlee_set_position(p->thing, v));
    count(amc_controlee_set_angle(p->thing, 1));
    count(amc_controlee_set_scale(p->thing, v));
    count(amc_controlee_set_visible(p->thing, false));
    count(amc_controlee_set_parent(p->child, p->thing));
    count(amc_body_add(p->spare, &(amc_body_desc){0}).id);
    count(amc_control_add(p->thing, &(amc_control_desc){.local = AMC_ZEROED(int)}).id);
    count(amc_control_set_input(p->control, &(int){1}, sizeof(int)));
    count(amc_control_send(p->control, "x", 1));
    count(amc_body_set_velocity(p->ball, v));
    count(amc_body_set_velocity_x(p->ball, 1));
    count(amc_body_set_velocity_y(p->ball, 1));
    count(amc_body_set_angular_velocity(p->ball, 1));
    count(amc_body_apply_impulse(p->ball, v));
    count(amc_body_apply_impulse_at(p->ball, v, v));
    count(amc_body_set_force(p->ball, v));
    count(amc_body_set_torque(p->ball, 1));
    count(amc_body_set_filter(p->ball, (amc_filter){.group = 1}));
    count(amc_body_move_to(p->lift, v, 1, 1));
    count(amc_body_set_type(p->lift, AMC_BODY_STATIC));
    count(amc_joint_add(&(amc_joint_desc){.a = p->ball}).id);
    count(amc_joint_set_rate(p->motor, 1));
    count(amc_joint_set_max_force(p->motor, 1));
    count(amc_joint_set_target(p->pin, 1));
    count(amc_joint_set_anchors(p->pin, v, v));
    count(amc_physics_set_gravity(amc_v2(0, -9)));
    count(amc_set_time_scale(2));
    count(amc_single_step());
    count(amc_set_paused(false));
    count(amc_input_inject(&(amc_input_event){AMC_INPUT_PRESS, AMC_KEY_A}));
    count(amc_joint_remove(p->pin));
    count(amc_body_remove(p->lift));
    count(amc_control_remove(p->control));
    count(amc_controlee_remove(p->spare));
    count(amc_manager_remove(p->manager));
    /* A reset removes the calling Control too. */
    count(amc_physics_reset());
}

static void visit(site here) {
    if (here == chosen && !visits++) call_every_mutator(&standing);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): a parameter list cannot be in parentheses. */
#define VISITOR(name, here, parameters, ...) \
    static void name parameters {            \
        __VA_ARGS__;                         \
        visit(here);                         \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

VISITOR(app_update, IN_APP_UPDATE, (void *user, double dt), (void)user, (void)dt)
VISITOR(draw, IN_DRAW, (void), (void)0)
VISITOR(app_cleanup, IN_APP_CLEANUP, (void *user), (void)user)
VISITOR(mail, IN_MAIL, (void *user, const void *bytes, size_t size), (void)user, (void)bytes,
        (void)size)
VISITOR(manager_update, IN_MANAGER_UPDATE, (amc_manager self, double dt), (void)self, (void)dt)
VISITOR(late_update, IN_LATE_UPDATE, (amc_manager self, double dt), (void)self, (void)dt)
VISITOR(control_initialize, IN_CONTROL_INITIALIZE, (amc_control self), (void)self)
VISITOR(update, IN_UPDATE, (amc_control self, double dt), (void)dt, amc_control_send(self, "", 0))
VISITOR(cleanup, IN_CLEANUP, (amc_control self), (void)self)
VISITOR(message, IN_MESSAGE, (amc_control self, const void *bytes, size_t size), (void)self,
        (void)bytes, (void)size)
VISITOR(begin, IN_BEGIN, (amc_control self, const amc_contact *contact), (void)self, (void)contact)
VISITOR(end, IN_END, (amc_control self, const amc_contact *contact), (void)contact,
        amc_control_remove(self))
VISITOR(broken, IN_BROKEN, (amc_joint self, void *user), (void)self, (void)user)
VISITOR(adopt, IN_ADOPT, (amc_controlee spawned), (void)spawned)
VISITOR(attach, IN_ATTACH, (amc_tick * tick),
        amc_tick_spawn(tick, &(amc_spawn_desc){.adopt = adopt}))
VISITOR(refresh, IN_REFRESH, (amc_tick * tick), amc_tick_send(tick, "", 0))
VISITOR(detach, IN_DETACH, (amc_tick * tick), (void)tick)
VISITOR(receive, IN_RECEIVE, (amc_tick * tick, const void *bytes, size_t size), (void)tick,
        (void)bytes, (void)size)
VISITOR(post_solve, IN_POST_SOLVE, (amc_tick * tick, cpArbiter *arbiter), (void)tick, (void)arbiter)
VISITOR(separate, IN_SEPARATE, (amc_tick * tick, cpArbiter *arbiter), (void)tick, (void)arbiter)

static bool pre_solve(amc_tick *tick, cpArbiter *arbiter) {
    (void)tick, (void)arbiter;
    visit(IN_PRE_SOLVE);
    return true;
}

static void initialize(void *user) {
    (void)user;
    amc_physics_add(&(amc_physics_desc){.gravity = {0, -10}});
    static fake_display window;
    window = (fake_display){.on_draw = draw};
    if (chosen == IN_DRAW) fake_display_add(&window);
    amc_manager_add(
        &(amc_manager_desc){"things", .update = manager_update, .late_update = late_update});
    standing = make_props();
    rig_add(0, -1, (amc_body_desc){AMC_BODY_STATIC, amc_box(9, 1), .material.elasticity = 1});
    amc_body ball = rig_add(
        0, 0.2,
        (amc_body_desc){.shape = amc_circle(0.5), .material.elasticity = 1, .velocity = {0, -5}});
    amc_joint_add(
        &(amc_joint_desc){AMC_JOINT_MOTOR, ball, .rate = 1, .break_force = 1e-3, .broken = broken});
    rig_add_control(ball, (amc_control_desc){.initialize = control_initialize,
                                             .update = update,
                                             .cleanup = cleanup,
                                             .message = message,
                                             .contact_begin = begin,
                                             .contact_end = end,
                                             .attach = attach,
                                             .detach = detach,
                                             .refresh = refresh,
                                             .receive = receive,
                                             .pre_solve = pre_solve,
                                             .post_solve = post_solve,
                                             .separate = separate});
    amc_mailbox_post(amc_app_mailbox(), "", 0);
    visit(IN_INITIALIZE);
}

static void try_every_site(bool single_thread) {
    for (chosen = IN_INITIALIZE; chosen < SITES; chosen++) {
        visits = worked = calls = 0;
        amc_app_desc desc = {.initialize = initialize,
                             .update = app_update,
                             .cleanup = app_cleanup,
                             .mail = mail,
                             .settings = {.frames = chosen == IN_DRAW ? 2 : 30,
                                          .clock = AMC_CLOCK_LOCKSTEP,
                                          .single_thread = single_thread}};
        assert_int_equal(amc_run(&desc), 0);
        assert_true(calls > 30);
        assert_int_equal(log_take_errors(), calls - worked);
        if (chosen <= LAST_OPEN_SITE) assert_int_equal(worked, calls);
        if (chosen >= IN_ATTACH || chosen == IN_DRAW) assert_int_equal(worked, 0);
    }
}

static void each_call_works_or_is_refused_on_two_threads(void **state) {
    (void)state;
    try_every_site(false);
}

static void the_same_calls_are_refused_on_one_thread(void **state) {
    (void)state;
    try_every_site(true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(each_call_works_or_is_refused_on_two_threads),
        app_test(the_same_calls_are_refused_on_one_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
