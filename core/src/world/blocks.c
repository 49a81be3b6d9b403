/* This file passes a Control's `input` block and messages to the physics thread, and its `state`
 * block back. The `apply_` functions and the writing of states run on the physics thread. */
#include "world/tick_side.h"

#include <amc/internal/bytes.h>
#include <amc/mailbox.h>

typedef struct bytes_command {
    amc_control_tick_side *tick_side;
    alignas(max_align_t) unsigned char bytes[];
} bytes_command;

typedef struct state_header {
    void *destination;
    size_t size;
} state_header;

static amc_control_tick_side *tick_side_of(const amc_node *control) {
    return control->has_tick_side ? control->tick_object : NULL;
}

bool amc_control_set_input(amc_control control, const void *value, size_t size) {
    amc_node *node = amc_node_get(__func__, AMC_CONTROL, NULL, control.id, AMC_CHANGE);
    if (!node || !amc_check_given(__func__, "value", value)) return false;
    amc_control_tick_side *tick_side = tick_side_of(node);
    if (!tick_side || !tick_side->input_size)
        return amc_refuse(__func__, "the descriptor gave `input` no size");
    if (size != tick_side->input_size)
        return amc_refuse(__func__, "size is %zu; `input` has %zu bytes", size,
                          tick_side->input_size);

    memcpy(tick_side->main_input, value, size);
    if (!tick_side->input_changed && !node->removed) {
        tick_side->input_changed = true;
        amc_list_append(&amc_current_world()->changed_inputs, &tick_side->changed);
    }
    return true;
}

void amc_tick_side_drop_input(amc_world *world, amc_control_tick_side *tick_side) {
    if (tick_side->input_changed) amc_list_unlink(&world->changed_inputs, &tick_side->changed);
    tick_side->input_changed = false;
}

static void apply_input(void *tick, const void *payload, size_t size) {
    (void)tick;
    const bytes_command *command = payload;
    AMC_ASSERT(amc_tick_side_is_attached(command->tick_side));
    memcpy(command->tick_side->input, command->bytes, size - sizeof *command);
}

bool amc_tick_sides_send_inputs(amc_world *world) {
    amc_control_tick_side *tick_side;
    while ((tick_side = AMC_MEMBER(world->changed_inputs.first, amc_control_tick_side, changed))) {
        size_t size = sizeof(bytes_command) + tick_side->input_size;
        /* Only an input's newest value matters, so the inputs that are left can wait for room. */
        if (!amc_handoff_has_room(world->handoff, size)) break;
        bytes_command *command = amc_handoff_push_uncapped(world->handoff, apply_input, size);
        if (!command) return false;
        command->tick_side = tick_side;
        memcpy(command->bytes, tick_side->main_input, tick_side->input_size);
        amc_tick_side_drop_input(world, tick_side);
    }
    return true;
}

static void apply_message(void *context, const void *payload, size_t size) {
    amc_tick *tick = context;
    const bytes_command *command = payload;
    AMC_ASSERT(amc_tick_side_is_attached(command->tick_side));
    amc_tick_enter_hook(tick, command->tick_side, AMC_HOOK_RECEIVE);
    tick->running->kind->desc.receive(tick, command->bytes, size - sizeof *command);
    amc_tick_leave_hook(tick);
}

bool amc_control_send(amc_control control, const void *bytes, size_t size) {
    amc_control_node *node = amc_node_get(__func__, AMC_CONTROL, NULL, control.id, AMC_EXTEND);
    if (!node || !amc_check_size(__func__, "size", size, AMC_MAX_MESSAGE_SIZE) ||
        (size && !amc_check_given(__func__, "bytes", bytes))) {
        return false;
    }
    if (!node->kind->desc.receive) return amc_refuse(__func__, "the Control has no `receive` hook");
    bytes_command *command = amc_handoff_push(__func__, amc_current_world()->handoff, apply_message,
                                              sizeof *command + size);
    if (!command) return false;
    command->tick_side = tick_side_of(&node->node);
    amc_copy_bytes(command->bytes, bytes, size);
    return true;
}

const void *amc_control_state(amc_control control) {
    const amc_node *node = amc_node_get(__func__, AMC_CONTROL, NULL, control.id, AMC_READ);
    if (!node) return NULL;
    const amc_control_tick_side *tick_side = tick_side_of(node);
    if (tick_side && tick_side->state_size) return tick_side->main_state;
    amc_log_refusal(__func__, "the descriptor gave `state` no size");
    return NULL;
}

void amc_tick_sides_write_states(amc_tick *tick, amc_publication *publication) {
    publication->states.count = 0;
    for (amc_link *link = tick->publishers.first; link; link = link->next) {
        const amc_control_tick_side *tick_side = AMC_MEMBER(link, amc_control_tick_side, publisher);
        state_header header = {tick_side->main_state, tick_side->state_size};
        size_t offset = publication->states.count;
        if (!amc_array_resize(tick->context->heap, &publication->states,
                              offset + sizeof header + header.size)) {
            amc_fail("amc: out of memory for the tick's `state` blocks");
            return;
        }
        memcpy(publication->states.items + offset, &header, sizeof header);
        memcpy(publication->states.items + offset + sizeof header, tick_side->state, header.size);
    }
}

/* Each destination still exists, because a tick side is freed only after a frame has seen a
 * publication that was written without it, and publications are seen in order. */
void amc_tick_sides_read_states(const amc_publication *publication) {
    state_header header;
    for (size_t offset = 0; offset < publication->states.count;
         offset += sizeof header + header.size) {
        memcpy(&header, publication->states.items + offset, sizeof header);
        memcpy(header.destination, publication->states.items + offset + sizeof header, header.size);
    }
}
