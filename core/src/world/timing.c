#include "world/timing.h"

static amc_timeline *frames_of(const amc_world *world) {
    return world->context->main_side.timeline;
}

static amc_site site_of(const amc_node *node, amc_hook hook) {
    if (!node) return (amc_site){AMC_SUBJECT_APPLICATION, hook, "Application"};
    if (node->type == AMC_MANAGER)
        return (amc_site){AMC_SUBJECT_MANAGER, hook, ((const amc_manager_node *)node)->id};
    if (node->type == AMC_CONTROLEE) {
        const char *name = amc_controlee_node_name((const amc_controlee_node *)node);
        return (amc_site){AMC_SUBJECT_CONTROLEE, hook, name, {node->owner->id}};
    }
    /* A node of a class, such as a joint or an animation, may have no name but that. */
    const char *name = ((const amc_control_node *)node)->kind->desc.name;
    if (!*name && node->class) name = node->class->noun;
    return (amc_site){AMC_SUBJECT_CONTROL, hook, name, {node->owner->owner->id, node->owner->id}};
}

void amc_attribute_to_node(const amc_world *world, const amc_node *node, amc_hook hook) {
    amc_timeline_run_hook(frames_of(world), site_of(node, hook));
}

void amc_time_hook(const amc_world *world, const amc_node *node, amc_hook hook) {
    if (frames_of(world)->attribution) amc_attribute_to_node(world, node, hook);
}

void amc_time_no_hook(const amc_world *world) {
    amc_timeline_leave_hook(frames_of(world));
}

void amc_time_drawing(const amc_world *world, const amc_manager_node *manager) {
    amc_timeline *frames = frames_of(world);
    if (frames->attribution && frames->phase == AMC_MEASURE_DRAW) {
        amc_stopwatch_run(&frames->managers, AMC_SUBJECT_TOTAL, AMC_HOOK_DRAW,
                          manager ? manager->id : NULL);
    }
}
