/* Lua's `math` and `^` on amc's own functions and random streams, which have the same bits on every
 * platform. The rest of `math` is exact in any C library. */
#include "call.h"
#include "library.h"

#include <limits.h>

/* Lua's virtual machine calls the C library for `^`, and the linker gives it this in that place. */
double pow(double base, double exponent) { /* NOLINT(readability-inconsistent-declaration-*) */
    return amc_pow(base, exponent);
}

static int give(lua_State *lua, double value) {
    lua_pushnumber(lua, value);
    return 1;
}

static int sine(lua_State *lua) {
    return give(lua, amc_sin(luaL_checknumber(lua, 1)));
}

static int cosine(lua_State *lua) {
    return give(lua, amc_cos(luaL_checknumber(lua, 1)));
}

static int tangent(lua_State *lua) {
    double opposite, adjacent;
    amc_sin_cos(luaL_checknumber(lua, 1), &opposite, &adjacent);
    return give(lua, opposite / adjacent);
}

static int arcsine(lua_State *lua) {
    double x = luaL_checknumber(lua, 1);
    return give(lua, amc_atan2(x, sqrt((1 - x) * (1 + x))));
}

static int arccosine(lua_State *lua) {
    double x = luaL_checknumber(lua, 1);
    return give(lua, amc_atan2(sqrt((1 - x) * (1 + x)), x));
}

static int arctangent(lua_State *lua) {
    return give(lua, amc_atan2(luaL_checknumber(lua, 1), luaL_optnumber(lua, 2, 1)));
}

static int exponential(lua_State *lua) {
    return give(lua, amc_exp(luaL_checknumber(lua, 1)));
}

/* A power of the base gives a whole number, so that math.log(1000, 10) is 3. */
static double log_in_base(double x, double base) {
    double ratio = amc_ln(x) / amc_ln(base), whole = floor(ratio + 0.5);
    return isfinite(ratio) && amc_pow(base, whole) == x ? whole : ratio;
}

static int logarithm(lua_State *lua) {
    double x = luaL_checknumber(lua, 1);
    if (lua_isnoneornil(lua, 2)) return give(lua, amc_ln(x));
    return give(lua, log_in_base(x, luaL_checknumber(lua, 2)));
}

static int power(lua_State *lua) {
    return give(lua, amc_pow(luaL_checknumber(lua, 1), luaL_checknumber(lua, 2)));
}

static int common_logarithm(lua_State *lua) {
    return give(lua, log_in_base(luaL_checknumber(lua, 1), 10));
}

static double cosh_of(double x) {
    return amc_exp(x) / 2 + amc_exp(-x) / 2;
}

/* Near zero the two exponentials would cancel, so there this sums the series. */
static double sinh_of(double x) {
    if (!(fabs(x) < 1)) return amc_exp(x) / 2 - amc_exp(-x) / 2;
    double series = 1;
    for (int order = 19; order > 1; order -= 2) series = 1 + series * x * x / (order * (order - 1));
    return x * series;
}

static int hyperbolic_cosine(lua_State *lua) {
    return give(lua, cosh_of(luaL_checknumber(lua, 1)));
}

static int hyperbolic_sine(lua_State *lua) {
    return give(lua, sinh_of(luaL_checknumber(lua, 1)));
}

static int hyperbolic_tangent(lua_State *lua) {
    double x = luaL_checknumber(lua, 1);
    return give(lua, fabs(x) > 20 ? copysign(1, x) : sinh_of(x) / cosh_of(x));
}

/* Returns the stream for work that is aside, or null for the game's own. */
static amc_rng *aside_stream(lua_State *lua) {
    script_state *state = script_state_of(lua);
    if (state->is_rehearsing) {
        script_push_from_module(lua, "rehearsal", "next_seed");
        lua_call(lua, 0, 1);
        state->aside_random.state = (uint64_t)lua_tointeger(lua, -1);
        lua_pop(lua, 1);
    }
    return state->is_aside ? &state->aside_random : NULL;
}

static uint64_t random_bits(lua_State *lua) {
    amc_rng *aside = aside_stream(lua);
    if (aside) return amc_rng_bits(aside);
    uint64_t high = (uint32_t)amc_random_int(INT_MIN, INT_MAX);
    return high << 32 | (uint32_t)amc_random_int(INT_MIN, INT_MAX);
}

static int random_number(lua_State *lua) {
    int count = lua_gettop(lua);
    if (count > 2) return luaL_error(lua, "wrong number of arguments");
    if (count == 0) return give(lua, (double)(random_bits(lua) >> 11) * 0x1p-53);
    lua_Integer low = count == 2 ? luaL_checkinteger(lua, 1) : 1;
    lua_Integer high = luaL_checkinteger(lua, count);
    if (count == 1 && high == 0) low = LUA_MININTEGER, high = LUA_MAXINTEGER;
    luaL_argcheck(lua, low <= high, count, "interval is empty");

    uint64_t span = (uint64_t)high - (uint64_t)low, mask = span, offset;
    for (int shift = 1; shift < 64; shift *= 2) mask |= mask >> shift;
    do offset = random_bits(lua) & mask;
    while (offset > span);
    uint64_t chosen = (uint64_t)low + offset;
    lua_pushinteger(lua, (lua_Integer)chosen);
    return 1;
}

double script_random(script_call *call, double low, double high) {
    amc_rng *aside = aside_stream(call->lua);
    return aside ? amc_rng_range(aside, low, high) : amc_random(low, high);
}

/* Without a seed Lua would take one from the clock. Here the stream just goes on. */
static int seed_random(lua_State *lua) {
    if (lua_isnone(lua, 1)) return 0;
    union {
        double number;
        uint64_t bits;
    } seed = {luaL_checknumber(lua, 1)};
    int is_whole;
    lua_Integer whole = lua_tointegerx(lua, 1, &is_whole);
    if (is_whole) seed.bits = (uint64_t)whole;
    seed.bits ^= (uint64_t)luaL_optinteger(lua, 2, 0) * 0x9E3779B97F4A7C15U;
    script_state *state = script_state_of(lua);
    if (state->is_aside)
        state->aside_random.state = seed.bits;
    else
        amc_random_seed(seed.bits);
    return 0;
}

void script_open_maths(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"sin", sine},
        {"cos", cosine},
        {"tan", tangent},
        {"asin", arcsine},
        {"acos", arccosine},
        {"atan", arctangent},
        {"exp", exponential},
        {"log", logarithm},
        {"random", random_number},
        {"randomseed", seed_random},
        /* Lua 5.4 has dropped these, but some of its builds keep them, Debian's among them. */
        {"atan2", arctangent},
        {"pow", power},
        {"log10", common_logarithm},
        {"cosh", hyperbolic_cosine},
        {"sinh", hyperbolic_sine},
        {"tanh", hyperbolic_tangent},
        {NULL, NULL},
    };
    lua_getglobal(lua, "math");
    luaL_setfuncs(lua, functions, 0);
    lua_pop(lua, 1);
}
