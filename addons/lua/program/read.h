/* Reading Lua values into C ones, and pushing them back, by the tables of types.h. Tables are read
 * raw, so no code of the script runs meanwhile, except for a `__tostring`. */
#ifndef SCRIPT_READ_H
#define SCRIPT_READ_H

#include "call.h"

script_reader script_read_enum, script_read_record;
script_pusher script_push_enum, script_push_record;

/* Reads the value at an index into a field of `record`. */
void script_read_field(script_call *call, const script_field *field, int index,
                       const script_place *place, void *record);

/* Fills in a parameter that was left out. `nil` is the index of a nil. */
void script_read_omitted(script_call *call, const script_field *field, int nil, void *record);

void script_push_field(lua_State *lua, const script_field *field, const void *record);

/* Raises "function: place reason". */
_Noreturn void script_refuse(script_call *call, const script_place *place, const char *format, ...)
    AMC_PRINTF(3, 4);

/* Raises "function: place must be a wanted, and not what it is". */
_Noreturn void script_refuse_type(script_call *call, int index, const script_place *place,
                                  const char *wanted);

/* Raises an error about the word at `index`, which suggests the nearest word of the list on top. */
_Noreturn void script_refuse_word(script_call *call, int index, const script_place *place);

/* Returns a few words for a value, such as "a Body" or "the number 3", which it may push. */
const char *script_describe(lua_State *lua, int index);

/* Returns a path by which to open a file that the script names, which it may push. */
const char *script_resolve_path(lua_State *lua, const char *path);

#endif
