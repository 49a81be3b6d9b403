/* What the program's own Lua modules need of amc and of the system. */
#include "platform/system.h"
#include "call.h"
#include "launch.h"
#include "library.h"
#include "log.h"

#include <SDL_stdinc.h>

/* An editor may write a file in several steps, so it is read only once it has been still so long.
 */
#define SETTLING_SECONDS 0.1

/* native.version(path) returns nothing for a file that is missing or is being saved, unless a
 * second argument says to take it as it is. */
static int version(lua_State *lua) {
    uint64_t number;
    double age;
    if (!script_file_version(luaL_checkstring(lua, 1), &number, &age)) return 0;
    if (fabs(age) < SETTLING_SECONDS && !lua_toboolean(lua, 2)) return 0;
    lua_pushinteger(lua, (lua_Integer)number);
    return 1;
}

/* native.from_utf16(text) takes text that begins with a byte order mark, and ends with a zero. */
static int from_utf16(lua_State *lua) {
    size_t size;
    const char *text = luaL_checklstring(lua, 1, &size);
    char *converted = SDL_iconv_string("UTF-8", "UTF-16", text, size);
    lua_pushstring(lua, converted);
    SDL_free(converted);
    return 1;
}

/* native.time() is the time of day by the game's own clock, which a replay repeats. */
static int game_time(lua_State *lua) {
    const script_state *state = script_state_of(lua);
    double seconds = 0;
    if (state->side == SCRIPT_MAIN) seconds = amc_app_status().seconds;
    if (state->tick) seconds = (double)amc_tick_number(state->tick) * amc_tick_dt(state->tick);
    uint64_t now = launch.start_time + (uint64_t)seconds;
    lua_pushinteger(lua, (lua_Integer)now);
    return 1;
}

/* native.check_change(path) raises an error where the game may not be changed, as in a draw hook.
 */
static int check_change(lua_State *lua) {
    script_call call = {lua, script_state_of(lua), luaL_checkstring(lua, 1)};
    script_begin_capture();
    if (!amc_addon_allows(call.path, AMC_ADDON_CHANGE)) script_raise_refusal(&call);
    script_suspend_capture();
    return 0;
}

static int frames(lua_State *lua) {
    lua_pushinteger(lua, (lua_Integer)amc_app_status().frames);
    return 1;
}

/* native.rehearse(on) starts or ends a rehearsal. */
static int rehearse(lua_State *lua) {
    script_state *state = script_state_of(lua);
    state->is_aside = state->is_rehearsing = lua_toboolean(lua, 1);
    return 0;
}

/* native.read_save(name) returns the bytes, or nil and any reason. */
static int read_save(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    script_begin_capture();
    amc_save save = amc_save_read(name);
    script_suspend_capture();
    if (save.bytes)
        lua_pushlstring(lua, save.bytes, save.size);
    else
        lua_pushnil(lua);
    lua_pushstring(lua, save.failed ? amc_last_error() : NULL);
    return 2;
}

/* native.write_save(name, bytes) returns the reason if it fails. */
static int write_save(lua_State *lua) {
    size_t size;
    const char *name = luaL_checkstring(lua, 1), *bytes = luaL_checklstring(lua, 2, &size);
    script_begin_capture();
    bool is_written = amc_save_write(name, bytes, size);
    script_suspend_capture();
    lua_pushstring(lua, is_written ? NULL : amc_last_error());
    return 1;
}

void script_open_system(lua_State *lua) {
    static const luaL_Reg natives[] = {
        {"version", version},       {"from_utf16", from_utf16},     {"time", game_time},
        {"frames", frames},         {"rehearse", rehearse},         {"read_save", read_save},
        {"write_save", write_save}, {"check_change", check_change}, {NULL, NULL},
    };
    script_add_natives(lua, natives);
    script_push_slot(lua, SCRIPT_SLOT_NATIVE);
    lua_pushstring(lua, launch.folder);
    lua_setfield(lua, -2, "folder");
    lua_pop(lua, 1);
}
