/* What amc-lua changes in Lua's own library, so that scripts repeat, rewind and fail clearly. */
#ifndef SCRIPT_LIBRARY_H
#define SCRIPT_LIBRARY_H

#include "state.h"

/* The names of the program's own Lua modules begin so, and errors leave their lines out. */
#define SCRIPT_OWN_SOURCE "[amc]"

void script_open_order(lua_State *lua);
void script_open_text(lua_State *lua);
void script_open_files(lua_State *lua);
void script_open_maths(lua_State *lua);
void script_open_system(lua_State *lua);
void script_open_errors(lua_State *lua);
void script_open_coroutines(lua_State *lua);

/* Replaces a function of a library, such as "string", or of "_G". The new one has the old one as
 * its upvalue, and script_call_replaced runs that on the stack as it is. */
void script_replace(lua_State *lua, const char *library, const char *name, lua_CFunction function);
int script_call_replaced(lua_State *lua);

/* Returns the number of a handle or of any object that has one, and else null. */
const uint64_t *script_number_of(lua_State *lua, int index);

/* Pushes a list of a table's keys, in the order of `pairs`, and returns how many there are. */
lua_Integer script_push_sorted_keys(lua_State *lua, int table);

/* Makes `next` see every key that tables have gained. Call it as each frame or tick ends. */
void script_forget_walks(lua_State *lua, void *unused);

/* Pushes and returns what `tostring` gives. */
const char *script_push_text(lua_State *lua, int index);

/* Describes the innermost line of the script that a coroutine is in, or returns false. */
bool script_find_frame(lua_State *coroutine, lua_Debug *frame);

/* Raises an error at the innermost line of the script itself. */
_Noreturn void script_raise(lua_State *lua, const char *format, ...) AMC_PRINTF(2, 3);

/* Ends the running hook, or the coroutine that amc resumed, with no error. */
_Noreturn void script_leave_hook(lua_State *lua);

/* This is the message handler of every hook. */
int script_add_traceback(lua_State *lua);

/* Makes the error on top of the stack the script's failure. */
void script_fail_with_error(lua_State *lua);

/* Returns the status that the script gave to os.exit, or else 0. */
int script_exit_status(void);

#endif
