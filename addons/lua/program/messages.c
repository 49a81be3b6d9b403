#include "messages.h"

#include "log.h"

#include <string.h>

/* A packet begins with a byte of these flags. */
enum { IS_FIRST = 1, IS_LAST = 2 };

enum { PACKET_SIZE = 4096 };

void script_send_message(script_call *call, amc_control control) {
    size_t size;
    const char *bytes = lua_tolstring(call->lua, -1, &size);
    for (size_t sent = 0; sent < size;) {
        char packet[PACKET_SIZE];
        size_t part = size - sent < sizeof packet ? size - sent : sizeof packet - 1;
        packet[0] = (char)((sent ? 0 : IS_FIRST) | (sent + part == size ? IS_LAST : 0));
        memcpy(packet + 1, bytes + sent, part);
        sent += part;
        script_begin_capture();
        if (call->state->side == SCRIPT_TICK ? !amc_tick_send(call->state->tick, packet, part + 1)
                                             : !amc_control_send(control, packet, part + 1))
            script_raise_refusal(call);
        script_suspend_capture();
    }
}

/* The packets of one message are never apart, so one list serves every Control. */
const char *script_take_packet(lua_State *lua, script_packet packet) {
    char flags = packet.bytes[0];
    const char *part = lua_pushlstring(lua, packet.bytes + 1, packet.size - 1);
    if (flags == (IS_FIRST | IS_LAST)) return part;
    if (flags & IS_FIRST) {
        lua_newtable(lua);
        script_set_slot(lua, SCRIPT_SLOT_PACKETS);
    }
    script_push_slot(lua, SCRIPT_SLOT_PACKETS);
    int parts = lua_gettop(lua);
    lua_Integer count = (lua_Integer)lua_rawlen(lua, parts) + 1;
    lua_pushvalue(lua, -2);
    lua_rawseti(lua, parts, count);
    if (!(flags & IS_LAST)) return NULL;

    luaL_Buffer message;
    luaL_buffinit(lua, &message);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(lua, parts, i);
        luaL_addvalue(&message);
    }
    luaL_pushresult(&message);
    lua_newtable(lua);
    script_set_slot(lua, SCRIPT_SLOT_PACKETS);
    return lua_tostring(lua, -1);
}
