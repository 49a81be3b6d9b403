/* The frame's walk over Managers, Controlees and Controls, in the order added. */
#include "world/node.h"

static void update_controls(const amc_controlee_node *controlee, double dt, uint64_t newest,
                            amc_tally *tally) {
    AMC_EACH_LIVE (amc_control_node, control, controlee->controls) {
        if (control->node.serial > newest) break;
        if (!control->kind->desc.update) continue;
        amc_tally_charge(tally, AMC_TIMING_CONTROL, control->kind->desc.name);
        control->kind->desc.update((amc_control){control->node.id}, dt);
    }
}

static void update_manager(amc_manager_node *manager, double dt, uint64_t newest,
                           amc_timeline *timeline) {
    amc_tally_charge(&timeline->managers, AMC_TIMING_MANAGER, manager->id);
    if (manager->desc.update) manager->desc.update((amc_manager){manager->node.id}, dt);
    if (!manager->updaters) return;
    AMC_EACH_LIVE (amc_controlee_node, controlee, manager->controlees) {
        if (controlee->updaters) update_controls(controlee, dt, newest, &timeline->controls);
    }
    amc_tally_pause(&timeline->controls);
}

/* Negative if it has no update in this frame. */
static double dt_of(const amc_manager_node *manager, double dt, double game_dt, uint64_t newest) {
    if (manager->paused || manager->node.serial > newest) return -1;
    return manager->desc.runs_while_paused ? dt : game_dt;
}

void amc_world_update(amc_app *app, double dt, double game_dt, uint64_t newest) {
    const amc_world *world = &app->world;
    amc_timeline *timeline = &app->profile.frames;
    AMC_EACH_LIVE (amc_manager_node, manager, world->managers) {
        double own_dt = dt_of(manager, dt, game_dt, newest);
        if (own_dt >= 0) update_manager(manager, own_dt, newest, timeline);
    }
    AMC_EACH_LIVE (amc_manager_node, manager, world->managers) {
        double own_dt = dt_of(manager, dt, game_dt, newest);
        if (own_dt < 0 || !manager->desc.late_update) continue;
        amc_tally_charge(&timeline->managers, AMC_TIMING_MANAGER, manager->id);
        manager->desc.late_update((amc_manager){manager->node.id}, own_dt);
    }
    amc_tally_close(&timeline->managers);
    amc_tally_close(&timeline->controls);
}
