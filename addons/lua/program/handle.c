#include "handle.h"

#include "call.h"
#include "library.h"
#include "read.h"

/* Events may name an object for a few frames after its removal, and it keeps its `data` so long. */
#define SECONDS_KEPT_DEAD 1.0

enum { FEWEST_HANDLES_TO_SWEEP = 256 };

static const char mark;

script_handle *script_to_handle(lua_State *lua, int index) {
    /* A light userdata has a length of zero. */
    script_handle *handle = lua_touserdata(lua, index);
    if (!handle || lua_rawlen(lua, index) != sizeof *handle) return NULL;
    return handle->mark == &mark ? handle : NULL;
}

/* Pushes the handle that a table of handles has for an id, or else pushes nothing. */
static script_handle *find(lua_State *lua, int slot, uint64_t id) {
    script_push_slot(lua, slot);
    lua_rawgeti(lua, -1, (lua_Integer)id);
    lua_remove(lua, -2);
    script_handle *handle = lua_touserdata(lua, -1);
    if (!handle) lua_pop(lua, 1);
    return handle;
}

static script_handle *make(lua_State *lua, const script_type *type, uint64_t id) {
    script_handle *handle = lua_newuserdatauv(lua, sizeof *handle, SCRIPT_HANDLE_HOOKS);
    *handle = (script_handle){&mark, type, id};
    script_push_slot(lua, SCRIPT_SLOT_METATABLES + type->number);
    lua_setmetatable(lua, -2);
    script_push_slot(lua, SCRIPT_SLOT_HANDLES + type->number);
    lua_pushvalue(lua, -2);
    lua_rawseti(lua, -2, (lua_Integer)id);
    lua_pop(lua, 1);
    script_state_of(lua)->handle_count++;
    return handle;
}

script_handle *script_push_handle(lua_State *lua, const script_type *type, uint64_t id) {
    luaL_checkstack(lua, 4, NULL);
    if (!id) {
        lua_pushnil(lua);
        return NULL;
    }
    script_handle *handle = find(lua, SCRIPT_SLOT_HANDLES + type->number, id);
    if (!handle) handle = find(lua, SCRIPT_SLOT_DEAD_HANDLES + type->number, id);
    if (!handle) handle = make(lua, type, id);
    script_state *state = script_state_of(lua);
    if (!handle->serial && !state->is_aside) handle->serial = script_next_serial(state);
    return handle;
}

void script_push_handle_value(lua_State *lua, const script_type *type, const void *value) {
    script_push_handle(lua, type, *(const uint64_t *)value);
}

void script_read_handle(script_call *call, const script_type *type, int index,
                        const script_place *place, void *value) {
    const script_handle *handle = script_to_handle(call->lua, index);
    if (!handle || handle->type != type) script_refuse_type(call, index, place, type->name);
    *(uint64_t *)value = handle->id;
}

script_handle *script_adopt(script_call *call, const script_type *type, uint64_t id) {
    lua_State *lua = call->lua;
    script_handle *handle = script_push_handle(lua, type, id);
    if (!handle) script_raise_refusal(call);
    lua_getfield(lua, call->given, "data");
    lua_setiuservalue(lua, -2, SCRIPT_HANDLE_DATA);
    script_forget_given(call, "data");
    lua_pushvalue(lua, call->given);
    lua_setiuservalue(lua, -2, SCRIPT_HANDLE_HOOKS);
    handle->awaits_cleanup = script_was_given(call, "cleanup");
    return handle;
}

int script_push_hooks(lua_State *lua, const script_type *type, uint64_t id) {
    if (script_push_handle(lua, type, id))
        lua_getiuservalue(lua, -1, SCRIPT_HANDLE_HOOKS);
    else
        lua_pushnil(lua);
    return lua_gettop(lua);
}

bool script_push_hook(lua_State *lua, const script_type *type, uint64_t id, const char *name) {
    int hooks = script_push_hooks(lua, type, id);
    if (!lua_istable(lua, hooks) || lua_getfield(lua, hooks, name) == LUA_TNIL) return false;
    lua_pushvalue(lua, -3);
    return true;
}

/* This is the first upvalue of the metamethods below. The second keeps the string "data" alive. */
enum { METHODS = 1 };

/* Lua keeps one copy of each short string, so its address tells it from any other value. */
static bool is_data_key(lua_State *lua) {
    return lua_topointer(lua, 2) == script_state_of(lua)->data_key;
}

static script_handle *check_data(lua_State *lua, bool is_data, const char *complaint) {
    script_handle *handle = script_to_handle(lua, 1);
    if (!handle) script_raise(lua, "this is not a handle");
    if (!handle->type->has_data || !is_data) {
        script_push_from_module(lua, "mistakes", complaint);
        lua_pushstring(lua, handle->type->name);
        lua_pushvalue(lua, 2);
        lua_pushvalue(lua, lua_upvalueindex(METHODS));
        lua_pushboolean(lua, handle->type->has_data);
        lua_call(lua, 4, 0);
    }
    if (script_state_of(lua)->side == SCRIPT_TICK)
        script_raise(lua,
                     "a %s's `data` belongs to the main thread. Give a tick hook what it needs "
                     "with Control:set_input, and keep its own values in tick.data",
                     handle->type->name);
    return handle;
}

static int get_field(lua_State *lua) {
    bool is_data = is_data_key(lua);
    if (!is_data) {
        lua_pushvalue(lua, 2);
        if (lua_rawget(lua, lua_upvalueindex(METHODS)) != LUA_TNIL) return 1;
    }
    const script_handle *handle = check_data(lua, is_data, "no_method");
    if (lua_getiuservalue(lua, 1, SCRIPT_HANDLE_DATA) != LUA_TNIL) return 1;

    /* A draw hook may be the first to ask, so the table's number follows from its handle's. */
    script_state *state = script_state_of(lua);
    uint64_t serial = state->serial;
    lua_newtable(lua);
    state->serial = serial;
    *script_serial_of(lua, -1) = handle->serial | (uint64_t)1 << 62;
    lua_pushvalue(lua, -1);
    lua_setiuservalue(lua, 1, SCRIPT_HANDLE_DATA);
    return 1;
}

static int set_field(lua_State *lua) {
    check_data(lua, is_data_key(lua), "no_field");
    lua_settop(lua, 3);
    if (!script_state_of(lua)->is_rehearsing) lua_setiuservalue(lua, 1, SCRIPT_HANDLE_DATA);
    return 0;
}

static int handle_type(lua_State *lua) {
    const script_handle *handle = script_to_handle(lua, 1);
    lua_pushstring(lua, handle ? handle->type->name : NULL);
    return 1;
}

static int hooks(lua_State *lua) {
    luaL_argcheck(lua, script_to_handle(lua, 1), 1, "not a handle");
    lua_getiuservalue(lua, 1, SCRIPT_HANDLE_HOOKS);
    return 1;
}

/* This is the __index of a table of methods, and has the name of their type as its upvalue. */
static int refuse_method(lua_State *lua) {
    script_push_from_module(lua, "mistakes", "no_method");
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, 1);
    lua_call(lua, 3, 0);
    return 0;
}

/* A handle without `data` has only methods, which Lua then finds with no call. Its metatable is on
 * top of the stack. */
static void index_methods_directly(lua_State *lua, int number) {
    lua_getfield(lua, -1, "methods");
    lua_createtable(lua, 0, 1);
    lua_pushstring(lua, script_handle_types[number]->name);
    lua_pushcclosure(lua, refuse_method, 1);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_setfield(lua, -2, "__index");
}

/* Each metatable keeps its methods under "methods", where script_open_functions adds them. */
void script_open_handles(lua_State *lua) {
    static const luaL_Reg metamethods[] = {
        {"__index", get_field}, {"__newindex", set_field}, {NULL, NULL}};
    for (int number = 0; number < SCRIPT_HANDLE_TYPES; number++) {
        script_push_weak_table(lua, "v");
        script_set_slot(lua, SCRIPT_SLOT_DEAD_HANDLES + number);
        script_push_slot(lua, SCRIPT_SLOT_METATABLES + number);
        lua_pushstring(lua, script_handle_types[number]->name);
        lua_pushvalue(lua, -1);
        lua_setfield(lua, -3, "__name");
        lua_setfield(lua, -2, "__metatable");
        luaL_getsubtable(lua, -1, "methods");
        lua_pushliteral(lua, "data");
        script_state_of(lua)->data_key = lua_topointer(lua, -1);
        luaL_setfuncs(lua, metamethods, 2);
        if (!script_handle_types[number]->has_data) index_methods_directly(lua, number);
        lua_pop(lua, 1);
    }
    script_state_of(lua)->handles_to_sweep = FEWEST_HANDLES_TO_SWEEP;
    script_add_natives(
        lua, (const luaL_Reg[]){{"handle_type", handle_type}, {"hooks", hooks}, {NULL, NULL}});
}

static bool is_long_dead(script_handle *handle, double now) {
    if (handle->awaits_cleanup || (handle->type->is_alive && handle->type->is_alive(handle->id)))
        return false;
    if (!handle->is_dead) handle->dead_at = now;
    handle->is_dead = true;
    return now - handle->dead_at >= SECONDS_KEPT_DEAD;
}

/* Moves handles from one kind of table to the other, and returns how many. It moves them all unless
 * `now` is given. */
static size_t move_handles(lua_State *lua, int from, int to, const double *now) {
    size_t count = 0;
    for (int number = 0; number < SCRIPT_HANDLE_TYPES; number++) {
        script_push_slot(lua, to + number);
        script_push_slot(lua, from + number);
        for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
            script_handle *handle = lua_touserdata(lua, -1);
            if (now && !is_long_dead(handle, *now)) continue;
            lua_rawseti(lua, -4, (lua_Integer)handle->id);
            lua_pushnil(lua);
            lua_rawseti(lua, -3, (lua_Integer)handle->id);
            lua_pushnil(lua);
            count++;
        }
        lua_pop(lua, 2);
    }
    return count;
}

/* A tick cannot ask what is alive, so it keeps the handles that its hooks still have. It collects
 * at once, or whether a handle kept its number would depend on when the collector ran. */
void script_sweep_handles(lua_State *lua, void *unused) {
    (void)unused;
    script_state *state = script_state_of(lua);
    if (state->side == SCRIPT_MAIN) {
        double now = amc_app_status().seconds;
        state->handle_count -=
            move_handles(lua, SCRIPT_SLOT_HANDLES, SCRIPT_SLOT_DEAD_HANDLES, &now);
    } else {
        move_handles(lua, SCRIPT_SLOT_HANDLES, SCRIPT_SLOT_DEAD_HANDLES, NULL);
        lua_gc(lua, LUA_GCCOLLECT);
        state->handle_count =
            move_handles(lua, SCRIPT_SLOT_DEAD_HANDLES, SCRIPT_SLOT_HANDLES, NULL);
    }
    state->handles_to_sweep = state->handle_count * 3 / 2 + FEWEST_HANDLES_TO_SWEEP;
}
