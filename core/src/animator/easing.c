/* Each family of easings is defined by its IN form. OUT is that turned half round, and IN_OUT is
 * the two joined at half size. */
#include <amc/internal/error.h>
#include <amc/tween.h>

static double sine(double t) {
    return 1 - amc_cos(t * AMC_PI / 2);
}

static double quad(double t) {
    return t * t;
}

static double cubic(double t) {
    return t * t * t;
}

/* This doubles ten times, and is shifted so that it starts at 0 without a step. */
static double expo(double t) {
    const double log_1024 = 6.931471805599453;
    return (amc_exp(log_1024 * t) - 1) * (1.0 / 1023);
}

static double circ(double t) {
    return 1 - sqrt(1 - t * t);
}

static double back(double t) {
    /* With this factor the cubic dips to a tenth below the start. */
    const double pull = 1.70158;
    return t * t * (t + pull * (t - 1));
}

static double elastic(double t) {
    const double period = 0.3;
    return expo(t) * amc_cos(2 * AMC_PI / period * (1 - t));
}

/* Backwards in time, this is a ball that falls from a height of 1 in one unit of time, and leaves
 * the ground each time at half the speed. Its three hops bring the whole to 2.75 units. */
static double bounce(double t) {
    double from_peak = 2.75 * (1 - t), half_hop = 1;
    for (int hop = 0; hop < 3 && from_peak > half_hop; hop++) {
        from_peak -= 1.5 * half_hop;
        half_hop /= 2;
    }
    return half_hop * half_hop - from_peak * from_peak;
}

double amc_ease(amc_easing easing, double t) {
    static double (*const families[])(double) = {sine, quad, cubic,   expo,
                                                 circ, back, elastic, bounce};
    enum { EASE_IN, EASE_OUT, EASE_IN_OUT, FORMS };
    if (!amc_check_range(__func__, "easing", (int)easing, 0, AMC_EASE_IN_OUT_BOUNCE)) return 0;
    if (!(t > 0)) return 0;
    if (t >= 1) return 1;
    if (easing == AMC_EASE_LINEAR) return t;

    int index = (int)easing - AMC_EASE_IN_SINE;
    double (*ease_in)(double) = families[index / FORMS];
    if (index % FORMS == EASE_IN) return ease_in(t);
    if (index % FORMS == EASE_OUT) return 1 - ease_in(1 - t);
    return t < 0.5 ? ease_in(2 * t) / 2 : 1 - ease_in(2 - 2 * t) / 2;
}
