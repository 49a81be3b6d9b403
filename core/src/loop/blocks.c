/* What a Control passes between its two sides: the `input` and `state` blocks, and messages in. */
#include "app/app.h"
#include "base/bytes.h"
#include "loop/agent.h"

#include <amc/mailbox.h>

typedef struct parcel {
    amc_agent *agent;
    alignas(max_align_t) unsigned char bytes[];
} parcel;

typedef struct state_header {
    void *destination;
    size_t size;
} state_header;

static amc_agent *agent_of(const amc_node *control) {
    return control->has_agent ? control->physics_side : NULL;
}

bool amc_control_set_input(amc_control control, const void *value, size_t size) {
    amc_node *node = amc_node_get(__func__, AMC_CONTROL, NULL, control.id, AMC_CHANGE);
    if (!node || !amc_check_given(__func__, "value", value)) return false;
    amc_agent *agent = agent_of(node);
    if (!agent || !agent->input_size)
        return amc_refuse(__func__, "the descriptor gave `input` no size");
    if (size != agent->input_size)
        return amc_refuse(__func__, "size is %zu; `input` has %zu bytes", size, agent->input_size);

    memcpy(agent->main_input, value, size);
    if (!agent->input_changed && !node->removed) {
        agent->input_changed = true;
        amc_list_append(&amc_here.app->ticker.changed_inputs, &agent->changed);
    }
    return true;
}

void amc_agent_drop_input(amc_app *app, amc_agent *agent) {
    if (agent->input_changed) amc_list_unlink(&app->ticker.changed_inputs, &agent->changed);
    agent->input_changed = false;
}

static void apply_input(void *tick, const void *payload, size_t size) {
    (void)tick;
    const parcel *command = payload;
    memcpy(command->agent->input, command->bytes, size - sizeof *command);
}

bool amc_agents_send_inputs(amc_app *app) {
    amc_agent *agent;
    while ((agent = AMC_MEMBER(app->ticker.changed_inputs.first, amc_agent, changed))) {
        size_t size = sizeof(parcel) + agent->input_size;
        /* Only the newest value matters, so the rest can wait for room. */
        if (!amc_commands_have_room(app, size)) break;
        parcel *command = amc_command_push_uncapped(app, apply_input, size);
        if (!command) return false;
        command->agent = agent;
        memcpy(command->bytes, agent->main_input, agent->input_size);
        amc_agent_drop_input(app, agent);
    }
    return true;
}

static void apply_message(void *context, const void *payload, size_t size) {
    amc_tick *tick = context;
    const parcel *command = payload;
    tick->agent = command->agent;
    tick->agent->kind->desc.receive(tick, command->bytes, size - sizeof *command);
    tick->agent = NULL;
}

bool amc_control_send(amc_control control, const void *bytes, size_t size) {
    amc_control_node *node = amc_node_get(__func__, AMC_CONTROL, NULL, control.id, AMC_EXTEND);
    if (!node || !amc_check_size(__func__, "size", size, AMC_MAX_MESSAGE_SIZE) ||
        (size && !amc_check_given(__func__, "bytes", bytes))) {
        return false;
    }
    if (!node->kind->desc.receive) return amc_refuse(__func__, "the Control has no `receive` hook");
    parcel *command =
        amc_command_push(__func__, amc_here.app, apply_message, sizeof *command + size);
    if (!command) return false;
    command->agent = agent_of(&node->node);
    amc_copy_bytes(command->bytes, bytes, size);
    return true;
}

const void *amc_control_state(amc_control control) {
    const amc_node *node = amc_node_get(__func__, AMC_CONTROL, NULL, control.id, AMC_READ);
    if (!node) return NULL;
    const amc_agent *agent = agent_of(node);
    if (agent && agent->state_size) return agent->main_state;
    amc_log_refusal(__func__, "the descriptor gave `state` no size");
    return NULL;
}

void amc_agents_write_states(amc_tick *tick, amc_snapshot *snapshot) {
    snapshot->states.count = 0;
    for (amc_link *link = tick->publishers.first; link; link = link->next) {
        const amc_agent *agent = AMC_MEMBER(link, amc_agent, publisher);
        state_header header = {agent->main_state, agent->state_size};
        size_t offset = snapshot->states.count;
        if (!amc_array_resize(&snapshot->states, offset + sizeof header + header.size)) {
            amc_fail("amc: out of memory for the tick's `state` blocks");
            return;
        }
        memcpy(snapshot->states.items + offset, &header, sizeof header);
        memcpy(snapshot->states.items + offset + sizeof header, agent->state, header.size);
    }
}

/* Each destination is still there: an agent is freed only after a frame has seen a snapshot that
 * was written without it, and snapshots are seen in order. */
void amc_agents_read_states(const amc_snapshot *snapshot) {
    state_header header;
    for (size_t offset = 0; offset < snapshot->states.count;
         offset += sizeof header + header.size) {
        memcpy(&header, snapshot->states.items + offset, sizeof header);
        memcpy(header.destination, snapshot->states.items + offset + sizeof header, header.size);
    }
}
