#include "loop/live_source.h"

/* No dt is more seconds than this, so that after a suspend or a breakpoint the game goes on from
 * where it was. */
static const double LONGEST_DT = 0.25;

/* A paused program without a window waits for something from outside, and gains nothing by
 * hurrying. Its frames are this many seconds apart. */
static const double PAUSED_FRAME_PERIOD = 1.0 / 60;

/* The real clock and lockstep share the functions of this section. */

static bool advance(amc_frame_source *source) {
    (void)source;
    return true;
}

/* Keeps the events that the devices have fed in, and adds only a stop from the mailbox. */
static void supply_input(amc_frame_source *source, amc_input *input) {
    (void)input;
    const amc_live_source *live = (amc_live_source *)source;
    if (atomic_load_explicit(&live->inbox->stop, memory_order_acquire))
        live->context->stop_requested = true;
}

/* Ticks may be dropped after the last publication, and those count once the thread has ended. */
static uint64_t dropped_ticks(const amc_frame_source *source) {
    const amc_ticker *ticker = ((const amc_live_source *)source)->ticker;
    return ticker->joined ? ticker->tick->progress.dropped_ticks
                          : ticker->handoff->seen.dropped_ticks;
}

static void supply_posts(amc_frame_source *source, amc_post_receiver receiver) {
    amc_inbox_drain(((amc_live_source *)source)->inbox, receiver);
}

static void order_nothing(amc_frame_source *source) {
    (void)source;
}

/* On the real clock, frames and ticks each follow the time, and neither waits for the other. */

static double real_period(const amc_frame_source *source) {
    return amc_pacer_picture_period(((const amc_live_source *)source)->pacer);
}

static amc_frame_time real_begin(amc_frame_source *source, amc_time now) {
    amc_live_source *live = (amc_live_source *)source;
    double dt = amc_time_to_seconds(now - live->last_frame_at);
    if (!live->has_begun) {
        live->has_begun = true;
        live->first_frame_at = live->drawn.moved_at = now;
        dt = 1 / live->context->settings.hz;
    }
    live->last_frame_at = now;
    return (amc_frame_time){fmin(dt, LONGEST_DT), now - live->first_frame_at};
}

static void real_before_sync(amc_frame_source *source, amc_time now) {
    const amc_live_source *live = (amc_live_source *)source;
    amc_ticker_run_due(live->ticker, now, live->pacer->frames.period);
}

static double real_drawn_tick(amc_frame_source *source, amc_time now) {
    amc_live_source *live = (amc_live_source *)source;
    amc_drawn_time_advance(&live->drawn, &live->ticker->handoff->seen, now,
                           live->context->settings.margin);
    return live->drawn.tick;
}

static const amc_frame_source REAL_CLOCK = {
    .advance = advance,
    .period = real_period,
    .begin = real_begin,
    .supply_input = supply_input,
    .before_sync = real_before_sync,
    .drawn_tick = real_drawn_tick,
    .dropped_ticks = dropped_ticks,
    .after_sync = order_nothing,
    .supply_posts = supply_posts,
    .after_commit = order_nothing,
    .before_halt = order_nothing,
    .before_stop = order_nothing,
};

/* In lockstep, frame N sees tick N − 1. Tick N then overlaps the rest of that frame, with the
 * commands of the frames before it. */

static double lockstep_period(const amc_frame_source *source) {
    const amc_live_source *live = (const amc_live_source *)source;
    const amc_settings *settings = &live->context->settings;
    bool halted = amc_game_is_halted(live->clock);
    if (settings->headless) return halted && !live->hurries_while_paused ? PAUSED_FRAME_PERIOD : 0;
    return 1 / (settings->hz * (halted ? 1 : live->clock->scale));
}

static amc_frame_time lockstep_begin(amc_frame_source *source, amc_time now) {
    (void)now;
    return (amc_frame_time){.dt = 1 / ((amc_live_source *)source)->context->settings.hz};
}

static void lockstep_before_sync(amc_frame_source *source, amc_time now) {
    (void)now;
    amc_ticker_await(((amc_live_source *)source)->ticker);
}

static double lockstep_drawn_tick(amc_frame_source *source, amc_time now) {
    (void)now;
    return (double)((amc_live_source *)source)->ticker->handoff->seen.tick;
}

static void lockstep_after_sync(amc_frame_source *source) {
    amc_ticker *ticker = ((amc_live_source *)source)->ticker;
    amc_ticker_order(ticker, ticker->handoff->open_commit - 1);
}

static const amc_frame_source LOCKSTEP = {
    .advance = advance,
    .period = lockstep_period,
    .begin = lockstep_begin,
    .supply_input = supply_input,
    .before_sync = lockstep_before_sync,
    .drawn_tick = lockstep_drawn_tick,
    .dropped_ticks = dropped_ticks,
    .after_sync = lockstep_after_sync,
    .supply_posts = supply_posts,
    .after_commit = order_nothing,
    .before_halt = order_nothing,
    .before_stop = order_nothing,
    .is_gated = true,
};

void amc_live_source_init(amc_live_source *live, amc_ticker *ticker, const amc_pacer *pacer,
                          const amc_game_clock *clock, amc_inbox *inbox) {
    bool is_real = ticker->context->settings.clock == AMC_CLOCK_REAL;
    *live = (amc_live_source){
        is_real ? REAL_CLOCK : LOCKSTEP, ticker->context, ticker, pacer, clock, inbox};
}
