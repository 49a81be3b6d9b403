/* A tick side's life: made on main, attached, refreshed and detached on the physics thread. */
#include "world/tick_side.h"

#include <amc/internal/bytes.h>
#include <amc/mailbox.h>

static bool listens(const amc_control_desc *hooks) {
    return hooks->contact_begin || hooks->contact_end || hooks->pre_solve || hooks->post_solve ||
           hooks->separate;
}

bool amc_tick_side_is_needed(const amc_control_desc *desc) {
    return desc->attach || desc->detach || desc->refresh || desc->receive || listens(desc) ||
           desc->input.size || desc->state.size || desc->local.size;
}

static void run_hook(amc_tick *tick, amc_control_tick_side *side, void (*hook)(amc_tick *tick)) {
    if (!hook) return;
    tick->running = side;
    hook(tick);
    tick->running = NULL;
}

static void announce_listeners(amc_tick *tick, amc_controlee_tick_side *owner) {
    amc_simulation *simulation = tick->handoff->simulation;
    simulation->listeners_changed(simulation, owner);
}

static void apply_attach(void *context, const void *payload, size_t size) {
    (void)size;
    amc_tick *tick = context;
    amc_control_tick_side *side = *(amc_control_tick_side *const *)payload;

    amc_list_append(&tick->attached, &side->attached);
    if (side->kind->desc.refresh) amc_list_append(&tick->refreshers, &side->refresher);
    if (side->state) amc_list_append(&tick->publishers, &side->publisher);
    if (listens(&side->kind->desc)) {
        amc_list_append(&side->owner->listeners, &side->listener);
        if (side->owner->listeners.first == &side->listener) announce_listeners(tick, side->owner);
    }
    run_hook(tick, side, side->kind->desc.attach);
}

void amc_tick_side_detach(amc_tick *tick, void *tick_object) {
    amc_control_tick_side *side = tick_object;
    run_hook(tick, side, side->kind->desc.detach);

    amc_list_unlink(&tick->attached, &side->attached);
    if (side->kind->desc.refresh) amc_list_unlink(&tick->refreshers, &side->refresher);
    if (side->state) amc_list_unlink(&tick->publishers, &side->publisher);
    if (listens(&side->kind->desc)) {
        amc_list_unlink(&side->owner->listeners, &side->listener);
        if (!side->owner->listeners.first) announce_listeners(tick, side->owner);
    }
}

void amc_tick_sides_refresh(amc_tick *tick, amc_stopwatch *stopwatch) {
    for (amc_link *link = tick->refreshers.first; link; link = link->next) {
        amc_control_tick_side *side = AMC_MEMBER(link, amc_control_tick_side, refresher);
        if (side->owner && side->owner->removed_by_hook) continue;
        amc_stopwatch_charge(stopwatch, side->owner ? AMC_TIMING_CONTROL : AMC_TIMING_MANAGER,
                             side->kind->desc.name);
        run_hook(tick, side, side->kind->desc.refresh);
    }
    amc_stopwatch_close(stopwatch);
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

/* One allocation: the tick side, then its blocks, with main's copies of those that cross. */
static amc_control_tick_side *allocate(amc_world *world, const amc_control_desc *desc) {
    size_t header = amc_aligned_size(sizeof(amc_control_tick_side));
    size_t crossing = amc_aligned_size(desc->input.size) + amc_aligned_size(desc->state.size);
    amc_control_tick_side *side =
        amc_allocate(world->heap, header + 2 * crossing + desc->local.size);
    if (!side) return NULL;

    *side = (amc_control_tick_side){.input_size = desc->input.size, .state_size = desc->state.size};
    unsigned char *cursor = (unsigned char *)side + header;
    side->main_input = place_block(&cursor, desc->input);
    side->main_state = place_block(&cursor, desc->state);
    side->input = place_block(&cursor, desc->input);
    side->state = place_block(&cursor, desc->state);
    side->local = place_block(&cursor, desc->local);
    return side;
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
    amc_control_tick_side *side = allocate(world, desc);
    if (!side) return amc_out_of_memory(function);
    amc_control_tick_side **command =
        amc_handoff_push(function, world->handoff, apply_attach, sizeof *command);
    if (!command) {
        amc_free(side);
        return false;
    }

    side->kind = kind;
    side->node = node;
    side->first_contact = world->contacts_begun;
    side->manager.id = node->id;
    if (node->type == AMC_CONTROL) {
        side->controlee.id = node->owner->id;
        side->manager.id = node->owner->owner->id;
        side->owner = &amc_owner_of(node)->tick_side;
    }
    node->tick_object = *command = side;
    node->has_tick_side = true;
    return true;
}
