/* The text of errors: where in the script each is, and how it got there. */
#include "failure.h"
#include "library.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* os.exit raises this variable's address, to end the hook without a failure. */
static char exit_mark;
static atomic_int exit_status;

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* Pushes "file:line: " for the innermost line of the script that a coroutine is in, or else "". */
static void push_position(lua_State *lua, lua_State *coroutine) {
    lua_Debug frame;
    for (int level = 0; lua_getstack(coroutine, level, &frame); level++) {
        lua_getinfo(coroutine, "Sl", &frame);
        if (frame.currentline > 0 && !starts_with(frame.short_src, SCRIPT_OWN_SOURCE)) {
            lua_pushfstring(lua, "%s:%d: ", frame.short_src, frame.currentline);
            return;
        }
    }
    lua_pushliteral(lua, "");
}

/* Raises the message on top of the stack. */
static int raise_message(lua_State *lua) {
    luaL_checkstack(lua, 2, NULL);
    push_position(lua, lua);
    lua_insert(lua, -2);
    lua_concat(lua, 2);
    return lua_error(lua);
}

void script_raise(lua_State *lua, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    luaL_checkstack(lua, 1, NULL);
    lua_pushstring(lua, text);
    raise_message(lua);
    abort();
}

/* An error inside one of the program's own modules is moved to the line that called it. */
static void push_message(lua_State *lua, lua_State *coroutine, int error) {
    bool is_string = lua_type(lua, error) == LUA_TSTRING;
    const char *message = script_push_text(lua, error);
    if (is_string && !starts_with(message, SCRIPT_OWN_SOURCE)) return;
    push_position(lua, coroutine);
    const char *reason = is_string && lua_rawlen(lua, -1) ? strstr(message, ": ") : NULL;
    lua_pushstring(lua, reason ? reason + 2 : message);
    lua_concat(lua, 2);
}

static bool is_scripts_frame(const char *line) {
    return *line == '\t' && !starts_with(line + 1, SCRIPT_OWN_SOURCE) &&
           !starts_with(line + 1, "[C]: in ?") && !starts_with(line + 1, "[C]: in upvalue") &&
           !starts_with(line + 1, "[C]: in function 'error'") &&
           !starts_with(line + 1, "(...tail calls");
}

static void push_report(lua_State *lua, lua_State *coroutine, int error) {
    luaL_traceback(lua, coroutine, NULL, coroutine == lua);
    const char *line = lua_tostring(lua, -1);
    push_message(lua, coroutine, error);
    const char *message = lua_tostring(lua, -1);

    luaL_Buffer report;
    luaL_buffinit(lua, &report);
    /* The traceback must fit beside a message of any length. */
    luaL_addlstring(&report, message, strlen(message) < 4000 ? strlen(message) : 4000);
    const char *heading = script_state_of(lua)->side == SCRIPT_TICK
                              ? "\nstack traceback, on the physics thread:"
                              : "\nstack traceback:";
    while (*line) {
        size_t length = strcspn(line, "\n");
        if (is_scripts_frame(line)) {
            luaL_addstring(&report, heading);
            luaL_addstring(&report, "\n    ");
            luaL_addlstring(&report, line + 1, length - 1);
            heading = "";
        }
        line += length + (line[length] == '\n');
    }
    luaL_pushresult(&report);
    luaL_gsub(lua, lua_tostring(lua, -1), "\t", "    ");
}

static bool is_exit(lua_State *lua, int index) {
    return lua_touserdata(lua, index) == &exit_mark;
}

int script_add_traceback(lua_State *lua) {
    if (!is_exit(lua, 1)) push_report(lua, lua, 1);
    return 1;
}

void script_fail_with_error(lua_State *lua) {
    if (is_exit(lua, -1)) return;
    script_fail(lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "amc-lua: an error");
}

/* native.fail(coroutine, error) reports the error that ended a coroutine. */
static int fail_in_coroutine(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTHREAD);
    lua_settop(lua, 2);
    if (!is_exit(lua, 2)) push_report(lua, lua_tothread(lua, 1), 2);
    script_fail_with_error(lua);
    return 0;
}

/* The C library's exit would leave the physics thread running, and a recording unfinished. */
static int exit_cleanly(lua_State *lua) {
    exit_status = lua_isboolean(lua, 1) ? !lua_toboolean(lua, 1) : (int)luaL_optinteger(lua, 1, 0);
    amc_stop();
    lua_pushlightuserdata(lua, &exit_mark);
    return lua_error(lua);
}

int script_exit_status(void) {
    return exit_status;
}

void script_open_errors(lua_State *lua) {
    script_replace(lua, "os", "exit", exit_cleanly);
    script_add_natives(
        lua,
        (const luaL_Reg[]){{"raise", raise_message}, {"fail", fail_in_coroutine}, {NULL, NULL}});
}
