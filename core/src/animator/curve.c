/* A curve is worked out from its start each time, and never by adding steps. So it does not drift,
 * and any number of legs pass at the cost of one. */
#include <amc/internal/curve.h>

amc_curve_point amc_curve_at(const amc_curve *curve, double time) {
    double elapsed = time - curve->start, period = curve->seconds + curve->rest, leg = 0, t = 1;
    if (time + AMC_CURVE_TOLERANCE >= curve->end) {
        leg = curve->legs - 1;
    } else {
        if (curve->legs > 1 && elapsed > 0 && period > 0) {
            double passed = (elapsed + AMC_CURVE_TOLERANCE) / period;
            leg = passed < curve->legs - 1 ? (double)(int64_t)passed : curve->legs - 1;
            elapsed -= leg * period;
        }
        if (elapsed + AMC_CURVE_TOLERANCE < curve->seconds) t = elapsed / curve->seconds;
    }

    bool returns = curve->back_and_forth && ((int64_t)leg & 1);
    double fraction = amc_ease(curve->easing, returns ? 1 - t : t);
    if (leg == 0 || curve->back_and_forth) return (amc_curve_point){fraction};
    return curve->relative ? (amc_curve_point){leg + fraction} : (amc_curve_point){fraction, leg};
}
