/* State machines. A machine's table of hooks has `rule`, a checked copy of `states`, and
 * `c_states`, which is a userdata with the amc_state of each, sorted by name. */
#include "failure.h"
#include "handle.h"
#include "library.h"
#include "read.h"
#include "run.h"

#include <stdlib.h>
#include <string.h>

typedef struct machine_event {
    const amc_machine *machine;
    const char *hook;
    double dt;
    /* The rule chose this state. */
    const amc_state *chosen;
} machine_event;

/* A machine's data is its own handle. */
static uint64_t id_of(const amc_machine *machine) {
    return ((const amc_control *)machine->user)->id;
}

static int compare_state(const void *name, const void *state) {
    return strcmp(name, ((const amc_state *)state)->name);
}

static const amc_state *find_state(script_call *call, int hooks, int name, const char *what) {
    lua_State *lua = call->lua;
    script_place place = {.name = what};
    const char *text;
    script_type_string.read(call, &script_type_string, name, &place, &text);
    lua_getfield(lua, hooks, "c_states");
    const amc_state *state =
        bsearch(text, lua_touserdata(lua, -1), lua_rawlen(lua, -1) / sizeof *state, sizeof *state,
                compare_state);
    if (state) return state;
    lua_getfield(lua, hooks, "states");
    script_push_sorted_keys(lua, -1);
    script_refuse_word(call, name, &place);
}

static void call_state_hook(lua_State *lua, void *data) {
    const machine_event *event = data;
    int hooks = script_push_hooks(lua, &script_type_Machine, id_of(event->machine));
    lua_getfield(lua, hooks, "states");
    lua_getfield(lua, -1, event->machine->state->name);
    if (lua_getfield(lua, -1, event->hook) == LUA_TNIL) return;
    lua_pushvalue(lua, hooks - 1);
    bool is_update = strcmp(event->hook, "update") == 0;
    if (is_update) lua_pushnumber(lua, event->dt);
    lua_call(lua, is_update ? 2 : 1, 0);
}

static void enter(amc_machine *machine) {
    script_run(&script.main, call_state_hook, &(machine_event){machine, "enter"});
}

static void update(amc_machine *machine, double dt) {
    if (!script_has_failed())
        script_run(&script.main, call_state_hook, &(machine_event){machine, "update", dt});
}

static void leave(amc_machine *machine) {
    script_run(&script.main, call_state_hook, &(machine_event){machine, "exit"});
}

static void call_rule(lua_State *lua, void *data) {
    machine_event *event = data;
    int hooks = script_push_hooks(lua, &script_type_Machine, id_of(event->machine));
    lua_getfield(lua, hooks, "rule");
    lua_pushvalue(lua, hooks - 1);
    lua_call(lua, 1, 1);
    script_call call = {lua, &script.main, "a machine's rule"};
    if (lua_toboolean(lua, -1)) event->chosen = find_state(&call, hooks, hooks + 1, "its result");
}

static const amc_state *ask_rule(const amc_machine *machine) {
    machine_event event = {machine};
    if (!script_has_failed()) script_run(&script.main, call_rule, &event);
    return event.chosen;
}

/* Replaces the given `states` with a copy, whose keys keep the names of the C states alive. */
static void read_states(script_call *call) {
    lua_State *lua = call->lua;
    int hooks = call->given, given = lua_gettop(lua) + 1, names = given + 1, copy = given + 2;
    lua_getfield(lua, hooks, "states");
    lua_Integer count = script_push_sorted_keys(lua, given);
    lua_newtable(lua);
    amc_state *states = lua_newuserdatauv(lua, (size_t)count * sizeof *states, 0);
    lua_setfield(lua, hooks, "c_states");
    script_place outer = {.name = "states"};
    for (lua_Integer i = 0; i < count; i++, lua_settop(lua, copy)) {
        const char *name;
        lua_rawgeti(lua, names, i + 1);
        script_type_string.read(call, &script_type_string, copy + 1,
                                &(script_place){.name = "each key of states"}, &name);
        lua_pushvalue(lua, -1);
        lua_rawget(lua, given);
        script_read_record(call, &script_type_StateDesc, copy + 2, &(script_place){&outer, name},
                           NULL);
        states[i] =
            (amc_state){name, enter, script_was_given(call, "update") ? update : NULL, leave};
        lua_pushvalue(lua, copy + 1);
        lua_pushvalue(lua, call->given);
        lua_rawset(lua, copy);
    }
    lua_setfield(lua, hooks, "states");
    call->given = hooks;
}

amc_control script_machine_add(script_call *call, amc_controlee self) {
    lua_State *lua = call->lua;
    read_states(call);
    const amc_state *first = NULL;
    if (lua_getfield(lua, call->given, "state") != LUA_TNIL)
        first = find_state(call, call->given, lua_gettop(lua), "state");
    if (!script_was_given(call, "data")) {
        script_push_handle(lua, &script_type_Controlee, self.id);
        lua_getfield(lua, -1, "data");
        lua_setfield(lua, call->given, "data");
    }
    amc_control control = amc_machine_add(
        self, &(amc_machine_desc){.rule = script_was_given(call, "rule") ? ask_rule : NULL,
                                  .data = AMC_ZEROED(amc_control)});
    script_adopt(call, &script_type_Machine, control.id);
    amc_machine *machine = amc_control_machine(control);
    *(amc_control *)machine->user = control;
    if (first) amc_machine_change(machine, first);
    return control;
}

amc_control script_controlee_machine(script_call *call, amc_controlee self) {
    (void)call;
    const amc_machine *machine = amc_machine_of(self);
    return (amc_control){machine ? id_of(machine) : 0};
}

static amc_machine *machine_of(script_call *call, amc_control control) {
    amc_machine *machine = amc_control_machine(control);
    if (!machine) script_raise_refusal(call);
    return machine;
}

void script_machine_change(script_call *call, amc_control self, const char *state) {
    if (!amc_addon_allows(call->path, AMC_ADDON_CHANGE)) return;
    amc_machine *machine = machine_of(call, self);
    int hooks = script_push_hooks(call->lua, &script_type_Machine, id_of(machine));
    amc_machine_change(machine, state ? find_state(call, hooks, 2, "state") : NULL);
}

const char *script_machine_state(script_call *call, amc_control self) {
    const amc_state *state = machine_of(call, self)->state;
    return state ? state->name : NULL;
}

const char *script_machine_previous(script_call *call, amc_control self) {
    const amc_state *state = machine_of(call, self)->previous;
    return state ? state->name : NULL;
}

double script_machine_seconds(script_call *call, amc_control self) {
    return machine_of(call, self)->seconds;
}
