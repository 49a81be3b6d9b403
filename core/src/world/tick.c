/* This file has what hooks can do with a tick. All but `deliver_message` runs on the physics
 * thread. */
#include "world/timing.h"

#include <amc/internal/bytes.h>
#include <amc/internal/error.h>
#include <amc/mailbox.h>
#include <amc/tick.h>

typedef struct message {
    const amc_node *control;
    alignas(max_align_t) unsigned char bytes[];
} message;

bool amc_tick_check(const char *function, const amc_tick *tick) {
    return (tick && tick == amc_current_tick() && tick->running) ||
           amc_refuse(function,
                      "a tick can be used only inside the physics-thread hook that was given it");
}

amc_heap *amc_tick_heap(const amc_tick *tick) {
    return tick->context->heap;
}

amc_simulation *amc_tick_simulation(const amc_tick *tick) {
    return tick->handoff->simulation;
}

uint64_t amc_tick_in_episode(const amc_tick *tick) {
    return tick->progress.tick - tick->ticks_before;
}

double amc_tick_timestep(const amc_tick *tick) {
    return tick->dt;
}

const amc_control_tick_side *amc_tick_running(const amc_tick *tick) {
    return tick->running;
}

amc_timeline *amc_tick_timeline(const amc_tick *tick) {
    return tick->context->tick_side.timeline;
}

void amc_tick_enter_hook(amc_tick *tick, const amc_control_tick_side *control, amc_hook hook) {
    AMC_ASSERT(tick == amc_current_tick() && !tick->running);
    tick->running = control;
    amc_time_tick_hook(amc_tick_timeline(tick), control, hook);
}

void amc_tick_leave_hook(amc_tick *tick) {
    tick->running = NULL;
    amc_timeline_leave_hook(amc_tick_timeline(tick));
}

void amc_tick_restart_random(amc_tick *tick) {
    /* The main thread's stream starts at the seed itself. */
    amc_rng seeds = {~tick->context->settings.seed};
    tick->random.state = amc_rng_bits(&seeds);
}

void *amc_event_push(amc_tick *tick, amc_queue_call *call, size_t size) {
    void *payload = amc_queue_push(&tick->handoff->events, tick->progress.cycle, call, size);
    if (!payload) amc_fail("amc: out of memory for the tick's events");
    return payload;
}

/* Events are counted within the cycle, and not against what the main thread has drained, so that a
 * replay refuses the same ones. */
void *amc_event_push_capped(const char *function, amc_tick *tick, amc_queue_call *call,
                            size_t size) {
    size_t cap = tick->context->settings.max_events;
    if (tick->handoff->events.pushed - tick->events_before < cap)
        return amc_event_push(tick, call, size);
    amc_log_refusal(function, "this tick has filled the event queue; max_events is %zu", cap);
    return NULL;
}

uint64_t amc_tick_number(const amc_tick *tick) {
    return amc_tick_check(__func__, tick) ? amc_tick_in_episode(tick) : 0;
}

double amc_tick_dt(const amc_tick *tick) {
    return amc_tick_check(__func__, tick) ? tick->dt : 0;
}

static void *given_block(const char *function, const char *name, void *block) {
    if (!block) amc_log_refusal(function, "the descriptor gave no `%s` block", name);
    return block;
}

const void *amc_tick_input(const amc_tick *tick) {
    return amc_tick_check(__func__, tick) ? given_block(__func__, "input", tick->running->input)
                                          : NULL;
}

void *amc_tick_state(amc_tick *tick) {
    return amc_tick_check(__func__, tick) ? given_block(__func__, "state", tick->running->state)
                                          : NULL;
}

void *amc_tick_local(amc_tick *tick) {
    return amc_tick_check(__func__, tick) ? given_block(__func__, "local", tick->running->local)
                                          : NULL;
}

amc_controlee amc_tick_controlee(const amc_tick *tick) {
    return amc_tick_check(__func__, tick) ? tick->running->controlee : (amc_controlee){0};
}

/* The Control's node still exists here, because its cleanup waits for the frame that sees it
 * detached. */
static void deliver_message(void *app, const void *payload, size_t size) {
    const message *event = payload;
    const amc_control_node *control = (const amc_control_node *)event->control;
    if (control->node.removed) return;
    amc_time_hook(amc_app_world(app), &control->node, AMC_HOOK_MESSAGE);
    control->kind->desc.message((amc_control){control->node.id}, event->bytes,
                                size - sizeof *event);
    amc_time_no_hook(amc_app_world(app));
}

bool amc_tick_send(amc_tick *tick, const void *bytes, size_t size) {
    if (!amc_tick_check(__func__, tick) ||
        !amc_check_size(__func__, "size", size, AMC_MAX_MESSAGE_SIZE) ||
        (size && !amc_check_given(__func__, "bytes", bytes))) {
        return false;
    }
    if (!tick->running->kind->desc.message)
        return amc_refuse(__func__, "the sender has no `message` hook");
    message *event = amc_event_push_capped(__func__, tick, deliver_message, sizeof *event + size);
    if (!event) return false;
    event->control = tick->running->node;
    amc_copy_bytes(event->bytes, bytes, size);
    return true;
}
