/* Values as text. Lua would show an object's address, and these show its number instead. */
#include "library.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

const char *script_push_text(lua_State *lua, int index) {
    luaL_checkstack(lua, 4, NULL);
    index = lua_absindex(lua, index);
    if (!lua_topointer(lua, index) || lua_type(lua, index) == LUA_TSTRING) {
        /* Whether a NaN has a sign depends on the processor. */
        if (lua_type(lua, index) == LUA_TNUMBER && isnan(lua_tonumber(lua, index)))
            return lua_pushliteral(lua, "nan");
        return luaL_tolstring(lua, index, NULL);
    }
    if (luaL_getmetafield(lua, index, "__tostring") != LUA_TNIL) {
        lua_pop(lua, 1);
        return luaL_tolstring(lua, index, NULL);
    }
    const uint64_t *serial = script_number_of(lua, index);
    char number[24] = "builtin";
    if (serial) snprintf(number, sizeof number, "0x%08" PRIx64, *serial);
    int name = luaL_getmetafield(lua, index, "__name");
    const char *text = lua_pushfstring(
        lua, "%s: %s", name == LUA_TSTRING ? lua_tostring(lua, -1) : luaL_typename(lua, index),
        number);
    if (name != LUA_TNIL) lua_remove(lua, -2);
    return text;
}

static int to_string(lua_State *lua) {
    luaL_checkany(lua, 1);
    script_push_text(lua, 1);
    return 1;
}

/* Turns each argument of a %s into text first, which Lua's own function then takes as it is. */
static int format(lua_State *lua) {
    size_t size;
    const char *cursor = luaL_checklstring(lua, 1, &size), *end = cursor + size;
    for (int index = 2; cursor < end && index <= lua_gettop(lua);) {
        if (*cursor++ != '%') continue;
        cursor += strspn(cursor, "-+ #0123456789.");
        if (*cursor == 's') {
            script_push_text(lua, index);
            lua_replace(lua, index);
        }
        if (*cursor++ != '%') index++;
    }
    return script_call_replaced(lua);
}

/* A line is written whole, so that those of the two threads do not run into each other. */
static int print(lua_State *lua) {
    int count = lua_gettop(lua);
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int index = 1; index <= count; index++) {
        if (index > 1) luaL_addchar(&line, '\t');
        script_push_text(lua, index);
        luaL_addvalue(&line);
    }
    luaL_addchar(&line, '\n');
    if (script_state_of(lua)->is_rehearsing) return 0;
    fwrite(luaL_buffaddr(&line), 1, luaL_bufflen(&line), stdout);
    fflush(stdout);
    return 0;
}

void script_open_text(lua_State *lua) {
    script_replace(lua, "_G", "tostring", to_string);
    script_replace(lua, "_G", "print", print);
    script_replace(lua, "string", "format", format);
}
