#include "app/app.h"

#include <errno.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdio.h>
#include <string.h>

enum { REPORT_FORMAT = 1 };

static json_t *build_report(const amc_app *app) {
    amc_status status = amc_app_status();
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, status.state_hash);
    /* clang-format off */
    return json_pack("{s:i, s:I, s:I, s:s, s:I, s:f, s:I, s:I, s:I}",
        "format", REPORT_FORMAT,
        "frames", (json_int_t)status.frames,
        "ticks", (json_int_t)status.ticks,
        "state_hash", hash,
        "dropped_ticks", (json_int_t)status.dropped_ticks,
        "wall_s", amc_time_to_seconds(amc_now(app) - app->opened_at),
        "bodies", (json_int_t)status.bodies,
        "sprites", (json_int_t)status.sprites,
        "draw_calls", (json_int_t)status.draw_calls);
    /* clang-format on */
}

bool amc_report_write(const amc_app *app, const char *path) {
    json_t *report = build_report(app);
    if (!report) return amc_out_of_memory("amc");
    bool written = json_dump_file(report, path, JSON_INDENT(2) | JSON_REAL_PRECISION(9)) == 0;
    if (!written)
        amc_log_refusal("amc", "cannot write the report to %s: %s", path, strerror(errno));
    json_decref(report);
    return written;
}
