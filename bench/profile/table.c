#include "table.h"

#include "verdict.h"

#include <stdarg.h>

enum { LABEL_WIDTH = -17, NUMBER_WIDTH = 9 };

typedef struct table {
    FILE *out;
    bool is_html;
} table;

static void markup(const table *self, const char *html) {
    if (self->is_html) fputs(html, self->out);
}

/* `style` is the row's class in HTML. */
static void begin_row(const table *self, const char *style) {
    if (self->is_html) fprintf(self->out, "<tr class=\"%s\">", style);
}

static void end_row(const table *self) {
    markup(self, "</tr>");
    fputc('\n', self->out);
}

/* As in printf, a negative width aligns to the left. */
AMC_PRINTF(3, 4) static void cell(const table *self, int width, const char *format, ...) {
    char text[64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    markup(self, "<td>");
    fprintf(self->out, "%*s", self->is_html ? 0 : width, text);
    markup(self, "</td>");
}

static void milliseconds(const table *self, int width, double seconds) {
    cell(self, width, "%.*f", seconds < 1 ? 3 : 0, seconds * 1e3);
}

static void write_group_names(const table *self, const amc_outcome *outcomes, size_t count) {
    begin_row(self, "head");
    cell(self, LABEL_WIDTH, "%s", "");
    for (size_t i = 0; i < count; i++) {
        markup(self, "<td colspan=\"4\">");
        fprintf(self->out, "%*s", self->is_html ? 0 : 4 * NUMBER_WIDTH,
                threads_label(&outcomes[i]));
        markup(self, "</td>");
    }
    end_row(self);
}

static void write_measure(const table *self, amc_measure measure, const amc_outcome *outcomes,
                          size_t count) {
    bool is_phase = measure_is_phase(measure);
    begin_row(self, is_phase ? "phase" : "whole");
    cell(self, LABEL_WIDTH, "%s%s", is_phase ? "  " : "", measure_label(outcomes, measure));
    for (size_t i = 0; i < count; i++) {
        const amc_timing *timing = &outcomes[i].measures[measure];
        const double figures[] = {timing->mean, timing->p50, timing->p99, timing->max};
        for (size_t column = 0; column < 4; column++)
            milliseconds(self, NUMBER_WIDTH, figures[column]);
    }
    end_row(self);
}

void write_measures(FILE *out, table_format format, const study *done) {
    static const char *const columns[] = {"mean", "p50", "p99", "max"};
    const table self = {out, format == TABLE_HTML};
    size_t count = done->kind == STUDY_COMPARE ? done->count : 1;

    markup(&self, "<table>\n");
    if (count > 1) write_group_names(&self, done->subject, count);
    begin_row(&self, "head");
    cell(&self, LABEL_WIDTH, "ms");
    for (size_t i = 0; i < 4 * count; i++) cell(&self, NUMBER_WIDTH, "%s", columns[i % 4]);
    end_row(&self);
    for (amc_measure measure = 0; (int)measure < AMC_OUTCOME_MEASURES; measure++) {
        if (done->subject->measures[measure].count)
            write_measure(&self, measure, done->subject, count);
    }
    markup(&self, "</table>\n");
}

static void write_size(const table *self, const amc_outcome *outcome, int width) {
    const amc_timing *measures = outcome->measures, *tick = &measures[AMC_MEASURE_TICK];
    begin_row(self, "size");
    cell(self, -8, "%zu", outcome->bodies);
    milliseconds(self, width, tick->p50);
    milliseconds(self, width, tick->p99);
    milliseconds(self, width, measures[AMC_MEASURE_STEP].p50);
    milliseconds(self, width, measures[AMC_MEASURE_PUBLISH].p50);
    milliseconds(self, width, measures[AMC_MEASURE_SYNC].p50);
    cell(self, width, "%.3f", tick->p50 * 1e6 / (double)outcome->bodies);
    cell(self, 16, "%s", rate_label(outcome));
    end_row(self);
}

void write_sizes(FILE *out, table_format format, const study *done) {
    static const char *const columns[] = {"tick ms",    "p99 ms",  "step ms",
                                          "publish ms", "sync ms", "us a body"};
    const int width = 11;
    const table self = {out, format == TABLE_HTML};

    markup(&self, "<table>\n");
    begin_row(&self, "head");
    cell(&self, -8, "bodies");
    for (size_t i = 0; i < sizeof columns / sizeof *columns; i++)
        cell(&self, width, "%s", columns[i]);
    cell(&self, 16, "rate");
    end_row(&self);
    for (size_t i = 0; i < done->count; i++) write_size(&self, &done->outcomes[i], width);
    markup(&self, "</table>\n<p>");
    fputs("Times are medians, except for the tick's p99.", out);
    markup(&self, "</p>");
    fputc('\n', out);
}
