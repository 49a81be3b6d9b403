/* When the monkey acts, and what must hold of every call: it works and logs no error, or fails and
 * logs one that names it; it fails where it does not belong; and its result is finite. */
#include "monkey.h"

#include <stdio.h>

static topic *const ALL_TOPICS[] = {
    call_app,         call_clock,       call_input,    call_profile, call_machines,  call_managers,
    call_controlees,  call_controls,    call_newcomer, call_bodies,  call_joints,    call_space,
    call_queries,     call_tick,        call_chipmunk, call_sprites, call_assets,    call_camera,
    call_draw,        call_tweens,      call_addon,    call_audio,   call_shapes,    call_movers,
    call_tick_bodies, call_tile_layers, call_grids,    call_levels,  call_snapshots, call_memory};
static topic *const WORLD_TOPICS[] = {call_newcomer, call_bodies,   call_joints,
                                      call_joints,   call_controls, call_tweens,
                                      call_shapes,   call_movers,   call_grids};
static topic *const TICK_TOPICS[] = {call_tick, call_chipmunk, call_tick_bodies};

static monkey *monkeys;
/* amc calls the log hook on one thread at a time. */
static char last_complaint[1024];
/* This is the monkey that is taking a turn on this thread, or null. */
static _Thread_local monkey *active;

void monkeys_release(monkey *pair) {
    monkeys = pair;
}

monkey *monkey_here(void) {
    return active ? active : monkeys;
}

monkey *monkey_of_ticks(void) {
    return &monkeys[1];
}

void monkey_refill(monkey *m, int turns) {
    for (int i = 0; i < PLACE_COUNT; i++) m->turns[i] = turns;
}

static void act(monkey *m, place where) {
    observe(m, "the kind of hook", where);
    if (m == monkeys) traveller_visit_hook(m, where);
    if (m->turns[where] <= 0 || m->depth == DEEPEST_CALLS || odds_of(m, 500)) return;
    m->turns[where]--;
    monkey *outer = active;
    place outer_place = m->where;
    active = m;
    m->where = where;
    if (!odds_of(m, m->focus)) {
        ONE_OF(&m->rng, ALL_TOPICS)(m);
    } else if (m->drawing) {
        call_draw(m);
    } else {
        (m->tick ? ONE_OF(&m->rng, TICK_TOPICS) : ONE_OF(&m->rng, WORLD_TOPICS))(m);
    }
    m->where = outer_place;
    active = outer;
}

void take_turn(place where) {
    if (monkeys) act(monkey_here(), where);
}

void take_tick_turn(place where, amc_tick *tick) {
    monkey *m = monkey_of_ticks();
    amc_tick *outer = m->tick;
    m->tick = tick;
    act(m, where);
    m->tick = outer;
}

void take_draw_turn(place where) {
    monkey *m = monkey_here();
    bool outer = m->drawing;
    m->drawing = true;
    act(m, where);
    m->drawing = outer;
}

const char *monkey_last_complaint(void) {
    return last_complaint;
}

/* A level's call leaves two refusals to a call that it makes, which then names itself: a full
 * command queue, and a layer that has been cleaned up. */
static bool names_inner_call(const char *line) {
    return strstr(line, "max_commands") || strstr(line, "amc_controlee_data: the handle is stale");
}

void monkey_hear(amc_log_level level, const char *line, void *user) {
    (void)user;
    monkey *m = active;
    CHECK(!strchr(line, '\n'), "a line of the log has a line break");
    if (level != AMC_LOG_ERROR) return;
    if (strncmp(line, "amc: ", 5) == 0) snprintf(last_complaint, sizeof last_complaint, "%s", line);
    if (!m || !m->depth) return;
    call *current = &m->calls[m->depth - 1];
    const char *name = strstr(current->text, "amc_");
    if (strncmp(name, "amc_run(", 8) == 0) name = "amc_open(";
    size_t length = strcspn(name, "(");
    bool is_inner = strncmp(name, "amc_level_", 10) == 0 && names_inner_call(line);
    CHECK(is_inner || (strncmp(line, name, length) == 0 && line[length] == ':'), "%s logged \"%s\"",
          current->text, line);
    current->errors++;
    if (current->needs == UNRECORDED || m->hearing || m->is_outside) return;
    m->hearing = true;
    act(m, LOG_HOOK);
    m->hearing = false;
}

bool begin_call(monkey *m, int odds, need needs, const char *text) {
    if (!odds_of(m, odds)) return false;
    m->calls[m->depth++] = (call){text, needs};
    return true;
}

bool is_allowed(const monkey *m, need needs) {
    switch (needs) {
    case READ:
        return !m->tick;
    case CHANGE:
        return !m->tick && !m->drawing && !m->hearing;
    case DRAW:
        return m->drawing;
    case TICK:
        return m->tick;
    default:
        return needs != NOWHERE;
    }
}

static call end_call(monkey *m, double result) {
    call made = m->calls[--m->depth];
    count_operations(1);
    CHECK(made.errors <= 1, "%s logged %d errors", made.text, made.errors);
    CHECK(made.errors || is_allowed(m, made.needs), "%s was not refused in place %d", made.text,
          m->where);
    if (made.needs != UNRECORDED) observe(m, made.text, result);
    return made;
}

void end_try(monkey *m, bool worked) {
    call made = end_call(m, worked);
    CHECK(worked != made.errors, "%s %s", made.text,
          worked ? "logged an error, and yet worked" : "failed without an error");
}

void end_add(monkey *m, handle_kind kind, uint64_t id) {
    CHECK(!id || !m->closing, "%s worked during shutdown", m->calls[m->depth - 1].text);
    end_try(m, id);
    if (!id) return;
    remember(m, kind, id);
    traveller_note_handle(m, kind, id);
}

void end_look(monkey *m, double result) {
    call made = end_call(m, result);
    CHECK(isfinite(result), "%s gave %g", made.text, result);
}
