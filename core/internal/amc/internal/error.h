/* These functions refuse a call, and log why. `function` is always the public function that the
 * user called. */
#ifndef AMC_INTERNAL_ERROR_H
#define AMC_INTERNAL_ERROR_H

#include <amc/geometry.h>
#include <amc/log.h>

AMC_BEGIN_DECLS

void amc_log_refusal(const char *function, const char *format, ...) AMC_PRINTF(2, 3);

/* Logs "function: reason" and yields false. */
#define amc_refuse(...) (amc_log_refusal(__VA_ARGS__), amc_refused())

static inline bool amc_refused(void) {
    return false;
}

static inline bool amc_out_of_memory(const char *function) {
    return amc_refuse(function, "out of memory");
}

/* NaN fails every range. */
static inline bool amc_check_range(const char *function, const char *field, double value,
                                   double low, double high) {
    return (value >= low && value <= high) ||
           amc_refuse(function, "%s is %g; it must be between %g and %g", field, value, low, high);
}

static inline bool amc_check_magnitude(const char *function, const char *field, double value,
                                       double limit) {
    return amc_check_range(function, field, value, -limit, limit);
}

static inline bool amc_check_vector(const char *function, const char *field, amc_vec2 v,
                                    double limit) {
    return (fabs(v.x) <= limit && fabs(v.y) <= limit) ||
           amc_refuse(function, "%s is (%g, %g); each part must be between %g and %g", field, v.x,
                      v.y, -limit, limit);
}

/* Checks a descriptor's field, for which zero means the default and is always allowed. */
static inline bool amc_check_optional(const char *function, const char *field, double value,
                                      double low, double high) {
    return value == 0 || amc_check_range(function, field, value, low, high);
}

static inline bool amc_check_size(const char *function, const char *field, size_t size,
                                  size_t limit) {
    return size <= limit ||
           amc_refuse(function, "%s is %zu; it must be at most %zu", field, size, limit);
}

static inline bool amc_check_given(const char *function, const char *field, const void *pointer) {
    return pointer || amc_refuse(function, "%s is null", field);
}

AMC_END_DECLS

#endif
