/* Makes the files of `io` safe for a snapshot to hold. */
#include "library.h"

#include <stdio.h>

static void release_file(void *resource) {
    fclose(*(FILE **)resource);
}

/* A restore may bring the file back, so it is really closed only once no snapshot has it. */
static int close_file(lua_State *lua) {
    const luaL_Stream *stream = lua_touserdata(lua, 1);
    script_push_slot(lua, SCRIPT_SLOT_FILES);
    lua_pushvalue(lua, 1);
    lua_rawget(lua, -2);
    int results = luaL_fileresult(lua, fflush(stream->f) == 0, NULL);
    amc_memory_free(lua_touserdata(lua, -1 - results));
    return results;
}

/* This stands in for io.open and io.tmpfile, and makes each file a resource of amc's. */
static int open_file(lua_State *lua) {
    int results = script_call_replaced(lua);
    if (results != 1) return results;
    luaL_Stream *stream = lua_touserdata(lua, -1);
    FILE **resource = amc_memory_allocate_resource(sizeof(FILE *), release_file);
    if (!resource) script_raise(lua, "not enough memory");
    *resource = stream->f;
    stream->closef = close_file;
    script_push_slot(lua, SCRIPT_SLOT_FILES);
    lua_pushvalue(lua, -2);
    lua_pushlightuserdata(lua, resource);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
    return 1;
}

void script_open_files(lua_State *lua) {
    script_push_weak_table(lua, "k");
    script_set_slot(lua, SCRIPT_SLOT_FILES);
    script_replace(lua, "io", "open", open_file);
    script_replace(lua, "io", "tmpfile", open_file);
}
