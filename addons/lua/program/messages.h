/* All that crosses between a Control's two sides is a message: a tag, and an encoded plain value.
 * One that is too long for amc's queues goes as several packets. */
#ifndef SCRIPT_MESSAGES_H
#define SCRIPT_MESSAGES_H

#include "call.h"

enum {
    /* This brings copies of the tick hooks; see lua/sharing.lua. */
    SCRIPT_MESSAGE_HOOKS = 'H',
    /* These give a field of the Tick its value. The state also goes the other way. */
    SCRIPT_MESSAGE_INPUT = 'I',
    SCRIPT_MESSAGE_STATE = 'S',
    SCRIPT_MESSAGE_DATA = 'D',
    /* This follows the first values of those fields. */
    SCRIPT_MESSAGE_ATTACH = 'A',
    /* This is for the hook `receive` or `message`. */
    SCRIPT_MESSAGE_VALUE = 'V'
};

typedef struct script_packet {
    const char *bytes;
    size_t size;
} script_packet;

/* Sends the string on top of the stack to the other side of a Control. A tick hook sends for its
 * own, whatever `control` is. */
void script_send_message(script_call *call, amc_control control);

/* Takes in a packet. If that ends a message, it pushes and returns the message, and else null. */
const char *script_take_packet(lua_State *lua, script_packet packet);

/* Gives a descriptor the C hooks that run the Lua tick hooks which the call was given. Returns
 * false if the Control has no tick side. */
bool script_describe_tick_side(script_call *call, amc_control_desc *desc);

/* Keeps the hooks of steps from running until new copies come, since the old ones would fail again.
 */
void script_hold_tick_hooks(void);

/* Adds the function `native.share`, through which lua/sharing.lua sends. */
void script_open_sharing(lua_State *lua);

#endif
