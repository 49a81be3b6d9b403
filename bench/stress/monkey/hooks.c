/* The monkey's Application, Managers, Controlees and Controls. Every hook checks that it is due,
 * and then gives the monkey a turn. */
#include "monkey.h"

/* This is the data of each of the monkey's Controls. */
typedef struct ledger {
    bool cleaned;
    int open_contacts;
    /* This is the monkey's digest at the Control's last update. */
    uint64_t digest;
} ledger;

/* These count what has begun and not ended. The physics thread keeps `attached_controls`. */
static int open_managers, open_controls, attached_controls;

void include_hook_counts(void) {
    int *const counts[] = {&open_managers, &open_controls, &attached_controls};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        CHECK(amc_snapshot_include(counts[i], sizeof(int)), "%s", amc_last_error());
}

/* Observes the digest that a block kept, and leaves the present one there. */
static void renew_digest(monkey *m, const char *what, uint64_t *kept) {
    observe_bytes(m, what, kept, sizeof *kept);
    *kept = m->digest;
}

static void app_initialize(void *user) {
    (void)user;
    take_turn(APP_INITIALIZE);
}

static void app_update(void *user, double dt) {
    (void)user;
    CHECK(dt >= 0 && dt <= 1, "dt is %g", dt);
    monkey *m = monkey_here();
    observe(m, "the frame's status", status_sum(amc_app_status()));
    observe(m, "the frames' random stream", amc_random(0, 1));
    take_turn(APP_UPDATE);
}

static void app_closing(void *user) {
    (void)user;
    CHECK(!attached_controls, "the Application is closing with Controls still attached");
    take_turn(APP_CLOSING);
}

static void app_cleanup(void *user) {
    (void)user;
    CHECK(!open_managers && !open_controls, "the Application was not cleaned up last");
    take_turn(APP_CLEANUP);
}

static void app_draw(void *user) {
    (void)user;
    take_draw_turn(APP_DRAW);
}

static void app_mail(void *user, const void *bytes, size_t size) {
    (void)user;
    (void)bytes;
    (void)size;
    /* A post comes from outside, so a re-run need not get the same ones. */
    if (!monkey_here()->compares_reruns) take_turn(APP_MAIL);
}

amc_app_desc monkey_app(void) {
    return (amc_app_desc){.initialize = app_initialize,
                          .update = app_update,
                          .cleanup = app_cleanup,
                          .draw = app_draw,
                          .mail = app_mail,
                          .closing = app_closing};
}

static void manager_initialize(amc_manager self) {
    open_managers++;
    remember(monkey_here(), MANAGERS, self.id);
    take_turn(MANAGER_INITIALIZE);
}

static void manager_update(amc_manager self, double dt) {
    CHECK(amc_manager_is_alive(self) && dt >= 0, "a removed Manager was updated, or dt is %g", dt);
    touch_block(monkey_here(), "a Manager's data", amc_manager_data(self));
    take_turn(MANAGER_UPDATE);
}

static void manager_late_update(amc_manager self, double dt) {
    CHECK(amc_manager_is_alive(self) && dt >= 0, "a removed Manager was updated, or dt is %g", dt);
    take_turn(MANAGER_LATE_UPDATE);
}

static void manager_draw(amc_manager self) {
    CHECK(amc_manager_is_alive(self), "a removed Manager was drawn");
    take_draw_turn(MANAGER_DRAW);
}

static void manager_cleanup(amc_manager self) {
    CHECK(!amc_manager_is_alive(self) && open_managers-- > 0, "a Manager's cleanup was not due");
    take_turn(MANAGER_CLEANUP);
}

static void manager_refresh(amc_tick *tick) {
    take_tick_turn(MANAGER_REFRESH, tick);
}

amc_manager_desc any_manager_desc(monkey *m) {
    return (amc_manager_desc){.id = odds_of(m, 500) ? any_name(m) : NULL,
                              .data = any_bytes(m),
                              .runs_while_paused = odds_of(m, 300),
                              manager_initialize,
                              manager_update,
                              manager_late_update,
                              manager_draw,
                              manager_cleanup,
                              odds_of(m, 700) ? manager_refresh : NULL};
}

static void controlee_cleanup(amc_controlee self) {
    CHECK(!amc_controlee_is_alive(self) && amc_controlee_manager(self).id,
          "a Controlee was cleaned up while alive, or after its Manager");
    observe_block(monkey_here(), "a Controlee's data", amc_controlee_data(self));
    take_turn(CONTROLEE_CLEANUP);
}

amc_controlee_desc any_controlee_desc(monkey *m) {
    return (amc_controlee_desc){.name = any_name(m),
                                .position = any_vector(m, 6),
                                .angle = any_optional(m, -4, 4),
                                .scale = {any_optional(m, -2, 2), any_optional(m, -2, 2)},
                                .hidden = odds_of(m, 100),
                                .parent = {odds_of(m, 100) ? any_handle(m, CONTROLEES) : 0},
                                .data = any_bytes(m),
                                .cleanup = controlee_cleanup};
}

static ledger *live_ledger(amc_control self) {
    CHECK(amc_control_is_alive(self), "a hook of a removed Control ran");
    return amc_control_data(self);
}

static void control_initialize(amc_control self) {
    open_controls++;
    remember(monkey_here(), CONTROLS, self.id);
    take_turn(CONTROL_INITIALIZE);
}

static void control_update(amc_control self, double dt) {
    CHECK(dt >= 0, "dt is %g", dt);
    monkey *m = monkey_here();
    renew_digest(m, "a Control's data", &live_ledger(self)->digest);
    amc_transform pose = amc_controlee_world_transform(amc_control_owner(self));
    observe(m, "a Controlee's pose", sum_of(pose.position) + pose.angle);
    take_turn(CONTROL_UPDATE);
}

static void control_draw(amc_control self) {
    live_ledger(self);
    take_draw_turn(CONTROL_DRAW);
}

static void control_cleanup(amc_control self) {
    ledger *own = amc_control_data(self);
    CHECK(!own->cleaned && !amc_control_is_alive(self), "a Control's cleanup was not due");
    own->cleaned = true;
    open_controls--;
    take_turn(CONTROL_CLEANUP);
}

static void message(amc_control self, const void *bytes, size_t size) {
    observe_bytes(monkey_here(), "a tick's message", bytes, size);
    live_ledger(self);
    take_turn(MESSAGE);
}

static void contact_begin(amc_control self, const amc_contact *contact) {
    double sum = sum_of(contact->point) + sum_of(contact->normal) + contact->impulse;
    CHECK(isfinite(sum), "a contact at (%g, %g) has the normal (%g, %g) and the impulse %g",
          contact->point.x, contact->point.y, contact->normal.x, contact->normal.y,
          contact->impulse);
    CHECK(!contact->other.id || amc_controlee_manager(contact->other).id,
          "a contact names a Controlee that cannot be read");
    observe(monkey_here(), "a contact", sum);
    live_ledger(self)->open_contacts++;
    take_turn(CONTACT_BEGIN);
}

static void contact_end(amc_control self, const amc_contact *contact) {
    CHECK(live_ledger(self)->open_contacts-- > 0, "a contact ended that had not begun");
    CHECK(!contact->other.id || amc_controlee_manager(contact->other).id,
          "a contact names a Controlee that cannot be read");
    take_turn(CONTACT_END);
}

static void attach(amc_tick *tick) {
    attached_controls++;
    belongings_make(tick);
    take_tick_turn(ATTACH, tick);
}

static void detach(amc_tick *tick) {
    CHECK(attached_controls-- > 0, "a Control was detached twice");
    belongings_free(tick);
    take_tick_turn(DETACH, tick);
}

static void refresh(amc_tick *tick) {
    belongings *own = amc_tick_local(tick);
    renew_digest(monkey_of_ticks(), "a local block", &own->digest);
    if (amc_random_int(0, 49) == 0) belongings_renew(tick);
    take_tick_turn(REFRESH, tick);
}

static void receive(amc_tick *tick, const void *bytes, size_t size) {
    observe_bytes(monkey_of_ticks(), "a frame's message", bytes, size);
    take_tick_turn(RECEIVE, tick);
}

static void check_arbiter(amc_tick *tick, const cpArbiter *arbiter) {
    CP_ARBITER_GET_SHAPES(arbiter, own, other);
    CHECK(amc_tick_shape_owner(tick, own).id == amc_tick_controlee(tick).id,
          "an arbiter does not have the hook's own shape first");
    cpVect impulse = cpArbiterTotalImpulse(arbiter);
    double sum = impulse.x + impulse.y;
    observe(monkey_of_ticks(), "an arbiter's impulse", isnan(sum) ? 0 : sum);
}

static bool pre_solve(amc_tick *tick, cpArbiter *arbiter) {
    check_arbiter(tick, arbiter);
    take_tick_turn(PRE_SOLVE, tick);
    int whim = amc_random_int(0, 199);
    if (whim == 0) cpArbiterIgnore(arbiter);
    /* An infinite restitution makes the step diverge. */
    if (whim == 199) cpArbiterSetRestitution(arbiter, HUGE_VAL);
    return whim > 3;
}

static void post_solve(amc_tick *tick, cpArbiter *arbiter) {
    check_arbiter(tick, arbiter);
    take_tick_turn(POST_SOLVE, tick);
}

static void separate(amc_tick *tick, cpArbiter *arbiter) {
    check_arbiter(tick, arbiter);
    if (amc_random_int(0, 9) == 0) belongings_renew(tick);
    take_tick_turn(SEPARATE, tick);
}

amc_control_desc any_control_desc(monkey *m) {
    amc_control_desc desc = {any_name(m),    AMC_ZEROED(ledger), control_initialize,
                             control_update, control_draw,       control_cleanup};
    if (odds_of(m, 700)) {
        desc.contact_begin = contact_begin;
        desc.contact_end = contact_end;
    }
    if (odds_of(m, 200)) return desc;

    desc.message = message;
    desc.attach = attach;
    desc.detach = detach;
    desc.refresh = refresh;
    desc.receive = receive;
    desc.pre_solve = odds_of(m, 300) ? pre_solve : NULL;
    desc.post_solve = odds_of(m, 300) ? post_solve : NULL;
    desc.separate = odds_of(m, 500) ? separate : NULL;
    if (odds_of(m, 700)) desc.input = any_bytes(m);
    if (odds_of(m, 700)) desc.state = any_bytes(m);
    desc.local = (amc_data)AMC_ZEROED(belongings);
    return desc;
}

void check_contacts_ended(amc_control control) {
    int open = live_ledger(control)->open_contacts;
    CHECK(open == 0, "%d contacts outlived their body", open);
}

void check_hooks_balance(void) {
    CHECK(!open_managers && !open_controls && !attached_controls,
          "%d Managers and %d Controls were never cleaned up, and %d never detached", open_managers,
          open_controls, attached_controls);
}
