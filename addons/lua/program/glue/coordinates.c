/* Getters that return two numbers. A Vec2 is a new table, which costs more than the rest of a call.
 */
#include "call.h"

static void push_coordinates(const script_call *call, amc_vec2 vector) {
    lua_pushnumber(call->lua, vector.x);
    lua_pushnumber(call->lua, vector.y);
}

void script_controlee_position_xy(script_call *call, amc_controlee self) {
    push_coordinates(call, amc_controlee_position(self));
}

void script_body_position_xy(script_call *call, amc_body self) {
    amc_tick *tick = call->state->tick;
    push_coordinates(call, tick ? amc_tick_position(tick, self) : amc_body_position(self));
}

void script_body_velocity_xy(script_call *call, amc_body self) {
    amc_tick *tick = call->state->tick;
    push_coordinates(call, tick ? amc_tick_velocity(tick, self) : amc_body_velocity(self));
}
