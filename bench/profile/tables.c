#include "tables.h"

#include <string.h>

enum { LABEL_WIDTH = -17, NUMBER_WIDTH = 9 };

/* A table of names has at most the first number of rows. One of worst turns has the second, and any
 * further turn that is a spike. */
enum { MOST_NAMES = 10, USUAL_WORST_ROWS = 3 };

static const char *const TIMING_COLUMNS[] = {"mean", "p50", "p99", "max"};

static void write_timing(const table *out, amc_timing timing) {
    const double figures[] = {timing.mean, timing.p50, timing.p99, timing.max};
    for (size_t i = 0; i < 4; i++) table_milliseconds(out, NUMBER_WIDTH, figures[i]);
}

static void write_group_names(const table *out, const outcome *outcomes, size_t count) {
    table_begin_row(out, "head");
    table_cell(out, LABEL_WIDTH, "%s", "");
    for (size_t i = 0; i < count; i++) {
        table_markup(out, "<td colspan=\"4\">");
        fprintf(out->out, "%*s", out->format == FORMAT_HTML ? 0 : 4 * NUMBER_WIDTH,
                threads_label(&outcomes[i]));
        table_markup(out, "</td>");
    }
    table_end_row(out);
}

static void write_measure(const table *out, amc_measure measure, int depth, const outcome *outcomes,
                          size_t count) {
    if (!outcomes->measures[measure].count) return;
    table_begin_row(out, depth ? "phase" : "whole");
    table_cell(out, LABEL_WIDTH, "%*s%s", 2 * depth, "", measure_label(measure));
    for (size_t i = 0; i < count; i++) write_timing(out, outcomes[i].measures[measure]);
    table_end_row(out);
}

static void write_cpu(const table *out, bool of_ticks, const outcome *outcomes, size_t count) {
    if (!outcomes->measures[of_ticks ? AMC_MEASURE_TICK : AMC_MEASURE_FRAME].count) return;
    table_begin_row(out, "whole");
    table_cell(out, LABEL_WIDTH, "%s CPU time", of_ticks ? "tick" : "frame");
    for (size_t i = 0; i < count; i++)
        write_timing(out, of_ticks ? outcomes[i].tick_cpu : outcomes[i].frame_cpu);
    table_end_row(out);
}

static label describe_counts(const json_t *report) {
    const json_t *awake = json_object_get(report, "awake_bodies");
    const json_t *pairs = json_object_get(report, "pairs");
    const json_t *contacts = json_object_get(report, "contacts");
    label note;
    snprintf(
        note.text, sizeof note.text,
        "The mean step has %.0f awake bodies, %.0f pairs and %.0f contacts; the most are %.0f, "
        "%.0f and %.0f.",
        number_of(awake, "mean"), number_of(pairs, "mean"), number_of(contacts, "mean"),
        number_of(awake, "max"), number_of(pairs, "max"), number_of(contacts, "max"));
    return note;
}

void write_measures(const table *out, const study *done) {
    const outcome *outcomes = done->subject;
    size_t count = done->kind == STUDY_COMPARE ? done->count : 1;
    table_begin(out);
    if (count > 1) write_group_names(out, outcomes, count);
    table_begin_row(out, "head");
    table_cell(out, LABEL_WIDTH, "ms");
    for (size_t i = 0; i < 4 * count; i++)
        table_cell(out, NUMBER_WIDTH, "%s", TIMING_COLUMNS[i % 4]);
    table_end_row(out);

    for (amc_measure measure = 0; measure <= AMC_MEASURE_INPUT_DELAY; measure++) {
        bool is_phase = (measure > AMC_MEASURE_TICK && measure <= AMC_MEASURE_PUBLISH) ||
                        (measure > AMC_MEASURE_FRAME && measure <= AMC_MEASURE_PRESENT);
        write_measure(out, measure, is_phase, outcomes, count);
        for (amc_measure part = AMC_MEASURE_CONTINUOUS;
             measure == AMC_MEASURE_STEP && part <= AMC_MEASURE_SOLVE; part++)
            write_measure(out, part, 2, outcomes, count);
        if (measure == AMC_MEASURE_PUBLISH || measure == AMC_MEASURE_PRESENT)
            write_cpu(out, measure == AMC_MEASURE_PUBLISH, outcomes, count);
    }
    label counts = describe_counts(outcomes->report);
    table_end(out, outcomes->measures[AMC_MEASURE_TICK].count ? counts.text : NULL);
}

static void write_size(const table *out, const study *done, const outcome *result, int first_width,
                       int width) {
    const amc_timing *measures = result->measures;
    const amc_timing *tick = &measures[AMC_MEASURE_TICK], *frame = &measures[AMC_MEASURE_FRAME];
    bool is_scene = done->plan.is_scene;
    table_begin_row(out, "size");
    table_cell(out, first_width, "%zu", result->size);
    table_milliseconds(out, width, tick->p50);
    table_milliseconds(out, width, tick->p99);
    table_milliseconds(out, width, measures[AMC_MEASURE_STEP].p50);
    table_milliseconds(out, width, is_scene ? measures[AMC_MEASURE_PUBLISH].p50 : frame->p50);
    table_milliseconds(out, width, is_scene ? measures[AMC_MEASURE_SYNC].p50 : frame->p99);
    table_cell(out, width, "%.3f",
               (tick->p50 + (is_scene ? 0 : frame->p50)) * 1e6 / (double)result->size);
    table_cell(out, 16, "%s",
               turns_fit(done, result) ? "held"
               : rate_held(result)     ? "held, p99 over"
                                       : "not held");
    table_end_row(out);
}

void write_sizes(const table *out, const study *done) {
    static const char *const columns[2][6] = {
        {"tick ms", "p99 ms", "step ms", "frame ms", "p99 ms", "us each"},
        {"tick ms", "p99 ms", "step ms", "publish ms", "sync ms", "us a body"}};
    const char *varied = done->plan.varied;
    const int width = 11, first_width = strlen(varied) > 10 ? -24 : -10;

    table_begin(out);
    table_begin_row(out, "head");
    table_cell(out, first_width, "%.24s", varied);
    for (size_t i = 0; i < 6; i++) table_cell(out, width, "%s", columns[done->plan.is_scene][i]);
    table_cell(out, 16, "rate");
    table_end_row(out);
    for (size_t i = 0; i < done->count; i++)
        write_size(out, done, &done->outcomes[i], first_width, width);
    table_end(out, "Times are medians, except for those marked p99.");
}

typedef struct named_time {
    const char *list;
    const json_t *entry;
    double total;
} named_time;

/* Puts the entries of one list among the greatest so far, and returns the new count. */
static size_t keep_greatest(named_time *kept, size_t count, const json_t *report,
                            const char *list) {
    const json_t *entries = json_object_get(report, list);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        double total = timing_of(entry, "time_us").mean * number_of(entry, "count");
        if (total <= 0 || (count == MOST_NAMES && total <= kept[count - 1].total)) continue;
        size_t place = count < MOST_NAMES ? count++ : count - 1;
        for (; place > 0 && kept[place - 1].total < total; place--) kept[place] = kept[place - 1];
        kept[place] = (named_time){list, entry, total};
    }
    return count;
}

static void write_named_times(const table *out, const json_t *report, bool of_drawing) {
    named_time kept[MOST_NAMES];
    size_t count = 0;
    for (const char *const *list = NAMED_LISTS; *list; list++) {
        if ((strcmp(*list, "drawing") == 0) == of_drawing)
            count = keep_greatest(kept, count, report, *list);
    }
    if (!count) return;

    table_begin(out);
    table_begin_row(out, "head");
    table_cell(out, -8, "samples");
    for (size_t i = 0; i < 4; i++) table_cell(out, NUMBER_WIDTH, "%s", TIMING_COLUMNS[i]);
    table_last_cell(out, of_drawing ? "ms of drawing, by Manager" : "ms by name, the costliest");
    table_end_row(out);
    for (const named_time *each = kept; each < kept + count; each++) {
        table_begin_row(out, "size");
        table_cell(out, -8, "%.0f", number_of(each->entry, "count"));
        write_timing(out, timing_of(each->entry, "time_us"));
        label what = entry_label(each->list, each->entry);
        table_last_cell(out, of_drawing ? text_of(each->entry, "name") : what.text);
        table_end_row(out);
    }
    table_end(out, NULL);
}

void write_names(const table *out, const outcome *result) {
    write_named_times(out, result->report, false);
    write_named_times(out, result->report, true);
}

static void write_turn(const table *out, const json_t *turn, bool in_warm_up, bool shows_lateness) {
    static const char *const keys[] = {"wall_us", "cpu_us", "late_us"};
    const json_t *causes = json_object_get(turn, "causes");
    for (size_t i = 0; i < json_array_size(causes); i++) {
        const json_t *cause = json_array_get(causes, i);
        char number[32] = "";
        if (i == 0)
            snprintf(number, sizeof number, "%.0f%s", number_of(turn, "number"),
                     in_warm_up ? "*" : "");
        table_begin_row(out, i == 0 ? "size" : "phase");
        table_cell(out, -11, "%s", number);
        for (size_t k = 0; k < (shows_lateness ? 3 : 2); k++) {
            if (i == 0) table_milliseconds(out, NUMBER_WIDTH, number_of(turn, keys[k]) * 1e-6);
            if (i > 0) table_cell(out, NUMBER_WIDTH, "%s", "");
        }
        table_cell(out, 14, "%s", text_of(cause, "phase"));
        table_milliseconds(out, NUMBER_WIDTH, number_of(cause, "time_us") * 1e-6);
        table_last_cell(out, cause_label(cause).text);
        table_end_row(out);
    }
}

static void write_worst_turns(const table *out, const outcome *result, bool of_ticks) {
    const json_t *turns = worst_turns(result, of_ticks);
    if (!json_array_size(turns)) return;
    bool shows_lateness = of_ticks && result->has_deadlines, has_warm_up = false;
    table_begin(out);
    table_begin_row(out, "head");
    table_cell(out, -11, of_ticks ? "worst tick" : "worst frame");
    table_cell(out, NUMBER_WIDTH, "wall ms");
    table_cell(out, NUMBER_WIDTH, "CPU ms");
    if (shows_lateness) table_cell(out, NUMBER_WIDTH, "late ms");
    table_cell(out, 14, "phase");
    table_cell(out, NUMBER_WIDTH, "ms");
    table_last_cell(out, "cause");
    table_end_row(out);
    for (size_t i = 0; i < json_array_size(turns); i++) {
        const json_t *turn = json_array_get(turns, i);
        if (i >= USUAL_WORST_ROWS && !is_spike(result, of_ticks, turn)) continue;
        bool in_warm_up = is_in_warm_up(result, of_ticks, turn);
        has_warm_up |= in_warm_up;
        write_turn(out, turn, in_warm_up, shows_lateness);
    }
    table_end(out, has_warm_up ? "* in the warm-up, which the other figures leave out" : NULL);
}

void write_worst(const table *out, const outcome *result) {
    write_worst_turns(out, result, true);
    write_worst_turns(out, result, false);
}

void write_slowdowns(const table *out, const baseline *compared) {
    if (!compared->count) return;
    table_begin(out);
    table_begin_row(out, "head");
    table_cell(out, NUMBER_WIDTH, "baseline");
    table_cell(out, NUMBER_WIDTH, "now");
    table_cell(out, NUMBER_WIDTH, "times");
    table_last_cell(out, "what is slower, in ms of the mean tick or frame");
    table_end_row(out);
    for (size_t i = 0; i < compared->count; i++) {
        const slowdown *each = &compared->slowdowns[i];
        char ratio[32] = "new";
        if (each->before > 0) snprintf(ratio, sizeof ratio, "%.1f", each->now / each->before);
        table_begin_row(out, "size");
        table_milliseconds(out, NUMBER_WIDTH, each->before);
        table_milliseconds(out, NUMBER_WIDTH, each->now);
        table_cell(out, NUMBER_WIDTH, "%s", ratio);
        table_last_cell(out, each->what.text);
        table_end_row(out);
    }
    table_end(out, NULL);
}
