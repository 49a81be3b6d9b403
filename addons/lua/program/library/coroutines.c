/* Keeps track of the running coroutine, which the sampler interrupts and nested hooks run on. */
#include "library.h"

/* Lua's own function returns any error of the coroutine, and raises none. */
static int resume(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTHREAD);
    script_state *state = script_state_of(lua);
    state->running = lua_tothread(lua, 1);
    int results = script_call_replaced(lua);
    state->running = lua;
    return results;
}

/* Closing runs the coroutine's __close metamethods, and raises an error if it is not suspended. */
static int close_coroutine(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTHREAD);
    lua_settop(lua, 1);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, 1);
    script_state *state = script_state_of(lua);
    state->running = lua_tothread(lua, 1);
    int status = lua_pcall(lua, 1, LUA_MULTRET, 0);
    state->running = lua;
    if (status != LUA_OK) script_raise(lua, "%s", lua_tostring(lua, -1));
    return lua_gettop(lua) - 1;
}

void script_open_coroutines(lua_State *lua) {
    script_replace(lua, "coroutine", "resume", resume);
    script_replace(lua, "coroutine", "close", close_coroutine);
}
