/* A frame plays the tweens, and then updates the Managers, Controlees and Controls in the order
 * added. */
#include "animator/animator.h"
#include "world/timing.h"

static void update_controls(amc_world *world, amc_manager_node *manager, double dt, uint64_t newest,
                            amc_timeline *timeline) {
    if (manager->updaters.first) amc_updaters_sort(manager);
    for (amc_link *link = manager->updaters.first; link; link = world->next_updater) {
        world->next_updater = link->next;
        const amc_control_node *control = AMC_MEMBER(link, amc_control_node, node.updater);
        AMC_ASSERT(!control->node.removed);
        if (control->node.serial > newest) continue;
        amc_time_update(world, timeline, control);
        control->kind->desc.update((amc_control){control->node.id}, dt);
    }
    amc_timeline_leave_hook(timeline);
}

static void update_manager(amc_world *world, amc_manager_node *manager, double dt, uint64_t newest,
                           amc_timeline *timeline) {
    amc_stopwatch_run(&timeline->managers, AMC_SUBJECT_TOTAL, AMC_HOOK_UPDATE, manager->id);
    if (manager->desc.update) {
        amc_time_hook(world, &manager->node, AMC_HOOK_UPDATE);
        manager->desc.update((amc_manager){manager->node.id}, dt);
    }
    update_controls(world, manager, dt, newest, timeline);
}

/* Returns a Manager's dt, or a negative number if it has no update in this frame. */
static double dt_of(const amc_manager_node *manager, double dt, double game_dt, uint64_t newest) {
    if (manager->paused || manager->node.serial > newest) return -1;
    return manager->desc.runs_while_paused ? dt : game_dt;
}

bool amc_world_clocks_have_advanced(const amc_world *world) {
    return world->updated_frame == amc_app_frame(world->app);
}

static void play_tweens(amc_world *world, double dt, double game_dt, uint64_t newest,
                        amc_timeline *timeline) {
    /* All the clocks move before any hook runs, since a hook may add a tween to any Manager. */
    world->updated_frame = amc_app_frame(world->app);
    bool has_animators = false;
    AMC_EACH_LIVE (amc_manager_node, manager, world->managers) {
        if (!manager->animator) continue;
        amc_animator_advance(manager->animator, dt_of(manager, dt, game_dt, newest));
        has_animators = true;
    }
    if (!has_animators) return;
    AMC_EACH_LIVE (amc_manager_node, manager, world->managers) {
        if (!manager->animator || !amc_animator_has_work(manager->animator)) continue;
        amc_stopwatch_run(&timeline->managers, AMC_SUBJECT_TOTAL, AMC_HOOK_UPDATE, manager->id);
        if (!timeline->attribution)
            amc_stopwatch_run(&timeline->controls, AMC_SUBJECT_CONTROL, AMC_HOOK_UPDATE,
                              amc_tween_name);
        amc_animator_play(manager->animator, timeline->attribution != NULL);
    }
    amc_timeline_leave_hook(timeline);
}

void amc_world_update(amc_world *world, double dt, double game_dt, uint64_t newest) {
    amc_timeline *timeline = world->context->main_side.timeline;
    play_tweens(world, dt, game_dt, newest, timeline);
    AMC_EACH_LIVE (amc_manager_node, manager, world->managers) {
        double own_dt = dt_of(manager, dt, game_dt, newest);
        if (own_dt >= 0) update_manager(world, manager, own_dt, newest, timeline);
    }
}

void amc_world_late_update(amc_world *world, double dt, double game_dt, uint64_t newest) {
    amc_timeline *timeline = world->context->main_side.timeline;
    AMC_EACH_LIVE (amc_manager_node, manager, world->managers) {
        if (!manager->desc.late_update) continue;
        double own_dt = dt_of(manager, dt, game_dt, newest);
        if (own_dt < 0) continue;
        amc_stopwatch_run(&timeline->managers, AMC_SUBJECT_TOTAL, AMC_HOOK_UPDATE, manager->id);
        amc_time_hook(world, &manager->node, AMC_HOOK_LATE_UPDATE);
        manager->desc.late_update((amc_manager){manager->node.id}, own_dt);
    }
    amc_timeline_leave_hook(timeline);
    amc_stopwatch_pause(&timeline->managers);
}
