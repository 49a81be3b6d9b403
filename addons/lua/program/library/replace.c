#include "library.h"

void script_replace(lua_State *lua, const char *library, const char *name, lua_CFunction function) {
    lua_getglobal(lua, library);
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, function, 1);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
}

int script_call_replaced(lua_State *lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}
