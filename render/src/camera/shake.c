#include "camera/shake.h"

#include <amc/clock.h>
#include <amc/random.h>

/* The view heads for a new random point this many times a second. */
static const double JOLTS_PER_SECOND = 25;

static double reach_at(const amc_shake *shake, double now) {
    double left = shake->start + shake->seconds - now;
    return left > 0 ? shake->distance * fmin(left / shake->seconds, 1) : 0;
}

void amc_shake_start(amc_shake *shake, double distance, double seconds) {
    double now = amc_app_status().seconds;
    if (distance == 0 || seconds == 0) {
        *shake = (amc_shake){0};
    } else if (distance >= reach_at(shake, now)) {
        *shake = (amc_shake){distance, now, seconds};
    }
}

/* Returns the point that a jolt ends on. Successive jolts go round the four quadrants, crossing
 * sides in x each time, so that even the briefest shake is seen. */
static amc_vec2 point_of(uint64_t jolt) {
    amc_rng rng = {jolt};
    double x = amc_rng_range(&rng, 0.4, 1), y = amc_rng_range(&rng, 0.4, 1);
    return amc_v2(jolt & 1 ? x : -x, jolt & 2 ? y : -y);
}

/* The jolts are counted from the Application's start and not from the shake's, so that a shake
 * which is renewed in every frame still moves. */
amc_vec2 amc_shake_offset(const amc_shake *shake) {
    if (shake->seconds == 0) return amc_v2(0, 0);
    double now = amc_app_status().seconds, reach = reach_at(shake, now);
    double jolts = now * JOLTS_PER_SECOND, past = floor(jolts);
    uint64_t jolt = (uint64_t)past;
    return amc_vec2_scale(amc_vec2_lerp(point_of(jolt), point_of(jolt + 1), jolts - past), reach);
}
