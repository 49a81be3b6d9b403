#include "costs.h"

#include "support/driven_clock.h"
#include "support/fake_display.h"

#include <amc/internal/tick.h>
#include <amc/physics.h>

static fake_display window;
static amc_control walker;

/* These are the physics library's own hooks. Each function below spends time and then calls one. */
static amc_simulation real;

static void spend(int microseconds) {
    driven_spend(microseconds * 1e-6);
}

static void step(amc_simulation *simulation, amc_tick *tick) {
    spend(COST_STEP);
    real.step(simulation, tick);
}

static void settle(amc_simulation *simulation, amc_tick *tick) {
    spend(COST_COLLECT);
    real.collect(simulation, tick);
}

static void publish(amc_simulation *simulation, amc_tick *tick, unsigned buffer,
                    amc_progress *progress) {
    spend(COST_PUBLISH);
    real.publish(simulation, tick, buffer, progress);
}

static void sync_bodies(amc_simulation *simulation, const unsigned *buffer,
                        const amc_progress *seen, double drawn_tick) {
    spend(COST_SYNC);
    real.sync(simulation, buffer, seen, drawn_tick);
}

static void poll_events(amc_display *display) {
    (void)display;
    spend(COST_POLL);
}

static void draw(void) {
    spend(COST_DRAW);
    window.block_once = COST_PRESENT * 1e-6;
}

static void receive(amc_tick *tick, const void *bytes, size_t size) {
    (void)tick, (void)bytes, (void)size;
    spend(COST_RECEIVE);
}

static void walk(amc_tick *tick) {
    (void)tick;
    spend(COST_WALK);
}

static void refresh_herd(amc_tick *tick) {
    (void)tick;
    spend(COST_HERD_REFRESH);
}

static void think(amc_control self, double dt) {
    (void)self, (void)dt;
    spend(COST_THINK - COST_ZONE);
    amc_zone_begin(AWKWARD_NAME);
    spend(COST_ZONE);
    amc_zone_end();
}

static void be_awkward(amc_control self, double dt) {
    (void)self, (void)dt;
    spend(COST_AWKWARD);
}

static void update_herd(amc_manager self, double dt) {
    (void)self, (void)dt;
    spend(COST_HERD);
}

static void update_herd_late(amc_manager self, double dt) {
    (void)self, (void)dt;
    spend(COST_HERD_LATE);
}

static void update(void *user, double dt) {
    (void)user, (void)dt;
    spend(COST_APP);
    amc_control_send(walker, NULL, 0);
}

static void initialize(void *user) {
    (void)user;
    window = (fake_display){.on_draw = draw};
    fake_display_add(&window);
    window.display.poll = poll_events;

    amc_physics_add(NULL);
    amc_simulation *simulation = amc_app_simulation(amc_current_app());
    real = *simulation;
    simulation->step = step;
    simulation->collect = settle;
    simulation->publish = publish;
    simulation->sync = sync_bodies;

    amc_manager herd = amc_manager_add(&(amc_manager_desc){.id = "herd",
                                                           .update = update_herd,
                                                           .late_update = update_herd_late,
                                                           .refresh = refresh_herd});
    for (int i = 0; i < 2; i++) {
        amc_controlee creature = amc_controlee_add(herd, NULL);
        walker = amc_control_add(
            creature, &(amc_control_desc){.name = "walk", .refresh = walk, .receive = receive});
        amc_control_add(creature, &(amc_control_desc){.name = "think", .update = think});
        if (i == 0)
            amc_control_add(creature,
                            &(amc_control_desc){.name = AWKWARD_NAME, .update = be_awkward});
    }
}

amc_app_desc costly_app(amc_settings settings) {
    return (amc_app_desc){
        .name = AWKWARD_NAME, .initialize = initialize, .update = update, .settings = settings};
}
