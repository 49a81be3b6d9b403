/* What a Control passes between its two sides: the `input` and `state` blocks, and messages in. */
#include "world/tick_side.h"

#include <amc/internal/bytes.h>
#include <amc/mailbox.h>

typedef struct addressed_bytes {
    amc_control_tick_side *side;
    alignas(max_align_t) unsigned char bytes[];
} addressed_bytes;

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
    amc_control_tick_side *side = tick_side_of(node);
    if (!side || !side->input_size)
        return amc_refuse(__func__, "the descriptor gave `input` no size");
    if (size != side->input_size)
        return amc_refuse(__func__, "size is %zu; `input` has %zu bytes", size, side->input_size);

    memcpy(side->main_input, value, size);
    if (!side->input_changed && !node->removed) {
        side->input_changed = true;
        amc_list_append(&amc_current_world()->changed_inputs, &side->changed);
    }
    return true;
}

void amc_tick_side_drop_input(amc_world *world, amc_control_tick_side *side) {
    if (side->input_changed) amc_list_unlink(&world->changed_inputs, &side->changed);
    side->input_changed = false;
}

static void apply_input(void *tick, const void *payload, size_t size) {
    (void)tick;
    const addressed_bytes *command = payload;
    memcpy(command->side->input, command->bytes, size - sizeof *command);
}

bool amc_tick_sides_send_inputs(amc_world *world) {
    amc_control_tick_side *side;
    while ((side = AMC_MEMBER(world->changed_inputs.first, amc_control_tick_side, changed))) {
        size_t size = sizeof(addressed_bytes) + side->input_size;
        /* Only the newest value matters, so the rest can wait for room. */
        if (!amc_handoff_has_room(world->handoff, size)) break;
        addressed_bytes *command = amc_handoff_push_uncapped(world->handoff, apply_input, size);
        if (!command) return false;
        command->side = side;
        memcpy(command->bytes, side->main_input, side->input_size);
        amc_tick_side_drop_input(world, side);
    }
    return true;
}

static void apply_message(void *context, const void *payload, size_t size) {
    amc_tick *tick = context;
    const addressed_bytes *command = payload;
    tick->running = command->side;
    tick->running->kind->desc.receive(tick, command->bytes, size - sizeof *command);
    tick->running = NULL;
}

bool amc_control_send(amc_control control, const void *bytes, size_t size) {
    amc_control_node *node = amc_node_get(__func__, AMC_CONTROL, NULL, control.id, AMC_EXTEND);
    if (!node || !amc_check_size(__func__, "size", size, AMC_MAX_MESSAGE_SIZE) ||
        (size && !amc_check_given(__func__, "bytes", bytes))) {
        return false;
    }
    if (!node->kind->desc.receive) return amc_refuse(__func__, "the Control has no `receive` hook");
    addressed_bytes *command = amc_handoff_push(__func__, amc_current_world()->handoff,
                                                apply_message, sizeof *command + size);
    if (!command) return false;
    command->side = tick_side_of(&node->node);
    amc_copy_bytes(command->bytes, bytes, size);
    return true;
}

const void *amc_control_state(amc_control control) {
    const amc_node *node = amc_node_get(__func__, AMC_CONTROL, NULL, control.id, AMC_READ);
    if (!node) return NULL;
    const amc_control_tick_side *side = tick_side_of(node);
    if (side && side->state_size) return side->main_state;
    amc_log_refusal(__func__, "the descriptor gave `state` no size");
    return NULL;
}

void amc_tick_sides_write_states(amc_tick *tick, amc_publication *publication) {
    publication->states.count = 0;
    for (amc_link *link = tick->publishers.first; link; link = link->next) {
        const amc_control_tick_side *side = AMC_MEMBER(link, amc_control_tick_side, publisher);
        state_header header = {side->main_state, side->state_size};
        size_t offset = publication->states.count;
        if (!amc_array_resize(tick->context->heap, &publication->states,
                              offset + sizeof header + header.size)) {
            amc_fail("amc: out of memory for the tick's `state` blocks");
            return;
        }
        memcpy(publication->states.items + offset, &header, sizeof header);
        memcpy(publication->states.items + offset + sizeof header, side->state, header.size);
    }
}

/* Each destination is still there: a tick side is freed only after a frame has seen a publication
 * that was written without it, and publications are seen in order. */
void amc_tick_sides_read_states(const amc_publication *publication) {
    state_header header;
    for (size_t offset = 0; offset < publication->states.count;
         offset += sizeof header + header.size) {
        memcpy(&header, publication->states.items + offset, sizeof header);
        memcpy(header.destination, publication->states.items + offset + sizeof header, header.size);
    }
}
