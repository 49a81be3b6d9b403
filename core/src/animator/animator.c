/* Scheduling tweens, and handling their events. */
#include "animator/tween.h"

#include <amc/internal/vector.h>

/* A body is told of a tween this many seconds before it starts, which is longer than a frame, so
 * that ticks can pass from one tween to the next before a frame does. */
static const double NOTICE = 2;

/* Bodies are told the clock once in this many seconds, which is enough to notice a drift. */
static const double SYNC_PERIOD = 0.1;

/* Hooks that add tweens of no length could keep a frame going for ever. So in one frame they may
 * schedule only so many, and a few more for each tween that there was. The rest wait a frame. */
enum { ALLOWANCE = 1024, ALLOWANCE_PER_TWEEN = 4 };

amc_animator *amc_animator_of(amc_app *app, amc_manager_node *manager) {
    if (manager->animator) return manager->animator;
    amc_animator *animator = amc_allocate(amc_app_heap(app), sizeof *animator);
    if (animator)
        *animator = (amc_animator){app, amc_app_world(app), manager, .allowance = SIZE_MAX};
    return manager->animator = animator;
}

void amc_animator_free(amc_animator *animator) {
    if (!animator) return;
    AMC_ASSERT(!animator->count && !animator->agenda.count && !animator->claims.count);
    amc_array_free(&animator->agenda);
    amc_table_free(&animator->claims, NULL);
    amc_free(animator);
}

static double time_of_event(const amc_tween_state *tween) {
    const amc_curve *curve = &tween->curve;
    if (tween->stage == AMC_TWEEN_DISTANT) return curve->start - NOTICE;
    if (tween->stage == AMC_TWEEN_WAITING) return curve->start;
    if (tween->property != AMC_TWEEN_NOTHING) return curve->end;
    return curve->start + (tween->periods + 1) * curve->seconds;
}

/* Each event is due a little early, and an end more so, which puts it before a start at the same
 * time. */
static double due_time(const amc_tween_state *tween) {
    return time_of_event(tween) - AMC_CURVE_TOLERANCE * (tween->stage == AMC_TWEEN_PLAYING ? 2 : 1);
}

static void schedule(amc_animator *animator, amc_tween_state *tween) {
    amc_list_unlink(&animator->unscheduled, &tween->link);
    amc_curve *curve = &tween->curve;
    curve->start = (tween->after ? tween->after->curve.end : animator->now) + tween->delay;
    curve->end = isinf(curve->legs) ? HUGE_VAL
                                    : curve->start + curve->legs * curve->seconds +
                                          (curve->legs - 1) * curve->rest;
    bool distant = amc_is_pose(tween->property) && curve->start - NOTICE > animator->clock;
    tween->stage = distant ? AMC_TWEEN_DISTANT : AMC_TWEEN_WAITING;
    amc_agenda_add(&animator->agenda, tween, due_time(tween));
    if (!distant) amc_glide_open(tween);
}

/* A tween's time counts from the frame that adds it. Early in a frame the clock is still that of
 * the last, so the tween must wait for amc_animator_advance. */
void amc_animator_add(amc_animator *animator, amc_tween_state *tween) {
    animator->count++;
    amc_list_append(&animator->unscheduled, &tween->link);
    if (!amc_world_clocks_have_advanced(animator->world) || !animator->allowance ||
        (tween->after && tween->after->stage == AMC_TWEEN_UNSCHEDULED))
        return;
    animator->allowance--;
    schedule(animator, tween);
}

void amc_animator_remove(amc_animator *animator, amc_tween_state *tween) {
    animator->count--;
    if (tween->stage == AMC_TWEEN_UNSCHEDULED) {
        amc_list_unlink(&animator->unscheduled, &tween->link);
        return;
    }
    amc_agenda_remove(&animator->agenda, tween);
    if (tween->stage != AMC_TWEEN_PLAYING || tween->property == AMC_TWEEN_NOTHING) return;
    if (animator->next_playing == &tween->link) animator->next_playing = tween->link.next;
    amc_list_unlink(&animator->playing, &tween->link);
}

void amc_animator_advance(amc_animator *animator, double dt) {
    animator->runs = dt >= 0;
    if (!animator->count) return;
    if (animator->runs) {
        /* This is Kahan's summation, which keeps the error from growing with the frames. */
        double term = dt + animator->lost, sum = animator->clock + term;
        animator->lost = term - (sum - animator->clock);
        animator->now = animator->clock = fmax(sum, animator->clock);
        animator->longest_dt = fmax(animator->longest_dt, dt);
    }
    while (animator->unscheduled.first)
        schedule(animator, AMC_MEMBER(animator->unscheduled.first, amc_tween_state, link));
    if (animator->clock >= animator->synced_at + SYNC_PERIOD) amc_animator_sync_glides(animator);
}

static bool has_due_event(const amc_animator *animator) {
    return animator->agenda.count && animator->agenda.items[0].time <= animator->clock;
}

bool amc_animator_has_work(const amc_animator *animator) {
    return animator->runs && (animator->playing.first || has_due_event(animator));
}

/* Brings a tween's property up to a time, or removes the tween if that property has gone. Returns
 * whether the tween is still live. */
static bool show(const amc_animator *animator, amc_tween_state *tween, double time) {
    if (amc_property_is_there(tween)) {
        amc_property_show(tween, time);
    } else {
        amc_node_remove(animator->world, tween->node);
    }
    return !tween->node->removed;
}

/* Removes the tween that holds a claim. It first plays up to this moment, unless the program has
 * set the value since, so that the next tween takes over from where it would be. */
static void displace(const amc_animator *animator, amc_tween_state *holder) {
    if (amc_property_is_there(holder)) {
        amc_vec2 found = amc_property_read(holder);
        if (amc_vec2_equal(found, holder->written)) amc_property_show(holder, animator->now);
    }
    amc_node_remove(animator->world, holder->node);
}

static void enter_stage(amc_animator *animator, amc_tween_state *tween, amc_tween_stage stage) {
    tween->stage = stage;
    amc_agenda_move(&animator->agenda, tween, due_time(tween));
}

static void start(amc_animator *animator, amc_tween_state *tween) {
    if (tween->claim && tween->claim->holder) displace(animator, tween->claim->holder);
    if (tween->node->removed) return;
    amc_glide_open(tween);
    if (!amc_property_is_there(tween)) {
        amc_node_remove(animator->world, tween->node);
        return;
    }
    if (tween->claim) tween->claim->holder = tween;
    tween->written = tween->from = amc_property_read(tween);
    if (tween->property != AMC_TWEEN_NOTHING) amc_list_append(&animator->playing, &tween->link);
    enter_stage(animator, tween, AMC_TWEEN_PLAYING);
}

/* Handles the end of a tween, or of one of a timer's periods. */
static void end(amc_animator *animator, amc_tween_state *tween) {
    bool is_timer = tween->property == AMC_TWEEN_NOTHING;
    if (!show(animator, tween, tween->curve.end)) return;
    if (is_timer && ++tween->periods < tween->curve.legs) {
        enter_stage(animator, tween, AMC_TWEEN_PLAYING);
    } else {
        amc_tween_finish(tween);
    }
    if (!tween->end) return;
    amc_time_hook(animator->world, tween->node, is_timer ? AMC_HOOK_FIRE : AMC_HOOK_END);
    tween->end((amc_tween){tween->node->id});
}

static void handle_events(amc_animator *animator) {
    animator->allowance = ALLOWANCE + ALLOWANCE_PER_TWEEN * animator->count;
    while (has_due_event(animator)) {
        amc_tween_state *tween = animator->agenda.items[0].tween;
        amc_time_hook(animator->world, tween->node, AMC_HOOK_UPDATE);
        animator->now = time_of_event(tween);
        if (tween->stage == AMC_TWEEN_DISTANT) {
            amc_glide_open(tween);
            enter_stage(animator, tween, AMC_TWEEN_WAITING);
        } else if (tween->stage == AMC_TWEEN_WAITING) {
            start(animator, tween);
        } else {
            end(animator, tween);
        }
    }
    animator->allowance = SIZE_MAX;
    animator->now = animator->clock;
}

void amc_animator_play(amc_animator *animator, bool times_each) {
    handle_events(animator);
    for (amc_link *link = animator->playing.first; link; link = animator->next_playing) {
        animator->next_playing = link->next;
        amc_tween_state *tween = AMC_MEMBER(link, amc_tween_state, link);
        if (times_each) amc_time_hook(animator->world, tween->node, AMC_HOOK_UPDATE);
        show(animator, tween, animator->clock);
    }
}
