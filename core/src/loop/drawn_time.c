#include "loop/drawn_time.h"

/* The margin changes by at most this many seconds a second, so the drawn speed stays within 4% of
 * the true one. */
static const double MARGIN_SLEW = 0.04;

static double clamp(double value, double low, double high) {
    return fmin(fmax(value, low), high);
}

void amc_drawn_time_advance(amc_drawn_time *drawn, const amc_progress *seen, amc_time now,
                            double fixed_margin) {
    double slew = MARGIN_SLEW * amc_time_to_seconds(now - drawn->moved_at);
    drawn->moved_at = now;
    if (!seen->cycle || seen->paused) {
        drawn->tick = (double)seen->tick;
        return;
    }

    double margin = fixed_margin > 0
                        ? fixed_margin
                        : clamp(seen->worst_delay, drawn->margin - slew, drawn->margin + slew);
    drawn->margin = fmin(margin, seen->period);

    double since_deadline = amc_time_to_seconds(now - seen->deadline);
    double tick = (double)seen->tick - 1 + (since_deadline - drawn->margin) / seen->period;
    drawn->tick = clamp(tick, drawn->tick, (double)seen->tick);
}
