#include "call.h"

#include "library.h"
#include "log.h"
#include "read.h"
#include "rewind.h"

#include <stdlib.h>
#include <string.h>

/* Glue may push this many values without asking for room. */
enum { STACK_ROOM = 20, MOST_SPREAD = 4 };

void script_call_lua(script_call *call, void *arguments) {
    (void)call, (void)arguments;
}

bool script_was_given(const script_call *call, const char *field) {
    bool is_there = lua_getfield(call->lua, call->given, field) != LUA_TNIL;
    lua_pop(call->lua, 1);
    return is_there;
}

double script_given_number(const script_call *call, const char *field) {
    lua_getfield(call->lua, call->given, field);
    double number = lua_tonumber(call->lua, -1);
    lua_pop(call->lua, 1);
    return number;
}

void script_forget_given(const script_call *call, const char *field) {
    lua_pushnil(call->lua);
    lua_setfield(call->lua, call->given, field);
}

void *script_allocate(script_call *call, size_t count, size_t size) {
    luaL_checkstack(call->lua, STACK_ROOM, NULL);
    uint64_t *block = lua_newuserdatauv(call->lua, sizeof *block + count * size, 0);
    *block = count;
    return memset(block + 1, 0, count * size);
}

size_t script_count_of(const void *list) {
    return list ? (size_t)((const uint64_t *)list)[-1] : 0;
}

void script_raise_refusal(script_call *call) {
    script_suspend_capture();
    script_push_from_module(call->lua, "mistakes", "refused");
    lua_pushstring(call->lua, call->path);
    lua_pushstring(call->lua, amc_last_error());
    lua_call(call->lua, 2, 0);
    abort();
}

static void read_spread(script_call *call, const script_field *parameter, int index, int count,
                        void *arguments) {
    double numbers[MOST_SPREAD];
    for (int i = 0; i < parameter->type->spread; i++) {
        if (index + i > count || lua_type(call->lua, index + i) != LUA_TNUMBER)
            script_refuse(call, &(script_place){.name = parameter->name},
                          "must be a %s or %d numbers, but number %d is %s", parameter->type->name,
                          parameter->type->spread, i + 1,
                          index + i > count ? "missing" : script_describe(call->lua, index + i));
        numbers[i] = lua_tonumber(call->lua, index + i);
    }
    parameter->type->gather(call, numbers, (char *)arguments + parameter->offset);
}

/* Returns the index of the first argument that no parameter took. */
static int read_arguments(script_call *call, const script_function *function, void *arguments) {
    lua_State *lua = call->lua;
    int count = lua_gettop(lua), index = 1;
    for (int i = 0; i < function->parameter_count; i++, index++) {
        const script_field *parameter = &function->fields[i];
        int type = index <= count ? lua_type(lua, index) : LUA_TNIL;
        if (type == LUA_TNUMBER && parameter->type->spread && !(parameter->flags & SCRIPT_LIST)) {
            read_spread(call, parameter, index, count, arguments);
            index += parameter->type->spread - 1;
            continue;
        }
        int at = index;
        if (type == LUA_TNIL) {
            luaL_checkstack(lua, STACK_ROOM, NULL);
            lua_pushnil(lua);
            at = lua_gettop(lua);
            if (!(parameter->flags & SCRIPT_REQUIRED)) {
                call->omitted |= 1U << i;
                script_read_omitted(call, parameter, at, arguments);
                continue;
            }
        }
        script_read_field(call, parameter, at, &(script_place){.name = parameter->name}, arguments);
    }
    for (int extra = index; extra <= count && !(function->flags & SCRIPT_VARIADIC); extra++) {
        if (!lua_isnil(lua, extra))
            script_raise(lua, "%s: there are too many arguments, from %s on", call->path,
                         script_describe(lua, extra));
    }
    return index;
}

static int return_results(lua_State *lua, int status, lua_KContext base) {
    (void)status;
    return lua_gettop(lua) - (int)base;
}

/* The module is given each argument in one form, whichever the script chose. */
static int call_module(script_call *call, const script_function *function, const void *arguments,
                       int first_extra, int count) {
    lua_State *lua = call->lua;
    int base = lua_gettop(lua);
    script_push_from_module(lua, function->origin, function->path);
    luaL_checkstack(lua, count + STACK_ROOM, NULL);
    for (int i = 0; i < function->parameter_count; i++) {
        if (script_was_omitted(call, i))
            lua_pushnil(lua);
        else
            script_push_field(lua, &function->fields[i], arguments);
    }
    for (int index = first_extra; index <= count; index++) lua_pushvalue(lua, index);
    lua_callk(lua, lua_gettop(lua) - base - 1, LUA_MULTRET, base, return_results);
    return return_results(lua, LUA_OK, base);
}

static void check_caller(const script_call *call, const script_function *function) {
    /* The collector does not answer inside a finalizer, whose time no replay could repeat. */
    if (lua_gc(call->lua, LUA_GCISRUNNING) < 0)
        script_raise(call->lua, "%s: a finalizer cannot call amc", call->path);
    if (function->thunks[call->state->side]) return;
    if (call->state->side == SCRIPT_MAIN)
        script_raise(call->lua, "%s belongs in a tick hook, such as a Control's `refresh`",
                     call->path);
    script_raise(call->lua,
                 "%s belongs to the main thread, and this is a tick hook. Use Tick:send, and call "
                 "it from the Control's `message` hook",
                 call->path);
}

/* Returns whether a rehearsal skips the call, and if so pushes what stands for its result. */
static bool is_skipped(lua_State *lua, const script_function *function) {
    int count = lua_gettop(lua);
    script_push_from_module(lua, "rehearsal", "skip");
    luaL_checkstack(lua, count + 2, NULL);
    lua_pushstring(lua, function->path);
    lua_pushboolean(lua, (function->flags & SCRIPT_CHANGES) != 0);
    for (int index = 1; index <= count; index++) lua_pushvalue(lua, index);
    lua_call(lua, count + 2, 1);
    if (!lua_isnil(lua, -1)) return true;
    lua_pop(lua, 1);
    return false;
}

/* A frame that a rewind undoes makes no sound and writes no save, but is told that it did. */
static int pretend(lua_State *lua, const script_function *function) {
    if (function->flags & SCRIPT_HAS_RESULT)
        script_type_Voice.push(lua, &script_type_Voice, &(amc_voice){UINT64_MAX});
    else
        lua_pushboolean(lua, true);
    return 1;
}

static int dispatch(lua_State *lua) {
    const script_function *function = &script_functions[lua_tointeger(lua, lua_upvalueindex(1))];
    script_call call = {lua, script_state_of(lua), function->path};
    check_caller(&call, function);
    /* The last events and cleanups often spawn things, which a game that is closing refuses. */
    if (function->flags & SCRIPT_ADDS && !call.state->is_aside && script.is_winding_up)
        script_leave_hook(lua);
    if (call.state->is_rehearsing && is_skipped(lua, function)) return 1;

    _Alignas(max_align_t) unsigned char arguments[SCRIPT_MOST_ARGUMENT_BYTES];
    memset(arguments, 0, function->size);
    int count = lua_gettop(lua), first_extra = read_arguments(&call, function, arguments);
    luaL_checkstack(lua, STACK_ROOM, NULL);
    if (function->flags & SCRIPT_IS_OUTPUT && script_is_rewinding()) return pretend(lua, function);
    script_thunk *thunk = function->thunks[call.state->side];
    if (thunk == script_call_lua)
        return call_module(&call, function, arguments, first_extra, count);

    if (call.state->side == SCRIPT_MAIN && !call.state->is_aside) {
        if (function->flags & SCRIPT_NEEDS_PHYSICS) script_need_physics();
        if (function->flags & SCRIPT_NEEDS_RENDERER) script_need_renderer();
    }
    int base = lua_gettop(lua);
    script_begin_capture();
    thunk(&call, arguments);
    if (script_suspend_capture().has_refusal) script_raise_refusal(&call);
    if (function->flags & SCRIPT_PUSHES) return lua_gettop(lua) - base;
    if (!(function->flags & SCRIPT_HAS_RESULT)) return 0;
    script_push_field(lua, &function->fields[function->parameter_count], arguments);
    return 1;
}

/* Pushes the table that holds a function, and returns its name there. */
static const char *push_holder(lua_State *lua, const char *path) {
    const char *colon = strchr(path, ':');
    if (!colon) {
        script_push_slot(lua, SCRIPT_SLOT_AMC);
        const char *name = strchr(path, '.') + 1, *dot = strchr(name, '.');
        if (dot) luaL_getsubtable(lua, -2, lua_pushlstring(lua, name, (size_t)(dot - name)));
        return dot ? dot + 1 : name;
    }
    const char *type = lua_pushlstring(lua, path, (size_t)(colon - path));
    int slot = strcmp(type, "Tick") == 0 ? SCRIPT_SLOT_TICK : SCRIPT_SLOT_VEC2;
    for (int number = 0; number < SCRIPT_HANDLE_TYPES; number++) {
        if (strcmp(script_handle_types[number]->name, type) == 0)
            slot = SCRIPT_SLOT_METATABLES + number;
    }
    script_push_slot(lua, slot);
    luaL_getsubtable(lua, -1, "methods");
    return colon + 1;
}

/* native.paths() returns the path of each function, by the name of the C function behind it. */
static int list_paths(lua_State *lua) {
    lua_newtable(lua);
    for (const script_function *function = script_functions; function->path; function++) {
        lua_pushstring(lua, function->path);
        lua_setfield(lua, -2, function->origin);
    }
    return 1;
}

void script_open_functions(lua_State *lua) {
    int top = lua_gettop(lua);
    for (lua_Integer number = 0; script_functions[number].path; number++) {
        const char *name = push_holder(lua, script_functions[number].path);
        lua_pushinteger(lua, number);
        lua_pushcclosure(lua, dispatch, 1);
        lua_setfield(lua, -2, name);
        lua_settop(lua, top);
    }
    script_add_natives(lua, (const luaL_Reg[]){{"paths", list_paths}, {NULL, NULL}});

    script_push_slot(lua, SCRIPT_SLOT_NATIVE);
    static const char *const names[] = {
        [SCRIPT_SLOT_AMC] = "amc", [SCRIPT_SLOT_VEC2] = "Vec2", [SCRIPT_SLOT_TICK] = "Tick"};
    for (int slot = 0; slot <= SCRIPT_SLOT_TICK; slot++) {
        if (!names[slot]) continue;
        script_push_slot(lua, slot);
        lua_setfield(lua, -2, names[slot]);
    }
    lua_pushliteral(lua, AMC_VERSION);
    lua_setfield(lua, -2, "amc_version");
    luaL_getsubtable(lua, -1, "hook_names");
    for (const char *const *name = script_hook_names; *name; name++) {
        lua_pushboolean(lua, true);
        lua_setfield(lua, -2, *name);
    }
    lua_settop(lua, top);
}
