/* What the profiler knows of each amc_measure. */
#ifndef AMC_PROFILE_MEASURES_H
#define AMC_PROFILE_MEASURES_H

#include <amc/profile.h>

enum { AMC_MEASURES = AMC_MEASURE_SOLVE + 1 };

/* These are the report's keys, without their unit. */
extern const char *const amc_measure_names[AMC_MEASURES];

static inline bool amc_measure_is_part_of_step(amc_measure measure) {
    return measure >= AMC_MEASURE_CONTINUOUS;
}

static inline bool amc_measure_is_of_ticks(amc_measure measure) {
    return measure < AMC_MEASURE_FRAME || amc_measure_is_part_of_step(measure);
}

#endif
