/* An agent's life: made on main, attached, refreshed and detached on the physics thread. */
#include "loop/agent.h"

#include "app/app.h"
#include "base/bytes.h"

#include <amc/mailbox.h>

static bool listens(const amc_control_desc *hooks) {
    return hooks->contact_begin || hooks->contact_end || hooks->pre_solve || hooks->post_solve ||
           hooks->separate;
}

bool amc_agent_is_needed(const amc_control_desc *desc) {
    return desc->attach || desc->detach || desc->refresh || desc->receive || listens(desc) ||
           desc->input.size || desc->state.size || desc->local.size;
}

static void run_hook(amc_tick *tick, amc_agent *agent, void (*hook)(amc_tick *tick)) {
    if (!hook) return;
    tick->agent = agent;
    hook(tick);
    tick->agent = NULL;
}

static void announce_listeners(amc_tick *tick, amc_presence *presence) {
    amc_simulation *simulation = tick->ticker->simulation;
    simulation->listeners_changed(simulation, presence);
}

static void apply_attach(void *context, const void *payload, size_t size) {
    (void)size;
    amc_tick *tick = context;
    amc_agent *agent = *(amc_agent *const *)payload;

    amc_list_append(&tick->agents, &agent->attached);
    if (agent->kind->desc.refresh) amc_list_append(&tick->refreshers, &agent->refresher);
    if (agent->state) amc_list_append(&tick->publishers, &agent->publisher);
    if (listens(&agent->kind->desc)) {
        amc_list_append(&agent->presence->listeners, &agent->listener);
        if (agent->presence->listeners.first == &agent->listener)
            announce_listeners(tick, agent->presence);
    }
    run_hook(tick, agent, agent->kind->desc.attach);
}

void amc_agent_detach(amc_tick *tick, void *physics_side) {
    amc_agent *agent = physics_side;
    run_hook(tick, agent, agent->kind->desc.detach);

    amc_list_unlink(&tick->agents, &agent->attached);
    if (agent->kind->desc.refresh) amc_list_unlink(&tick->refreshers, &agent->refresher);
    if (agent->state) amc_list_unlink(&tick->publishers, &agent->publisher);
    if (listens(&agent->kind->desc)) {
        amc_list_unlink(&agent->presence->listeners, &agent->listener);
        if (!agent->presence->listeners.first) announce_listeners(tick, agent->presence);
    }
}

void amc_agents_refresh(amc_tick *tick) {
    amc_tally *tally = &tick->ticker->app->profile.ticks.controls;
    for (amc_link *link = tick->refreshers.first; link; link = link->next) {
        amc_agent *agent = AMC_MEMBER(link, amc_agent, refresher);
        if (agent->presence && agent->presence->departed) continue;
        amc_tally_charge(tally, agent->presence ? AMC_TIMING_CONTROL : AMC_TIMING_MANAGER,
                         agent->kind->desc.name);
        run_hook(tick, agent, agent->kind->desc.refresh);
    }
    amc_tally_close(tally);
}

void amc_agents_detach_all(amc_tick *tick) {
    while (tick->agents.first)
        amc_agent_detach(tick, AMC_MEMBER(tick->agents.first, amc_agent, attached));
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

/* One allocation: the agent, then its blocks, with main's copies of those that cross. */
static amc_agent *allocate(const amc_control_desc *desc) {
    size_t header = amc_aligned_size(sizeof(amc_agent));
    size_t crossing = amc_aligned_size(desc->input.size) + amc_aligned_size(desc->state.size);
    amc_agent *agent = malloc(header + 2 * crossing + desc->local.size);
    if (!agent) return NULL;

    *agent = (amc_agent){.input_size = desc->input.size, .state_size = desc->state.size};
    unsigned char *cursor = (unsigned char *)agent + header;
    agent->main_input = place_block(&cursor, desc->input);
    agent->main_state = place_block(&cursor, desc->state);
    agent->input = place_block(&cursor, desc->input);
    agent->state = place_block(&cursor, desc->state);
    agent->local = place_block(&cursor, desc->local);
    return agent;
}

bool amc_agent_create(const char *function, amc_app *app, amc_node *node, const amc_kind *kind,
                      const amc_control_desc *desc) {
    if (!app->ticker.simulation || !app->ticker.simulation->manager) {
        return amc_refuse(function, "physics-thread hooks, contact hooks and blocks need the "
                                    "PhysicsManager; call amc_physics_add first");
    }
    if (!check_block(function, "input.size", desc->input, AMC_MAX_MESSAGE_SIZE) ||
        !check_block(function, "state.size", desc->state, AMC_MAX_DATA_SIZE) ||
        !check_block(function, "local.size", desc->local, AMC_MAX_DATA_SIZE)) {
        return false;
    }
    amc_agent *agent = allocate(desc);
    if (!agent) return amc_out_of_memory(function);
    amc_agent **command = amc_command_push(function, app, apply_attach, sizeof *command);
    if (!command) {
        free(agent);
        return false;
    }

    agent->kind = kind;
    agent->node = node;
    agent->first_contact = app->world.contacts_begun;
    agent->manager.id = node->id;
    if (node->type == AMC_CONTROL) {
        agent->controlee.id = node->owner->id;
        agent->manager.id = node->owner->owner->id;
        agent->presence = &amc_owner_of(node)->presence;
    }
    node->physics_side = *command = agent;
    node->has_agent = true;
    return true;
}
