#include "failure.h"

#include "log.h"

#include <amc/core.h>
#include <amc/render.h>

#include <stdio.h>
#include <string.h>

typedef enum policy { HOLD_BACK, WAIT_FOR_FIX, END_RUN } policy;

atomic_bool script_failure_is_claimed;

/* The thread that claims the failure writes `text`, and then sets `is_written`. No snapshot holds
 * any of this. */
static struct {
    char text[8192];
    atomic_bool is_written;
    _Atomic policy policy;
    bool is_waiting, was_paused;
} failure;

bool script_is_ending(void) {
    return script_has_failed() && failure.policy != WAIT_FOR_FIX;
}

static void announce(void) {
    script_capture capture = script_suspend_capture();
    fflush(stdout);
    for (const char *line = failure.text; *line;) {
        int length = (int)strcspn(line, "\n");
        if (line == failure.text && failure.policy == END_RUN)
            amc_fail("%.*s", length, line);
        else
            amc_log(AMC_LOG_ERROR, "%.*s", length, line);
        line += length + (line[length] == '\n');
    }
    script_resume_capture(capture);
}

void script_fail(const char *text) {
    if (atomic_exchange(&script_failure_is_claimed, true)) return;
    snprintf(failure.text, sizeof failure.text, "%s", text);
    if (failure.policy != HOLD_BACK) announce();
    failure.is_written = true;
}

static void forget(void) {
    failure.is_waiting = false;
    failure.is_written = false;
    script_failure_is_claimed = false;
}

void script_reset_failure(void) {
    failure.policy = HOLD_BACK;
    forget();
}

void script_settle_failure(bool can_wait_for_fix) {
    failure.policy = can_wait_for_fix ? WAIT_FOR_FIX : END_RUN;
    if (failure.is_written) announce();
}

bool script_wait_for_fix(void) {
    if (!failure.is_written || failure.policy != WAIT_FOR_FIX) return false;
    if (!failure.is_waiting) failure.was_paused = amc_is_paused();
    failure.is_waiting = true;
    amc_set_paused(true);
    return true;
}

void script_clear_failure(void) {
    amc_set_paused(failure.was_paused);
    forget();
}

bool script_failed_in_pause(void) {
    return failure.was_paused;
}

void script_end_waiting(void) {
    failure.policy = END_RUN;
}

/* Draws a paragraph, and moves the descriptor's position below it. */
static void draw_paragraph(amc_text_desc *style, const char *text, int length) {
    amc_draw_text(style, "%.*s", length, text);
    style->position.y += amc_text_measure(style, "%.*s", length, text).y + style->size;
}

void script_draw_failure(void) {
    if (!failure.is_waiting) return;
    amc_vec2 size = amc_window_size();
    double unit = fmin(size.x / 960, size.y / 600), margin = 40 * unit;
    amc_draw_on_screen(AMC_MAX_LAYER);
    amc_draw_rect(amc_rect(0, 0, size.x, size.y), 0x161A26E8);

    int headline = (int)strcspn(failure.text, "\n");
    const char *rest = failure.text + headline + (failure.text[headline] == '\n');
    amc_text_desc style = {.position = {margin, margin}, .wrap_width = size.x - 2 * margin};
    style.size = 26 * unit;
    style.color = 0xFF8F85FF;
    draw_paragraph(&style, failure.text, headline);
    style.size = 19 * unit;
    style.color = 0xD5DAE6FF;
    draw_paragraph(&style, rest, (int)strlen(rest));

    amc_draw_rect(amc_rect(0, size.y - 1.5 * margin, size.x, 1.5 * margin), 0x2A3145FF);
    style.position = amc_v2(margin, size.y - margin);
    amc_draw_text(&style, "Save a fix to go on. Ctrl+R starts again, and Escape quits.");
}
