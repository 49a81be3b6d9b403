/* Colours, which a script writes as a name, in hexadecimal, or as a list of fractions. */
#include "read.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A descriptor takes zero for its default, so transparent black is given the least bit of blue. */
#define TRANSPARENT_BLACK 0x00000100U

static const struct {
    const char *name;
    amc_color color;
} names[] = {
    {"white", AMC_WHITE},   {"black", AMC_BLACK},
    {"grey", AMC_GREY},     {"red", AMC_RED},
    {"orange", AMC_ORANGE}, {"yellow", AMC_YELLOW},
    {"green", AMC_GREEN},   {"blue", AMC_BLUE},
    {"purple", AMC_PURPLE}, {"transparent", AMC_TRANSPARENT},
};

static amc_color read_hexadecimal(script_call *call, int index, const script_place *place) {
    const char *digits = lua_tostring(call->lua, index) + 1;
    size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (count + 1 != lua_rawlen(call->lua, index) || (count != 3 && count != 6 && count != 8))
        script_refuse_type(call, index, place, "colour \"#rgb\", \"#rrggbb\" or \"#rrggbbaa\"");
    amc_color value = (amc_color)strtoul(digits, NULL, 16);
    if (count == 3) value = ((value & 0xF00) << 8 | (value & 0xF0) << 4 | (value & 0xF)) * 0x11;
    return count == 8 ? value : AMC_RGB(value);
}

static amc_color read_name(script_call *call, int index, const script_place *place) {
    const char *name;
    script_type_string.read(call, &script_type_string, index, place, &name);
    size_t count = sizeof names / sizeof *names;
    for (size_t i = 0; i < count; i++) {
        if (strcmp(names[i].name, name) == 0) return names[i].color;
    }
    lua_newtable(call->lua);
    for (size_t i = 0; i < count; i++) {
        lua_pushstring(call->lua, names[i].name);
        lua_rawseti(call->lua, -2, (lua_Integer)i + 1);
    }
    script_refuse_word(call, index, place);
}

/* A part may stray a little, as a fading alpha does. One past 2 was meant to be out of 255. */
static amc_color read_fractions(script_call *call, int index, const script_place *place) {
    if (lua_rawlen(call->lua, index) > 4) script_refuse(call, place, "has more than four parts");
    amc_color color = 0;
    for (int part = 1; part <= 4; part++) {
        int type = lua_rawgeti(call->lua, index, part);
        double fraction = part == 4 && type == LUA_TNIL ? 1 : lua_tonumber(call->lua, -1);
        if ((type != LUA_TNUMBER && (part < 4 || type != LUA_TNIL)) || !(fraction <= 2))
            script_refuse_type(call, lua_gettop(call->lua), &(script_place){place, NULL, part},
                               "number from 0 to 1");
        lua_pop(call->lua, 1);
        color = color << 8 | (amc_color)lround(255 * fmin(fmax(fraction, 0), 1));
    }
    return color;
}

static void read_color(script_call *call, const script_type *type, int index,
                       const script_place *place, void *value) {
    (void)type;
    amc_color color;
    if (lua_istable(call->lua, index))
        color = read_fractions(call, index, place);
    else if (lua_type(call->lua, index) != LUA_TSTRING)
        script_refuse_type(call, index, place,
                           "colour such as \"red\", \"#ff8000\" or {1, 0.5, 0}");
    else if (*lua_tostring(call->lua, index) == '#')
        color = read_hexadecimal(call, index, place);
    else
        color = read_name(call, index, place);
    *(amc_color *)value = color ? color : TRANSPARENT_BLACK;
}

static void push_color(lua_State *lua, const script_type *type, const void *value) {
    (void)type;
    amc_color color = *(const amc_color *)value;
    char text[sizeof "#rrggbbaa"];
    snprintf(text, sizeof text, "#%08" PRIx32, color == TRANSPARENT_BLACK ? 0 : color);
    lua_pushstring(lua, text);
}

const script_type script_type_Color = {"Color", sizeof(amc_color), read_color, push_color};
