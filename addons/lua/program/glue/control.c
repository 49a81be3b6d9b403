/* A Control's main-thread side. glue/tick.c has the other.
 *
 * Beside the hooks, its table of hooks has `state`, which is the latest such message, and
 * `waiting`, which lists the messages that must follow its tick hooks. Those are copied at the end
 * of the frame, so that they may use whatever the script defines further down. */
#include "handle.h"
#include "library.h"
#include "messages.h"
#include "plain.h"
#include "read.h"
#include "run.h"

#include <string.h>

/* A Control that has `update` keeps it and its own handle as references in the registry. */
typedef struct update_references {
    int function, handle;
} update_references;

static void update(amc_control self, double dt) {
    const update_references *references = amc_control_data(self);
    script_run_update(references->function, references->handle, dt);
}

static void draw(amc_control self) {
    script_notify_draw(&script_type_Control, self.id);
}

static void release_references(lua_State *lua, void *data) {
    const update_references *references = data;
    luaL_unref(lua, LUA_REGISTRYINDEX, references->function);
    luaL_unref(lua, LUA_REGISTRYINDEX, references->handle);
}

static void clean_up(amc_control self) {
    script_notify_cleanup(&script_type_Control, self.id);
    script_run(&script.main, release_references, amc_control_data(self));
}

static void begin_contact(amc_control self, const amc_contact *contact) {
    script_notify((script_event){&script_type_Control, self.id, "contact_begin",
                                 &script_type_Contact, contact});
}

static void end_contact(amc_control self, const amc_contact *contact) {
    script_notify((script_event){&script_type_Control, self.id, "contact_end", &script_type_Contact,
                                 contact});
}

typedef struct delivery {
    amc_control control;
    script_packet packet;
} delivery;

static void deliver(lua_State *lua, void *data) {
    const delivery *given = data;
    const char *message = script_take_packet(lua, given->packet);
    if (!message) return;
    if (*message == SCRIPT_MESSAGE_STATE) {
        int hooks = script_push_hooks(lua, &script_type_Control, given->control.id);
        lua_pushvalue(lua, hooks - 2);
        lua_setfield(lua, hooks, "state");
    } else if (script_push_hook(lua, &script_type_Control, given->control.id, "message")) {
        script_push_decoded(lua, message);
        lua_call(lua, 2, 0);
    }
}

static void take_message(amc_control self, const void *bytes, size_t size) {
    script_run(&script.main, deliver, &(delivery){self, {bytes, size}});
}

/* Pops a value onto the end of the list that is then on top. */
static void append(lua_State *lua) {
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
}

static void add_first_value(script_call *call, const char *field, char tag) {
    lua_State *lua = call->lua;
    if (lua_getfield(lua, call->given, field) != LUA_TNIL) {
        script_push_encoded(call, tag, -1, field);
        lua_replace(lua, -2);
        script_forget_given(call, field);
        if (tag == SCRIPT_MESSAGE_STATE) {
            lua_pushvalue(lua, -1);
            lua_setfield(lua, call->given, field);
        }
        append(lua);
    } else {
        lua_pop(lua, 1);
    }
}

static void prepare_first_messages(script_call *call) {
    lua_newtable(call->lua);
    add_first_value(call, "input", SCRIPT_MESSAGE_INPUT);
    add_first_value(call, "state", SCRIPT_MESSAGE_STATE);
    add_first_value(call, "tick_data", SCRIPT_MESSAGE_DATA);
    lua_pushfstring(call->lua, "%c", SCRIPT_MESSAGE_ATTACH);
    append(call->lua);
    lua_setfield(call->lua, call->given, "waiting");
}

/* Pushes the descriptor's hook if it has just one, and otherwise returns false. */
static bool push_only_hook(script_call *call) {
    lua_State *lua = call->lua;
    int count = 0;
    lua_pushnil(lua);
    int hook = lua_gettop(lua);
    for (lua_pushnil(lua); lua_next(lua, call->given); lua_pop(lua, 1)) {
        if (!lua_isfunction(lua, -1) || strcmp(lua_tostring(lua, -2), "data") == 0) continue;
        lua_copy(lua, -1, hook);
        count++;
    }
    return count == 1;
}

/* Returns a name for the profiler to show, which is the "file:line" of the Control's one hook. With
 * several hooks it is the line that adds the Control, since all of them are shown under it. */
static const char *default_name(script_call *call) {
    lua_State *lua = call->lua;
    lua_Debug place;
    if (push_only_hook(call) && lua_getinfo(lua, ">S", &place) && place.linedefined > 0)
        return lua_pushfstring(lua, "%s:%d", place.short_src, place.linedefined);
    if (!script_find_frame(lua, &place)) return NULL;
    return lua_pushfstring(lua, "%s:%d", place.short_src, place.currentline);
}

amc_control script_control_add(script_call *call, amc_controlee self, amc_control_desc *desc) {
    lua_State *lua = call->lua;
    update_references none = {LUA_NOREF, LUA_NOREF};
    desc->data = (amc_data)AMC_COPY_OF(none);
    desc->cleanup = clean_up;
    if (!desc->name) desc->name = default_name(call);
    if (script_was_given(call, "update")) desc->update = update;
    if (script_was_given(call, "draw")) desc->draw = draw;
    if (script_was_given(call, "contact_begin")) desc->contact_begin = begin_contact;
    if (script_was_given(call, "contact_end")) desc->contact_end = end_contact;
    bool has_tick_side = script_describe_tick_side(call, desc);
    if (has_tick_side) {
        desc->message = take_message;
        prepare_first_messages(call);
    }
    if (has_tick_side || desc->contact_begin || desc->contact_end) script_need_physics();

    amc_control control = amc_control_add(self, desc);
    script_adopt(call, &script_type_Control, control.id)->awaits_cleanup = true;
    if (desc->update) {
        update_references *references = amc_control_data(control);
        lua_pushvalue(lua, -1);
        references->handle = luaL_ref(lua, LUA_REGISTRYINDEX);
        lua_getfield(lua, call->given, "update");
        references->function = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
    if (has_tick_side) {
        script.has_tick_hooks = true;
        script_push_from_module(lua, "sharing", "add");
        lua_pushvalue(lua, -2);
        lua_call(lua, 1, 0);
    }
    script_notify((script_event){&script_type_Control, control.id, "initialize"});
    return control;
}

/* A machine is a Control in C, but not to a script. */
amc_control script_control_find(script_call *call, amc_controlee self, const char *name) {
    amc_control control = amc_control_find(self, name);
    int hooks = script_push_hooks(call->lua, &script_type_Control, control.id);
    return lua_istable(call->lua, hooks) ? control : (amc_control){0};
}

/* Pushes the hooks of a Control that has a tick side, and returns their index. */
static int push_tick_hooks(script_call *call, amc_control control) {
    if (!amc_control_owner(control).id) script_raise_refusal(call);
    int hooks = script_push_hooks(call->lua, &script_type_Control, control.id);
    if (lua_getfield(call->lua, hooks, "waiting") == LUA_TNIL)
        script_raise(call->lua, "%s: this Control has no tick hook, such as `refresh`", call->path);
    lua_pop(call->lua, 1);
    return hooks;
}

static void post(script_call *call, amc_control control, char tag, int value) {
    lua_State *lua = call->lua;
    if (!amc_addon_allows(call->path, AMC_ADDON_CHANGE)) return;
    int hooks = push_tick_hooks(call, control);
    if (tag == SCRIPT_MESSAGE_VALUE && lua_getfield(lua, hooks, "receive") == LUA_TNIL)
        script_raise(lua, "%s: this Control has no `receive` hook", call->path);
    /* An input that comes after the removal has no reader, and does no harm. */
    if (tag == SCRIPT_MESSAGE_INPUT && !amc_control_is_alive(control)) return;
    bool must_wait = lua_getfield(lua, hooks, "waiting") == LUA_TTABLE;
    script_push_encoded(call, tag, value, "value");
    if (must_wait)
        append(lua);
    else
        script_send_message(call, control);
}

void script_control_set_input(script_call *call, amc_control self, int value) {
    post(call, self, SCRIPT_MESSAGE_INPUT, value);
}

void script_control_send(script_call *call, amc_control self, int value) {
    post(call, self, SCRIPT_MESSAGE_VALUE, value);
}

void script_control_state(script_call *call, amc_control self) {
    int hooks = push_tick_hooks(call, self);
    if (lua_getfield(call->lua, hooks, "state") != LUA_TNIL)
        script_push_decoded(call->lua, lua_tostring(call->lua, -1));
    /* The result takes the place of the handle. */
    lua_replace(call->lua, hooks - 1);
    lua_settop(call->lua, hooks - 1);
}

/* native.share(control, parcel) sends a Control's tick hooks, and what was waiting for them. */
static int share(lua_State *lua) {
    script_call call = {lua, &script.main, "Controlee:add_control"};
    amc_control control;
    script_read_handle(&call, &script_type_Control, 1, &(script_place){.name = "control"},
                       &control);
    script_push_encoded(&call, SCRIPT_MESSAGE_HOOKS, 2, "what its tick hooks use");
    script_send_message(&call, control);

    int hooks = script_push_hooks(lua, &script_type_Control, control.id);
    if (lua_getfield(lua, hooks, "waiting") != LUA_TTABLE) return 0;
    for (lua_Integer i = 1; lua_rawgeti(lua, hooks + 1, i) != LUA_TNIL; i++) {
        script_send_message(&call, control);
        lua_pop(lua, 1);
    }
    lua_pushboolean(lua, false);
    lua_setfield(lua, hooks, "waiting");
    return 0;
}

void script_open_sharing(lua_State *lua) {
    script_add_natives(lua, (const luaL_Reg[]){{"share", share}, {NULL, NULL}});
}
