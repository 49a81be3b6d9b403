/* Vectors, boxes and cells, each of which a script may write in several ways. */
#include "library.h"
#include "read.h"

#include <limits.h>

/* Reads a table that has a number under each of the names, or else is a list of just so many. */
static bool read_numbers(lua_State *lua, int index, const char *const *names, int count,
                         double *numbers) {
    if (!lua_istable(lua, index)) return false;
    lua_Unsigned length = lua_rawlen(lua, index);
    if (length && length != (lua_Unsigned)count) return false;
    for (int i = 0; i < count; i++) {
        if (length) {
            lua_rawgeti(lua, index, i + 1);
        } else {
            lua_pushstring(lua, names[i]);
            lua_rawget(lua, index);
        }
        bool is_number = lua_type(lua, -1) == LUA_TNUMBER;
        numbers[i] = lua_tonumber(lua, -1);
        lua_pop(lua, 1);
        if (!is_number) return false;
    }
    return true;
}

_Noreturn static void refuse_form(script_call *call, int index, const script_place *place,
                                  const char *form) {
    if (lua_istable(call->lua, index))
        script_refuse(call, place, "must be a %s, with a number for each", form);
    script_refuse_type(call, index, place, form);
}

static void gather_vec2(script_call *call, const double *numbers, void *value) {
    (void)call;
    *(amc_vec2 *)value = amc_v2(numbers[0], numbers[1]);
}

static void read_vec2(script_call *call, const script_type *type, int index,
                      const script_place *place, void *value) {
    double numbers[2];
    if (!read_numbers(call->lua, index, (const char *const[]){"x", "y"}, 2, numbers))
        refuse_form(call, index, place, "vector {x, y}");
    type->gather(call, numbers, value);
}

static void push_vec2(lua_State *lua, const script_type *type, const void *value) {
    (void)type;
    const amc_vec2 *vector = value;
    lua_createtable(lua, 0, 2);
    script_push_slot(lua, SCRIPT_SLOT_X);
    lua_pushnumber(lua, vector->x);
    lua_rawset(lua, -3);
    script_push_slot(lua, SCRIPT_SLOT_Y);
    lua_pushnumber(lua, vector->y);
    lua_rawset(lua, -3);
    script_push_slot(lua, SCRIPT_SLOT_VEC2);
    lua_setmetatable(lua, -2);
}

const script_type script_type_Vec2 = {"Vec2",    sizeof(amc_vec2), read_vec2,
                                      push_vec2, .spread = 2,      .gather = gather_vec2};

double script_vec2_angle(script_call *call, amc_vec2 self) {
    (void)call;
    return amc_atan2(self.y, self.x);
}

static void gather_bounds(script_call *call, const double *numbers, void *value) {
    (void)call;
    *(amc_bounds *)value = amc_rect(numbers[0], numbers[1], numbers[2], numbers[3]);
}

static bool read_corner(script_call *call, int index, script_place corner, amc_vec2 *point) {
    lua_pushstring(call->lua, corner.name);
    bool is_there = lua_rawget(call->lua, index) != LUA_TNIL;
    if (is_there) read_vec2(call, &script_type_Vec2, lua_gettop(call->lua), &corner, point);
    lua_pop(call->lua, 1);
    return is_there;
}

static void read_bounds(script_call *call, const script_type *type, int index,
                        const script_place *place, void *value) {
    static const char *const names[] = {"x", "y", "width", "height"};
    amc_bounds *box = value;
    double numbers[4];
    if (read_numbers(call->lua, index, names, 4, numbers))
        type->gather(call, numbers, value);
    else if (!lua_istable(call->lua, index) ||
             !read_corner(call, index, (script_place){place, "min"}, &box->min) ||
             !read_corner(call, index, (script_place){place, "max"}, &box->max))
        refuse_form(call, index, place, "box {x, y, width, height}");
}

static void push_bounds(lua_State *lua, const script_type *type, const void *value) {
    const amc_bounds *box = value;
    lua_createtable(lua, 0, 2);
    push_vec2(lua, type, &box->min);
    lua_setfield(lua, -2, "min");
    push_vec2(lua, type, &box->max);
    lua_setfield(lua, -2, "max");
}

const script_type script_type_Bounds = {"Bounds",    sizeof(amc_bounds), read_bounds,
                                        push_bounds, .spread = 4,        .gather = gather_bounds};

static void gather_cell(script_call *call, const double *numbers, void *value) {
    for (int i = 0; i < 2; i++) {
        if (numbers[i] != floor(numbers[i]) || fabs(numbers[i]) > INT_MAX)
            script_raise(call->lua, "%s: a cell's %s must be a whole number, and not %g",
                         call->path, i ? "row" : "column", numbers[i]);
    }
    *(amc_cell *)value = (amc_cell){(int)numbers[0], (int)numbers[1]};
}

static void read_cell(script_call *call, const script_type *type, int index,
                      const script_place *place, void *value) {
    double numbers[2];
    if (!read_numbers(call->lua, index, (const char *const[]){"column", "row"}, 2, numbers))
        refuse_form(call, index, place, "cell {column, row}");
    type->gather(call, numbers, value);
}

static void push_cell(lua_State *lua, const script_type *type, const void *value) {
    (void)type;
    const amc_cell *cell = value;
    lua_createtable(lua, 0, 2);
    lua_pushinteger(lua, cell->column);
    lua_setfield(lua, -2, "column");
    lua_pushinteger(lua, cell->row);
    lua_setfield(lua, -2, "row");
}

const script_type script_type_Cell = {"Cell",    sizeof(amc_cell), read_cell,
                                      push_cell, .spread = 2,      .gather = gather_cell};
