/* Plain values, which are copied as bytes between the two states. They are nil, booleans, numbers,
 * strings, handles, vectors, and tables of those. Equal values give equal bytes. */
#ifndef SCRIPT_PLAIN_H
#define SCRIPT_PLAIN_H

#include "call.h"

/* Pushes a string of the byte `tag` and then the value's bytes. An error calls the value `name`. */
void script_push_encoded(script_call *call, char tag, int index, const char *name);

/* Pushes a copy of the value that such a string holds. */
void script_push_decoded(lua_State *lua, const char *encoded);

/* Frees the buffers that encoding keeps. */
void script_free_encoders(void);

#endif
