#include "loop/pacer.h"

static const double DEFAULT_FPS = 60;

/* A gated source catches up by skipping pictures, unless it is this many seconds late. It never
 * goes without a picture for more than LONGEST_PICTURE_GAP seconds. */
static const double GATED_MAX_LATENESS = 0.25, LONGEST_PICTURE_GAP = 0.1;

/* Ctrl-C does not end a sleep, so a long one is broken up to look for it. */
static const amc_time LONGEST_SLEEP = AMC_SECOND / 4;

double amc_pacer_picture_period(const amc_pacer *pacer) {
    const amc_display *window = pacer->window;
    double fps = pacer->context->settings.fps;
    if (fps > 0) return 1 / fps;
    if (fps < 0 && !(window && window->minimized)) return 0;
    return 1 / (window && window->refresh_hz > 0 ? window->refresh_hz : DEFAULT_FPS);
}

amc_time amc_pacer_wait(amc_pacer *pacer, const amc_frame_source *source) {
    const amc_time_source *time = pacer->context->time;
    amc_schedule *frames = &pacer->frames;
    double period = source->period(source);
    amc_time now = amc_now(time);
    if (pacer->has_begun) amc_schedule_advance(frames, period);

    double max_lateness = source->is_gated && period > 0 ? GATED_MAX_LATENESS : period;
    amc_time deadline = amc_schedule_deadline(frames);
    if (!pacer->has_begun || amc_time_to_seconds(now - deadline) >= max_lateness) {
        pacer->has_begun = true;
        *frames = (amc_schedule){.origin = now, .period = period};
        return now;
    }
    while (now < deadline && !amc_interrupt_watch_fired(pacer->interrupts)) {
        time->wait(time, pacer->wake,
                   deadline - now > LONGEST_SLEEP ? now + LONGEST_SLEEP : deadline, 0);
        now = amc_now(time);
    }
    return now;
}

static bool shows_pictures(const amc_pacer *pacer) {
    return pacer->window && !pacer->window->minimized && !pacer->skips_pictures;
}

bool amc_pacer_takes_picture(amc_pacer *pacer, const amc_frame_source *source) {
    if (!shows_pictures(pacer)) return false;
    if (!source->is_gated) return true;

    amc_time now = amc_now(pacer->context->time), deadline = amc_schedule_deadline(&pacer->frames);
    amc_time frame = amc_time_from_seconds(pacer->frames.period);
    amc_time picture = amc_time_from_seconds(amc_pacer_picture_period(pacer));
    if (deadline + frame / 2 < pacer->next_picture) return false;
    bool behind = now > deadline + frame;
    if (behind && amc_time_to_seconds(now - pacer->last_picture) < LONGEST_PICTURE_GAP)
        return false;

    pacer->last_picture = now;
    pacer->next_picture =
        (pacer->next_picture > deadline - picture ? pacer->next_picture : deadline) + picture;
    return true;
}

bool amc_pacer_picture_is_due(const amc_pacer *pacer) {
    return shows_pictures(pacer) && amc_now(pacer->context->time) >= pacer->next_picture;
}

void amc_pacer_note_picture(amc_pacer *pacer) {
    pacer->last_picture = amc_now(pacer->context->time);
    pacer->next_picture =
        pacer->last_picture + amc_time_from_seconds(amc_pacer_picture_period(pacer));
}
