/* The text of errors: where in the script each is, and how it got there. */
#include "failure.h"
#include "library.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* These keep a report within the room that a failure has. */
enum { LONGEST_MESSAGE = 4000, MOST_FRAMES = 20 };

/* script_leave_hook raises this variable's address. */
static char exit_mark;
static atomic_int exit_status;
static _Thread_local bool is_exiting;

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* Describes a level of a coroutine's stack, and returns whether that is a line of the script. */
static bool is_scripts_frame(lua_State *coroutine, int level, lua_Debug *frame) {
    return lua_getstack(coroutine, level, frame) && lua_getinfo(coroutine, "Sln", frame) &&
           frame->currentline > 0 && !starts_with(frame->short_src, SCRIPT_OWN_SOURCE);
}

bool script_find_frame(lua_State *coroutine, lua_Debug *frame) {
    for (int level = 0; lua_getstack(coroutine, level, frame); level++) {
        if (is_scripts_frame(coroutine, level, frame)) return true;
    }
    return false;
}

/* Pushes "file:line: " for the innermost line of the script that a coroutine is in, or else "". */
static void push_position(lua_State *lua, lua_State *coroutine) {
    lua_Debug frame;
    if (script_find_frame(coroutine, &frame))
        lua_pushfstring(lua, "%s:%d: ", frame.short_src, frame.currentline);
    else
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
    if (lua_istable(lua, error) && luaL_getmetafield(lua, error, "__tostring") == LUA_TNIL) {
        lua_pushliteral(lua, "message");
        if (lua_rawget(lua, error) == LUA_TSTRING) message = lua_tostring(lua, -1);
    }
    if (is_string && !starts_with(message, SCRIPT_OWN_SOURCE)) return;
    push_position(lua, coroutine);
    const char *reason = is_string && lua_rawlen(lua, -1) ? strstr(message, ": ") : NULL;
    lua_pushstring(lua, reason ? reason + 2 : message);
    lua_concat(lua, 2);
}

/* Pushes a line of a traceback. A name that one of the program's own modules has for a function
 * would mean nothing to the script's author. */
static void push_frame(lua_State *lua, lua_State *coroutine, int level, const lua_Debug *frame) {
    lua_Debug caller;
    lua_pushfstring(lua, "\n    %s:%d: in ", frame->short_src, frame->currentline);
    if (strcmp(frame->what, "main") == 0)
        lua_pushliteral(lua, "main chunk");
    else if (frame->name && is_scripts_frame(coroutine, level + 1, &caller))
        lua_pushfstring(lua, "function '%s'", frame->name);
    else
        lua_pushfstring(lua, "function <%s:%d>", frame->short_src, frame->linedefined);
    lua_concat(lua, 2);
}

static void push_frames(lua_State *lua, lua_State *coroutine) {
    luaL_Buffer frames;
    luaL_buffinit(lua, &frames);
    lua_Debug frame;
    for (int level = 0, count = 0; lua_getstack(coroutine, level, &frame); level++) {
        if (!is_scripts_frame(coroutine, level, &frame)) continue;
        if (count++ == MOST_FRAMES) {
            luaL_addstring(&frames, "\n    ...");
            break;
        }
        push_frame(lua, coroutine, level, &frame);
        luaL_addvalue(&frames);
    }
    luaL_pushresult(&frames);
}

/* Pushes a coroutine's frames, after those of any that the error has come up from. */
static void push_traceback(lua_State *lua, lua_State *coroutine, int error) {
    script_push_slot(lua, SCRIPT_SLOT_TRACEBACK);
    lua_getfield(lua, -1, "error");
    if (!lua_rawequal(lua, -1, error) || lua_getfield(lua, -2, "frames") != LUA_TSTRING)
        lua_pushliteral(lua, "");
    push_frames(lua, coroutine);
    lua_concat(lua, 2);
}

/* native.keep_traceback(coroutine, error) is for an error that is about to be raised again. */
static int keep_traceback(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTHREAD);
    lua_settop(lua, 2);
    push_traceback(lua, lua_tothread(lua, 1), 2);
    lua_pushlstring(lua, lua_tostring(lua, -1),
                    lua_rawlen(lua, -1) < LONGEST_MESSAGE ? lua_rawlen(lua, -1) : 0);
    lua_setfield(lua, 3, "frames");
    lua_pushvalue(lua, 2);
    lua_setfield(lua, 3, "error");
    return 0;
}

static void push_report(lua_State *lua, lua_State *coroutine, int error) {
    push_traceback(lua, coroutine, error);
    const char *frames = lua_tostring(lua, -1);
    push_message(lua, coroutine, error);
    const char *message = luaL_gsub(lua, lua_tostring(lua, -1), "\t", "    ");
    lua_pushlstring(lua, message,
                    strlen(message) < LONGEST_MESSAGE ? strlen(message) : LONGEST_MESSAGE);
    if (!*frames) return;
    bool in_tick = script_state_of(lua)->side == SCRIPT_TICK;
    lua_pushfstring(lua, "\nstack traceback%s:%s", in_tick ? ", on the physics thread" : "",
                    frames);
    lua_concat(lua, 2);
}

static bool is_exit(lua_State *lua, int index) {
    return lua_touserdata(lua, index) == &exit_mark;
}

int script_add_traceback(lua_State *lua) {
    if (!is_exit(lua, 1)) push_report(lua, lua, 1);
    return 1;
}

void script_fail_with_error(lua_State *lua) {
    is_exiting = false;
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

/* A pcall may catch the exit, and this then raises it again. */
static void keep_exiting(lua_State *lua, lua_Debug *event) {
    (void)event;
    if (is_exiting && is_scripts_frame(lua, 0, &(lua_Debug){0})) {
        lua_pushlightuserdata(lua, &exit_mark);
        lua_error(lua);
    }
    if (!is_exiting) lua_sethook(lua, NULL, 0, 0);
}

void script_leave_hook(lua_State *lua) {
    is_exiting = true;
    lua_sethook(lua, keep_exiting, LUA_MASKCOUNT, 1);
    lua_sethook(script_state_of(lua)->lua, keep_exiting, LUA_MASKCOUNT, 1);
    lua_pushlightuserdata(lua, &exit_mark);
    lua_error(lua);
    abort();
}

/* The C library's exit would leave the physics thread running, and a recording unfinished. */
static int exit_cleanly(lua_State *lua) {
    exit_status = lua_isboolean(lua, 1) ? !lua_toboolean(lua, 1) : (int)luaL_optinteger(lua, 1, 0);
    amc_stop();
    script_leave_hook(lua);
}

int script_exit_status(void) {
    return exit_status;
}

void script_open_errors(lua_State *lua) {
    script_replace(lua, "os", "exit", exit_cleanly);
    script_add_natives(lua, (const luaL_Reg[]){{"raise", raise_message},
                                               {"keep_traceback", keep_traceback},
                                               {"fail", fail_in_coroutine},
                                               {NULL, NULL}});
}
