/* The report is a run as one JSON object, which docs/profiling.md describes. */
#ifndef AMC_APP_REPORT_H
#define AMC_APP_REPORT_H

#include "app/app.h"

#include <jansson.h>

/* Returns the report of an Application whose ticks have ended, or null when out of memory. Its
 * timelines must have attributions. */
json_t *amc_report_build(amc_app *app);

/* Writes a report and frees it. If that fails, or the report is null, it logs why and returns
 * false. */
bool amc_report_save(json_t *report, const char *path);

#endif
