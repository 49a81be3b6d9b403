/* A Control's physics-thread side, which runs in the tick state.
 *
 * The Control's `local` block refers to a record with these fields: `tick`, which its hooks are
 * given; `hooks`, from lua/copies.lua; and `sent`, which is the last state that was sent. */
#include "failure.h"
#include "handle.h"
#include "library.h"
#include "messages.h"
#include "plain.h"
#include "platform/system.h"
#include "read.h"
#include "run.h"

/* Work finds these at the bottom of its stack. */
enum { RECORD = 1, TICK };

/* This is the block `local`. The reference is zero until the first packet has come. */
typedef struct tick_side {
    int record;
} tick_side;

typedef struct tick_event {
    const char *hook;
    script_packet packet;
    cpArbiter *arbiter;
    /* The hook returned false. */
    bool is_rejected;
} tick_event;

static atomic_bool is_held;

void script_hold_tick_hooks(void) {
    is_held = true;
}

/* A Tick's methods act on the running hook's tick, so C needs nothing from the table. */
static void read_tick(script_call *call, const script_type *type, int index,
                      const script_place *place, void *value) {
    script_push_slot(call->lua, SCRIPT_SLOT_TICK);
    if (!lua_getmetatable(call->lua, index) || !lua_rawequal(call->lua, -1, -2))
        script_refuse_type(call, index, place, type->name);
    lua_pop(call->lua, 2);
    *(amc_tick **)value = call->state->tick;
}

const script_type script_type_Tick = {"Tick", sizeof(amc_tick *), read_tick};

static void push_record(lua_State *lua) {
    tick_side *side = amc_tick_local(script.tick.tick);
    if (!side->record) {
        script_push_from_module(lua, "copies", "new_record");
        lua_call(lua, 0, 1);
        side->record = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, side->record);
    lua_getfield(lua, RECORD, "tick");
}

/* Pushes a hook of the running Control and then its Tick, or returns false if it has none. */
static bool push_hook(lua_State *lua, const char *name) {
    lua_getfield(lua, RECORD, "hooks");
    if (lua_getfield(lua, -1, name) == LUA_TNIL) return false;
    lua_pushvalue(lua, TICK);
    return true;
}

static void publish_state(lua_State *lua) {
    lua_pushliteral(lua, "state");
    int state = lua_rawget(lua, TICK), sent = lua_getfield(lua, RECORD, "sent");
    if (state == LUA_TNIL && sent == LUA_TNIL) return;
    script_call call = {lua, &script.tick, "a tick hook"};
    script_push_encoded(&call, SCRIPT_MESSAGE_STATE, -2, "tick.state");
    if (lua_rawequal(lua, -1, -2)) return;
    script_send_message(&call, (amc_control){0});
    lua_setfield(lua, RECORD, "sent");
}

/* This follows the first hook to run in each tick. */
static void tend_state(lua_State *lua) {
    uint64_t number = amc_tick_number(script.tick.tick);
    if (script.last_tick == number) return;
    script.last_tick = number;
    script_accept_timer();
    if (script.tick.has_walks) script_forget_walks(lua, NULL);
    if (script_should_sweep(&script.tick)) script_sweep_handles(lua, NULL);
    script_push_from_module(lua, "copies", "check");
    lua_call(lua, 0, 0);
}

static void call_hook(lua_State *lua, void *data) {
    tick_event *event = data;
    push_record(lua);
    if (is_held || !push_hook(lua, event->hook)) return;
    if (event->arbiter) {
        CP_ARBITER_GET_SHAPES(event->arbiter, own, other);
        script_touch touch = {amc_tick_shape_owner(script.tick.tick, other),
                              amc_from_cpv(cpArbiterGetNormal(event->arbiter))};
        script_push_record(lua, &script_type_Touch, &touch);
    } else {
        lua_pushnumber(lua, amc_tick_dt(script.tick.tick));
    }
    lua_call(lua, 2, 1);
    event->is_rejected = lua_isboolean(lua, -1) && !lua_toboolean(lua, -1);
    publish_state(lua);
    tend_state(lua);
}

static void set_field(lua_State *lua, const char *field, const char *message) {
    lua_pushstring(lua, field);
    script_push_decoded(lua, message);
    lua_rawset(lua, TICK);
}

static void take_packet(lua_State *lua, void *data) {
    const tick_event *event = data;
    push_record(lua);
    const char *message = script_take_packet(lua, event->packet);
    if (!message) return;
    switch (*message) {
    case SCRIPT_MESSAGE_HOOKS:
        is_held = false;
        script_push_from_module(lua, "copies", "unpack");
        script_push_decoded(lua, message);
        lua_call(lua, 1, 1);
        lua_setfield(lua, RECORD, "hooks");
        return;
    case SCRIPT_MESSAGE_INPUT:
        set_field(lua, "input", message);
        return;
    case SCRIPT_MESSAGE_DATA:
        set_field(lua, "data", message);
        return;
    case SCRIPT_MESSAGE_STATE:
        set_field(lua, "state", message);
        lua_setfield(lua, RECORD, "sent");
        return;
    case SCRIPT_MESSAGE_ATTACH:
        if (!push_hook(lua, "attach")) return;
        lua_call(lua, 1, 0);
        break;
    default:
        if (!push_hook(lua, "receive")) return;
        script_push_decoded(lua, message);
        lua_call(lua, 2, 0);
    }
    publish_state(lua);
    tend_state(lua);
}

static void call_detach(lua_State *lua, void *unused) {
    (void)unused;
    push_record(lua);
    if (push_hook(lua, "detach")) lua_call(lua, 1, 0);
    tick_side *side = amc_tick_local(script.tick.tick);
    luaL_unref(lua, LUA_REGISTRYINDEX, side->record);
    side->record = 0;
}

/* A hook can end a contact, whose `separate` then runs inside it with another tick. */
static void run(amc_tick *tick, script_work *work, tick_event *event) {
    amc_tick *outer = script.tick.tick;
    script.tick.tick = tick;
    if (script.tick.lua || script_open(&script.tick, SCRIPT_TICK))
        script_run(&script.tick, work, event);
    script.tick.tick = outer;
}

static void receive(amc_tick *tick, const void *bytes, size_t size) {
    run(tick, take_packet, &(tick_event){.packet = {bytes, size}});
}

static void detach(amc_tick *tick) {
    run(tick, call_detach, NULL);
}

static void refresh(amc_tick *tick) {
    if (!script_has_failed()) run(tick, call_hook, &(tick_event){"refresh"});
}

static bool pre_solve(amc_tick *tick, cpArbiter *arbiter) {
    tick_event event = {"pre_solve", .arbiter = arbiter};
    run(tick, call_hook, &event);
    return !event.is_rejected;
}

static void post_solve(amc_tick *tick, cpArbiter *arbiter) {
    run(tick, call_hook, &(tick_event){"post_solve", .arbiter = arbiter});
}

static void separate(amc_tick *tick, cpArbiter *arbiter) {
    run(tick, call_hook, &(tick_event){"separate", .arbiter = arbiter});
}

bool script_describe_tick_side(script_call *call, amc_control_desc *desc) {
    if (script_was_given(call, "refresh")) desc->refresh = refresh;
    if (script_was_given(call, "pre_solve")) desc->pre_solve = pre_solve;
    if (script_was_given(call, "post_solve")) desc->post_solve = post_solve;
    if (script_was_given(call, "separate")) desc->separate = separate;
    bool has_hook = desc->refresh || desc->pre_solve || desc->post_solve || desc->separate ||
                    script_was_given(call, "attach") || script_was_given(call, "detach") ||
                    script_was_given(call, "receive");
    if (!has_hook) {
        if (script_was_given(call, "input") || script_was_given(call, "state") ||
            script_was_given(call, "tick_data"))
            script_raise(call->lua,
                         "%s: `input`, `state` and `tick_data` need a tick hook, such as "
                         "`refresh`; the main thread's own values go in `data`",
                         call->path);
        return false;
    }
    desc->receive = receive;
    desc->detach = detach;
    desc->local = (amc_data)AMC_ZEROED(tick_side);
    return true;
}

/* Pushes what the running Control's record knows of its main-thread side. */
static void push_main_side(script_call *call, const char *field) {
    const tick_side *side = amc_tick_local(call->state->tick);
    lua_rawgeti(call->lua, LUA_REGISTRYINDEX, side->record);
    lua_getfield(call->lua, -1, "hooks");
    lua_getfield(call->lua, -1, field);
}

void script_tick_send(script_call *call, amc_tick *self, int value) {
    (void)self;
    push_main_side(call, "has_message");
    if (!lua_toboolean(call->lua, -1))
        script_raise(call->lua, "%s: this Control has no `message` hook", call->path);
    script_push_encoded(call, SCRIPT_MESSAGE_VALUE, value, "value");
    script_send_message(call, (amc_control){0});
}

/* A spawned Controlee's C data is the handle of the Control that spawned it, and then its encoded
 * `data`. This runs on the main thread. */
static void hand_over(lua_State *lua, void *data) {
    const amc_controlee *spawned = data;
    const amc_control *spawner = amc_controlee_data(*spawned);
    script_push_handle(lua, &script_type_Controlee, spawned->id);
    script_push_decoded(lua, (const char *)(spawner + 1));
    lua_setiuservalue(lua, 1, SCRIPT_HANDLE_DATA);
    if (!script_push_hook(lua, &script_type_Control, spawner->id, "adopt")) return;
    lua_pushvalue(lua, 1);
    lua_call(lua, 2, 0);
}

static void adopt(amc_controlee spawned) {
    script_run(&script.main, hand_over, &spawned);
}

void script_tick_spawn(script_call *call, amc_tick *self, amc_spawn_desc *desc) {
    lua_State *lua = call->lua;
    push_main_side(call, "control");
    amc_control spawner = {script_to_handle(lua, -1)->id};
    lua_getfield(lua, call->given, "data");
    lua_pushlstring(lua, (const char *)&spawner, sizeof spawner);
    script_push_encoded(call, 0, -2, "data");
    lua_concat(lua, 2);
    desc->data.bytes = lua_tolstring(lua, -1, &desc->data.size);
    desc->adopt = adopt;
    amc_tick_spawn(self, desc);
}

static cpBody *find_body(script_call *call, amc_body body) {
    cpBody *found = amc_tick_find_body(call->state->tick, body);
    if (!found)
        script_raise(call->lua, "%s: the body is not in the space on this tick", call->path);
    return found;
}

void script_tick_remove(script_call *call, amc_tick *self, amc_body body) {
    amc_tick_remove(self, find_body(call, body));
}

void script_tick_teleport(script_call *call, amc_body self, amc_vec2 position, double angle) {
    cpBody *body = find_body(call, self);
    if (script_was_omitted(call, 2)) angle = cpBodyGetAngle(body);
    amc_tick_teleport(call->state->tick, body, amc_to_cpv(position), angle);
}
