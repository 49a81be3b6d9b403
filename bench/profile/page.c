#include "page.h"

#include "plot.h"
#include "tables.h"

static const char HEAD[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<style>\n"
    ":root { color-scheme: light dark; --ink: #1c2430; --soft: #5b6675; --rule: #dde2e8; "
    "--paper: #fff }\n"
    "@media (prefers-color-scheme: dark) {\n"
    "  :root { --ink: #e4e9f0; --soft: #97a3b3; --rule: #2c3542; --paper: #12171e } }\n"
    "body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper); "
    "max-width: 960px; margin: 2em auto; padding: 0 1em }\n"
    "h1 { font-size: 1.35em; line-height: 1.3; padding-left: .6em; border-left: 6px solid }\n"
    "h1.good { border-color: #2f9e55 } h1.bad { border-color: #e5484d }\n"
    "p { color: var(--soft) } p, li, h1 { overflow-wrap: anywhere }\n"
    "main { display: flex; flex-wrap: wrap; gap: 1.6em 20px; margin: 2em 0 }\n"
    "figure { margin: 0; flex: 0 1 470px } figure.wide { flex-basis: 100% }\n"
    "figcaption { color: var(--soft) } figcaption b { color: var(--ink); margin-right: .5em }\n"
    "figcaption span { white-space: nowrap; margin-right: .5em }\n"
    "figcaption span::before { content: ''; display: inline-block; width: 1em; height: 3px; "
    "margin-right: .3em; vertical-align: middle; background: var(--c) }\n"
    ".c0 { --c: #2f7de1 } .c1 { --c: #e8890c } .c2 { --c: #a063e0 } .c3 { --c: #1fa187 }\n"
    "svg { width: 100% } text { font-size: 12px; fill: var(--soft) }\n"
    ".middle { text-anchor: middle } .end { text-anchor: end }\n"
    "polyline { fill: none; stroke: var(--c); stroke-width: 1.5; stroke-linejoin: round }\n"
    "circle, rect { fill: var(--c) } .shade { fill: var(--rule); opacity: .5 }\n"
    ".grid { stroke: var(--rule) } .whisker { stroke: var(--soft) }\n"
    ".budget { stroke: #e5484d; stroke-dasharray: 6 4 }\n"
    "section { overflow-x: auto; margin: 2em 0 }\n"
    "table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }\n"
    "td { text-align: right; padding: .15em .6em; white-space: pre }\n"
    ".left, .name { text-align: left } .name { white-space: normal; overflow-wrap: anywhere; "
    "width: 50%; min-width: 16em; padding-left: 1.4em }\n"
    ".head { font-weight: 600 }\n"
    ".whole, .size { border-top: 1px solid var(--rule) } .phase { color: var(--soft) }\n"
    "</style>\n";

static void write_element(FILE *out, const char *tag, const char *text) {
    fprintf(out, "<%s>", tag);
    write_text(out, FORMAT_HTML, text);
    fprintf(out, "</%s>\n", tag);
}

static void write_verdict(FILE *out, const verdict *found) {
    fprintf(out, "<h1 class=\"%s\">", found->is_good ? "good" : "bad");
    write_text(out, FORMAT_HTML, found->sentences[found->headline]);
    fputs("</h1>\n", out);
    write_element(out, "p", found->subject);
    fputs("<ul>\n", out);
    for (size_t i = 0; i < found->count; i++) {
        if (i != found->headline) write_element(out, "li", found->sentences[i]);
    }
    fputs("</ul>\n", out);
}

static void write_timeline(FILE *out, const char *title, const outcome *result) {
    const track *tracks[] = {&result->tick, &result->frame, &result->tick_late};
    static const char *const names[] = {"tick", "frame", "tick lateness"};
    plot timeline = {title, "seconds; each point is the worst in its slice of time",
                     .is_wide = true, .budget_ms = tick_budget(result) * 1e3,
                     .warm_up = result->warm_up};
    for (size_t i = 0; i < (result->has_deadlines ? 3 : 2); i++) {
        plot_line *line = plot_add_line(&timeline, names[i]);
        for (size_t slice = 0; slice < HISTORY_SLICES; slice++)
            plot_add_point(line, (double)slice * tracks[i]->slice_seconds, tracks[i]->worst[slice]);
    }
    write_plot(out, &timeline);
}

static void add_curve(plot *onto, const char *name, const track *samples) {
    plot_line *line = plot_add_line(onto, name);
    for (size_t i = 0; i < CURVE_POINTS; i++)
        plot_add_point(line, 3.0 * (double)i / (CURVE_POINTS - 1), samples->curve[i]);
}

/* `single` is the same load on one thread, or null. */
static void write_distributions(FILE *out, const outcome *subject, const outcome *single) {
    plot cost = {"Cost", "percentile", PLOT_NINES, PLOT_LOG,
                 .budget_ms = tick_budget(subject) * 1e3};
    plot lateness = cost;
    lateness.title = "Tick lateness";
    add_curve(&cost, "tick", &subject->tick);
    add_curve(&cost, "frame", &subject->frame);
    add_curve(&lateness, threads_label(subject), &subject->tick_late);
    if (single) {
        add_curve(&cost, "tick, one thread", &single->tick);
        add_curve(&lateness, threads_label(single), &single->tick_late);
    }
    cost.is_wide = !subject->has_deadlines || !subject->has_physics;
    if (!cost.is_wide) write_plot(out, &lateness);
    write_plot(out, &cost);
}

static void write_growth(FILE *out, const study *done) {
    plot growth = {"Cost by size", done->plan.varied, .is_wide = true, .marks_points = true,
                   .budget_ms = tick_budget(done->subject) * 1e3};
    plot_line *p50 = plot_add_line(&growth, "tick p50");
    plot_line *frame = plot_add_line(&growth, "frame p50");
    plot_line *p99 = plot_add_line(&growth, "tick p99");
    for (const outcome *each = done->outcomes; each < done->outcomes + done->count; each++) {
        double size = (double)each->size;
        plot_add_point(p50, size, each->measures[AMC_MEASURE_TICK].p50);
        plot_add_point(p99, size, each->measures[AMC_MEASURE_TICK].p99);
        plot_add_point(frame, size, each->measures[AMC_MEASURE_FRAME].p50);
    }
    write_plot(out, &growth);
}

static void write_plots(FILE *out, const study *done) {
    const outcome *subject = done->subject;
    const outcome *single =
        done->kind == STUDY_COMPARE && done->count > 1 ? &done->outcomes[1] : NULL;
    fputs("<main>\n", out);
    if (study_has_sizes(done)) write_growth(out, done);
    write_timeline(out, single ? "Timeline on two threads" : "Timeline", subject);
    if (single) write_timeline(out, "Timeline on one thread", single);
    write_distributions(out, subject, single);
    if (subject->has_physics) {
        write_bars(out, "Phases of a tick", &subject->measures[AMC_MEASURE_COMMANDS],
                   AMC_MEASURE_PUBLISH - AMC_MEASURE_TICK);
    }
    if (subject->measures[AMC_MEASURE_SOLVE].count) {
        write_bars(out, "Parts of the step", &subject->measures[AMC_MEASURE_CONTINUOUS],
                   MEASURES - AMC_MEASURE_CONTINUOUS);
    }
    write_bars(out, "Phases of a frame", &subject->measures[AMC_MEASURE_INPUT],
               AMC_MEASURE_PRESENT - AMC_MEASURE_FRAME);
    fputs("</main>\n", out);
}

void write_page(FILE *out, const study *done, const baseline *compared, const verdict *found,
                char *const *argv) {
    const table html = {out, FORMAT_HTML};
    fputs(HEAD, out);
    write_element(out, "title", found->subject);
    write_verdict(out, found);
    write_slowdowns(&html, compared);
    write_worst(&html, done->subject);
    write_plots(out, done);
    if (study_has_sizes(done)) write_sizes(&html, done);
    write_measures(&html, done);
    write_names(&html, done->subject);

    fputs("<p>amc " AMC_VERSION ": <code>amc-profile", out);
    while (*++argv) {
        fputc(' ', out);
        write_text(out, FORMAT_HTML, *argv);
    }
    fputs("</code></p>\n</html>\n", out);
}
