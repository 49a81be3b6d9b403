/* The main thread makes a tick side, and the physics thread attaches, refreshes and detaches it.
 * The main thread frees it along with its node, once it has seen the detach. */
#include "world/tick_side.h"

#include "world/timing.h"

#include <amc/internal/bytes.h>
#include <amc/mailbox.h>

static bool has_contact_hooks(const amc_control_desc *hooks) {
    return hooks->contact_begin || hooks->contact_end || hooks->pre_solve || hooks->post_solve ||
           hooks->separate;
}

bool amc_tick_side_is_needed(const amc_control_desc *desc) {
    return desc->attach || desc->detach || desc->refresh || desc->receive ||
           has_contact_hooks(desc) || desc->input.size || desc->state.size || desc->local.size;
}

static void run_hook(amc_tick *tick, amc_control_tick_side *tick_side, amc_hook hook,
                     void (*function)(amc_tick *tick)) {
    AMC_ASSERT(amc_tick_side_is_attached(tick_side));
    if (!function) return;
    amc_tick_enter_hook(tick, tick_side, hook);
    function(tick);
    amc_tick_leave_hook(tick);
}

static void announce_listeners(amc_tick *tick, amc_controlee_tick_side *controlee) {
    amc_simulation *simulation = tick->handoff->simulation;
    simulation->listeners_changed(simulation, controlee);
}

static void apply_attach(void *context, const void *payload, size_t size) {
    (void)size;
    amc_tick *tick = context;
    amc_control_tick_side *tick_side = *(amc_control_tick_side *const *)payload;
    AMC_ASSERT(!amc_tick_side_is_attached(tick_side));

    amc_list_append(&tick->attached, &tick_side->attached);
    if (tick_side->kind->desc.refresh) amc_list_append(&tick->refreshers, &tick_side->refresher);
    if (tick_side->state) amc_list_append(&tick->publishers, &tick_side->publisher);
    if (has_contact_hooks(&tick_side->kind->desc)) {
        amc_list_append(&tick_side->owner->listeners, &tick_side->listener);
        if (tick_side->owner->listeners.first == &tick_side->listener)
            announce_listeners(tick, tick_side->owner);
    }
    run_hook(tick, tick_side, AMC_HOOK_ATTACH, tick_side->kind->desc.attach);
}

void amc_tick_side_detach(amc_tick *tick, void *tick_object) {
    amc_control_tick_side *tick_side = tick_object;
    run_hook(tick, tick_side, AMC_HOOK_DETACH, tick_side->kind->desc.detach);

    amc_list_unlink(&tick->attached, &tick_side->attached);
    tick_side->attached.previous = NULL;
    if (tick_side->kind->desc.refresh) amc_list_unlink(&tick->refreshers, &tick_side->refresher);
    if (tick_side->state) amc_list_unlink(&tick->publishers, &tick_side->publisher);
    if (has_contact_hooks(&tick_side->kind->desc)) {
        amc_list_unlink(&tick_side->owner->listeners, &tick_side->listener);
        if (!tick_side->owner->listeners.first) announce_listeners(tick, tick_side->owner);
    }
}

/* The timeline stays in a hook from one refresh to the next, so that a run of Controls of one name
 * costs no clock reading. */
void amc_tick_sides_refresh(amc_tick *tick) {
    AMC_ASSERT(tick == amc_current_tick() && !tick->running);
    amc_timeline *timeline = amc_tick_timeline(tick);
    for (amc_link *link = tick->refreshers.first; link; link = link->next) {
        const amc_control_tick_side *tick_side = AMC_MEMBER(link, amc_control_tick_side, refresher);
        if (tick_side->owner && tick_side->owner->removed_by_hook) continue;
        amc_time_tick_hook(timeline, tick_side, AMC_HOOK_REFRESH);
        tick->running = tick_side;
        tick_side->kind->desc.refresh(tick);
    }
    amc_tick_leave_hook(tick);
}

void amc_tick_sides_detach_all(amc_tick *tick) {
    while (tick->attached.first)
        amc_tick_side_detach(tick,
                             AMC_MEMBER(tick->attached.first, amc_control_tick_side, attached));
}

static bool check_block(const char *function, const char *field, amc_data block, size_t limit) {
    if (block.bytes && !block.size) {
        return amc_refuse(function, "%s is 0; a block is copied, so use AMC_COPY or AMC_ZEROED",
                          field);
    }
    return amc_check_size(function, field, block.size, limit);
}

static void *place_block(unsigned char **cursor, amc_data first_value) {
    if (!first_value.size) return NULL;
    void *block = *cursor;
    amc_copy_bytes(block, first_value.bytes, first_value.size);
    *cursor += amc_aligned_size(first_value.size);
    return block;
}

/* Makes a tick side and its blocks in one allocation. `input` and `state` cross between the
 * threads, so each thread gets a copy of those. */
static amc_control_tick_side *allocate(amc_world *world, const amc_control_desc *desc) {
    size_t header = amc_aligned_size(sizeof(amc_control_tick_side));
    size_t crossing = amc_aligned_size(desc->input.size) + amc_aligned_size(desc->state.size);
    amc_control_tick_side *tick_side =
        amc_allocate(world->heap, header + 2 * crossing + desc->local.size);
    if (!tick_side) return NULL;

    *tick_side =
        (amc_control_tick_side){.input_size = desc->input.size, .state_size = desc->state.size};
    unsigned char *cursor = (unsigned char *)tick_side + header;
    tick_side->main_input = place_block(&cursor, desc->input);
    tick_side->main_state = place_block(&cursor, desc->state);
    tick_side->input = place_block(&cursor, desc->input);
    tick_side->state = place_block(&cursor, desc->state);
    tick_side->local = place_block(&cursor, desc->local);
    return tick_side;
}

void amc_tick_side_free(amc_control_tick_side *tick_side) {
    AMC_ASSERT(!amc_tick_side_is_attached(tick_side) && !tick_side->input_changed);
    amc_free(tick_side);
}

bool amc_tick_side_create(const char *function, amc_world *world, amc_node *node,
                          const amc_kind *kind, const amc_control_desc *desc) {
    if (!world->handoff->simulation || !world->handoff->simulation->manager) {
        return amc_refuse(function, "physics-thread hooks, contact hooks and blocks need the "
                                    "PhysicsManager; call amc_physics_add first");
    }
    if (!check_block(function, "input.size", desc->input, AMC_MAX_MESSAGE_SIZE) ||
        !check_block(function, "state.size", desc->state, AMC_MAX_DATA_SIZE) ||
        !check_block(function, "local.size", desc->local, AMC_MAX_DATA_SIZE)) {
        return false;
    }
    amc_control_tick_side *tick_side = allocate(world, desc);
    if (!tick_side) return amc_out_of_memory(function);
    amc_control_tick_side **command =
        amc_handoff_push(function, world->handoff, apply_attach, sizeof *command);
    if (!command) {
        amc_free(tick_side);
        return false;
    }

    tick_side->kind = kind;
    tick_side->node = node;
    tick_side->first_contact = world->contacts_begun;
    tick_side->manager.id = node->id;
    if (node->type == AMC_CONTROL) {
        tick_side->controlee.id = node->owner->id;
        tick_side->manager.id = node->owner->owner->id;
        tick_side->owner = &amc_owner_of(node)->tick_side;
    }
    node->tick_object = *command = tick_side;
    node->has_tick_side = true;
    return true;
}
