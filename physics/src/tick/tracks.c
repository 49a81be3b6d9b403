/* A track's clock moves by exactly one timestep in each tick, so a body's speed is its curve's
 * whatever the frames do. It runs behind the Manager's clock by the time that an order took to
 * arrive, which is the *lag*. Two things change that:
 *
 * - A clip that arrives after its start, as one added by an end hook may, sets the clock back to
 *   that start. The body never skips ahead, and the longer lag lets the next such clip be in time.
 * - Dropped ticks and very long frames part the two clocks. A lag that stays too large is worked
 *   off by running the clock a little fast or slow. */
#include "tick/tracks.h"

#include <amc/body.h>
#include <amc/internal/vector.h>

#include <string.h>

/* The lag is judged over this many seconds, since a single order may have been held up. */
static const double LAG_WINDOW = 0.5;

/* The lag may be two frames, two ticks and this many seconds, before it is corrected. */
static const double LAG_SLACK = 0.05;

/* A correction changes the speed by this share. One that would take longer than CATCH_UP seconds
 * changes it by more, so that the lag stays bounded under any overload. */
static const double SLEW = 0.1, CATCH_UP = 4;

static void sync_clock(amc_track_clock *clock, const amc_glide_order *order, double dt) {
    double lag = order->time - clock->time;
    clock->paused = order->paused;
    clock->greatest_lag = fmax(clock->greatest_lag, lag);
    clock->longest_frame = fmax(clock->longest_frame, order->longest_dt);
    if (clock->watched < LAG_WINDOW) return;
    double allowed = 2 * (clock->longest_frame + dt) + LAG_SLACK;
    if (clock->correction != 0 || fabs(clock->greatest_lag) > allowed)
        clock->correction = clock->greatest_lag;
    clock->watched = clock->longest_frame = 0;
    clock->greatest_lag = -HUGE_VAL;
}

/* Returns how far the clock moves in this tick. */
static double clock_step(amc_track_clock *clock, double dt) {
    double size = fabs(clock->correction);
    double gain = fmin(size, dt * fmax(SLEW, size / CATCH_UP));
    if (clock->correction < 0) gain = -fmin(gain, dt);
    clock->correction -= gain;
    clock->greatest_lag -= gain;
    clock->watched += dt;
    return dt + gain;
}

/* Returns the index that an order's clip has in the queue, or would have. */
static size_t place_in_queue(const amc_track *track, const amc_glide_order *order) {
    size_t low = 0, high = track->queue.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        const amc_clip *clip = &track->queue.items[middle];
        if (clip->curve.start == order->curve.start ? clip->tween < order->tween
                                                    : clip->curve.start < order->curve.start) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool open_clip(amc_track *track, amc_heap *heap, const amc_glide_order *order) {
    if (amc_track_is_idle(track))
        track->clock = (amc_track_clock){order->time, .greatest_lag = -HUGE_VAL};
    if (!amc_array_reserve(heap, &track->queue, track->queue.count + 1)) return false;
    size_t index = place_in_queue(track, order);
    amc_clip *clip = &track->queue.items[index];
    memmove(clip + 1, clip, (track->queue.count++ - index) * sizeof *clip);
    *clip = (amc_clip){order->curve, order->tween, order->curve.end};
    track->open++;
    if (order->curve.start <= order->time) track->clip.yields = true;
    track->clock.time = fmin(track->clock.time, order->curve.start);
    track->clock.paused = order->paused;
    return true;
}

/* The body jumps to where the interrupted clip would have brought it by now. */
static void resume_interrupted(amc_track *track) {
    track->clip = track->interrupted;
    track->clip.yields = false;
    track->from = track->interrupted_from;
    track->point = amc_curve_at(&track->clip.curve, fmin(track->clock.time, track->clip.stop));
    track->value = amc_curve_value(&track->clip.curve, track->from, track->point.fraction);
    track->playing = true;
    track->interrupted.tween = 0;
}

static void close_clip(amc_track *track, const amc_glide_order *order) {
    /* None is open only if memory ran out for this one. */
    if (track->open) track->open--;
    if (track->interrupted.tween == order->tween) track->interrupted.tween = 0;
    size_t index = place_in_queue(track, order);
    bool is_queued = index < track->queue.count && track->queue.items[index].tween == order->tween;
    amc_clip *clip = is_queued ? &track->queue.items[index] : &track->clip;
    if (clip->tween != order->tween) return;
    clip->yields = true;
    clip->stop = fmin(clip->stop, order->time);
    clip->cancelled = order->time <= clip->curve.start;
    if (clip->cancelled && !is_queued && track->interrupted.tween) resume_interrupted(track);
    while (track->queue.count && track->queue.items[track->queue.count - 1].cancelled)
        track->queue.count--;
}

bool amc_track_take(amc_track *track, amc_heap *heap, const amc_glide_order *order, double dt) {
    if (order->operation == AMC_GLIDE_OPEN) return open_clip(track, heap, order);
    if (order->operation == AMC_GLIDE_SYNC) sync_clock(&track->clock, order, dt);
    if (order->operation == AMC_GLIDE_CLOSE) close_clip(track, order);
    return true;
}

/* Plays the current clip up to a time, and adds to `travel` how far that moves the body. A jump
 * back to the start, or a leg that takes no time, changes the value and is no travel. */
static void play_until(amc_track *track, double time, amc_vec2 *travel) {
    const amc_clip *clip = &track->clip;
    bool ends = time + AMC_CURVE_TOLERANCE >= clip->stop;
    double until = ends ? clip->stop : time;
    if (track->playing && (until > track->clock.time || until == clip->curve.end)) {
        amc_curve_point point = amc_curve_at(&clip->curve, until), last = track->point;
        double share = point.fraction - last.fraction + (point.restarts - last.restarts);
        amc_vec2 way = amc_vec2_scale(amc_curve_span(&clip->curve, track->from), share);
        if (clip->curve.seconds > 0) *travel = amc_vec2_add(*travel, way);
        track->value = amc_curve_value(&clip->curve, track->from, point.fraction);
        track->point = point;
    }
    if (ends) track->playing = false;
    track->clock.time = time;
}

/* Moves the clock on by a tick. Returns whether any clip played in it. */
static bool play_tick(amc_track *track, double dt, amc_vec2 *travel) {
    double end = track->clock.time + clock_step(&track->clock, dt);
    bool played = track->playing;
    size_t started = 0;
    for (; started < track->queue.count; started++) {
        const amc_clip *next = &track->queue.items[started];
        if (next->curve.start > end + AMC_CURVE_TOLERANCE) break;
        if (next->cancelled) continue;
        play_until(track, next->curve.start, travel);
        if (track->playing) {
            track->interrupted = track->clip;
            track->interrupted_from = track->from;
        }
        track->clip = *next;
        track->point = (amc_curve_point){0};
        track->from = track->value;
        track->playing = played = true;
    }
    track->queue.count -= started;
    if (started)
        memmove(track->queue.items, track->queue.items + started,
                track->queue.count * sizeof(amc_clip));
    play_until(track, end, travel);
    return played;
}

/* Returns whether two places differ by no more than the rounding of the last step. */
static bool is_near(const amc_track *track, amc_vec2 a, amc_vec2 b, double dt) {
    double slack = 1e-12 * (1 + amc_vec2_length(a)) + 1e-5 * dt * amc_vec2_length(track->velocity);
    return amc_vec2_length(amc_vec2_sub(a, b)) <= slack;
}

/* Returns the move that takes a body from `place` to the track's value, of which `travel` is
 * motion and the rest is a jump. */
static amc_track_move follow(const amc_track *track, amc_vec2 place, amc_vec2 travel, double dt) {
    if (amc_vec2_length(travel) > AMC_MAX_SPEED * dt) travel = amc_v2(0, 0);
    amc_track_move move = {.place = amc_vec2_sub(track->value, travel)};
    if (!(fmax(fabs(move.place.x), fabs(move.place.y)) <= AMC_MAX_COORDINATE))
        move.place = track->value;
    move.jumps = !is_near(track, place, move.place, dt);
    move.settles = !move.jumps && amc_vec2_equal(move.place, track->value) &&
                   !amc_vec2_equal(place, move.place);
    amc_vec2 origin = move.jumps || move.settles ? move.place : place;
    move.velocity = amc_vec2_scale(amc_vec2_sub(track->value, origin), 1 / dt);
    return move;
}

amc_track_move amc_track_step(amc_track *track, amc_vec2 place, amc_vec2 velocity,
                              bool is_kinematic, double dt) {
    bool displaced = !is_near(track, place, track->value, dt);
    bool pushed = track->moving && !amc_vec2_equal(velocity, track->velocity);
    if (track->clip.yields && (displaced || pushed)) track->playing = false;
    if (!track->playing && (displaced || !track->moving)) track->value = place;

    amc_vec2 travel = {0, 0};
    bool paused = track->clock.paused && track->open;
    amc_track_move move = {.place = track->value, .velocity = velocity};
    if (!paused && play_tick(track, dt, &travel) && is_kinematic) {
        move = follow(track, place, travel, dt);
        track->velocity = move.velocity;
        track->moving = true;
    } else if (track->moving) {
        move.settles = is_kinematic && !displaced;
        if (!pushed) move.velocity = amc_v2(0, 0);
        track->moving = false;
    }
    return move;
}
