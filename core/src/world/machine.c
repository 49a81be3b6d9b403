#include "world/world.h"

#include <amc/internal/bytes.h>
#include <amc/machine.h>

const amc_class amc_machine_class = {.noun = "state machine"};

/* So many calls on machines are running hooks on this thread. A machine that is a plain value does
 * not count as being in a hook, since a program may run its frames from one. */
static _Thread_local unsigned calls_under_way;

bool amc_machine_hook_is_running(void) {
    return calls_under_way > 0;
}

/* A Control's machine belongs to the world, and follows its rules. */
static bool may_change(const char *function, const amc_machine *machine) {
    return amc_check_given(function, "machine", machine) &&
           (!machine->control.id || amc_node_get(function, AMC_CONTROL, &amc_machine_class,
                                                 machine->control.id, AMC_CHANGE));
}

static void switch_to(amc_machine *machine, const amc_state *state) {
    if (state == machine->state) return;
    if (machine->state && machine->state->exit) machine->state->exit(machine);
    machine->previous = machine->state;
    machine->state = state;
    machine->seconds = 0;
    if (state && state->enter) state->enter(machine);
}

static bool make_waiting_changes(const char *function, amc_machine *machine) {
    for (size_t made = 0; machine->waiting_count; made++) {
        if (made == AMC_MAX_CHAINED_CHANGES) {
            machine->waiting_count = 0;
            const char *name = machine->state ? machine->state->name : NULL;
            return amc_refuse(function,
                              "enter and exit hooks have changed state %d times in a row; it stays "
                              "in \"%s\"",
                              AMC_MAX_CHAINED_CHANGES, name ? name : "");
        }
        const amc_state *next = machine->waiting[0];
        machine->waiting_count--;
        memmove(machine->waiting, machine->waiting + 1, machine->waiting_count * sizeof next);
        switch_to(machine, next);
    }
    return true;
}

bool amc_machine_change(amc_machine *machine, const amc_state *state) {
    if (!may_change(__func__, machine) ||
        !amc_check_size(__func__, "the number of waiting changes", machine->waiting_count + 1,
                        AMC_MAX_WAITING_CHANGES)) {
        return false;
    }
    machine->waiting[machine->waiting_count++] = state;
    if (machine->in_hook) return true;

    amc_context *context = machine->control.id ? amc_current_context() : NULL;
    amc_phase outer = context ? amc_enter_hook(context) : AMC_PHASE_IDLE;
    machine->in_hook = true;
    calls_under_way++;
    bool settled = make_waiting_changes(__func__, machine);
    calls_under_way--;
    machine->in_hook = false;
    if (context) context->phase = outer;
    return settled;
}

/* Runs one update of a machine. `node` is its Control, or null for a machine that is a plain
 * value. */
static bool step(amc_machine *machine, const amc_node *node, double dt) {
    const char *function = "amc_machine_update";
    machine->in_hook = true;
    const amc_state *ruled = machine->rule ? machine->rule(machine) : NULL;
    if (ruled) switch_to(machine, ruled);
    bool settled = make_waiting_changes(function, machine);

    machine->seconds += dt;
    if (machine->state && machine->state->update && !(node && node->removed))
        machine->state->update(machine, dt);
    settled = make_waiting_changes(function, machine) && settled;
    machine->in_hook = false;
    return settled;
}

bool amc_machine_update(amc_machine *machine, double dt) {
    if (!amc_check_given(__func__, "machine", machine) ||
        !amc_check_range(__func__, "dt", dt, 0, AMC_MAX_COORDINATE)) {
        return false;
    }
    if (machine->control.id) return amc_refuse(__func__, "this machine's Control updates it");
    if (machine->in_hook)
        return amc_refuse(__func__, "it cannot be called from the machine's hook");
    calls_under_way++;
    bool settled = step(machine, NULL, dt);
    calls_under_way--;
    return settled;
}

static void update(amc_control self, double dt) {
    const amc_node *node = amc_node_find(amc_current_world(), AMC_CONTROL, self.id);
    step(node->data, node, dt);
}

/* Changes that this last exit asks for are never made. */
static void cleanup(amc_control self) {
    amc_machine *machine = amc_control_data(self);
    machine->in_hook = true;
    switch_to(machine, NULL);
}

amc_control amc_machine_add(amc_controlee owner, const amc_machine_desc *desc) {
    size_t header = amc_aligned_size(sizeof(amc_machine));
    if (!amc_world_get(__func__, AMC_EXTEND) || !amc_check_given(__func__, "desc", desc) ||
        !amc_check_size(__func__, "data.size", desc->data.size, AMC_MAX_DATA_SIZE - header)) {
        return (amc_control){0};
    }
    amc_control_desc as_control = {.name = AMC_MACHINE_NAME,
                                   .data.size = header + desc->data.size,
                                   .update = update,
                                   .cleanup = cleanup};
    const amc_control_node *control =
        amc_control_create(__func__, owner, &as_control, &amc_machine_class);
    if (!control) return (amc_control){0};

    amc_machine *machine = control->node.data;
    machine->rule = desc->rule;
    machine->user = desc->data.bytes ? amc_borrowed(desc->data) : control->node.owner->data;
    if (desc->data.size) {
        machine->user = (char *)machine + header;
        amc_copy_bytes(machine->user, desc->data.bytes, desc->data.size);
    }
    machine->owner = owner;
    machine->control = (amc_control){control->node.id};
    amc_machine_change(machine, desc->state);
    return machine->control;
}

amc_machine *amc_control_machine(amc_control control) {
    const amc_node *node =
        amc_node_get(__func__, AMC_CONTROL, &amc_machine_class, control.id, AMC_READ);
    return node ? node->data : NULL;
}

amc_machine *amc_machine_of(amc_controlee controlee) {
    amc_controlee_node *owner = amc_node_get(__func__, AMC_CONTROLEE, NULL, controlee.id, AMC_READ);
    const amc_control_node *control =
        owner ? amc_control_first(amc_current_world(), owner, &amc_machine_class, NULL) : NULL;
    return control ? control->node.data : NULL;
}
