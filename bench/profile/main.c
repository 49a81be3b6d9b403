/* amc-profile: does the timestep hold under this load, and if not, what eats it? */
#include "files.h"
#include "page.h"
#include "platform/terminal.h"
#include "scene_program.h"
#include "tables.h"
#include "trial/output.h"

#include <amc/log.h>

#include <stdlib.h>
#include <string.h>

enum { MAX_LOAD_MS = 10000 };

static const char SUMMARY[] =
    "   or: amc-profile [options] -- PROGRAM [its options]\n"
    "Runs a scene, or any program that is built on amc, for 5 seconds on the real clock.\n"
    "It says whether the timestep holds, and what took the time of the worst ticks and frames.";

static study work = {.plan = {.load.spike_period = 1, .warm_up = USUAL_WARM_UP},
                     .program = {"amc-profile", .timeout = USUAL_TIMEOUT}};

static baseline compared = {.tolerance = 25};

static struct {
    int scene, bodies;
    bool compare, capacity, sweep;
    const char *vary, *html, *baseline, *replay;
    double budget_ms;
} asked;

/* A recording of a scene stores those of these options that are not marked. */
static const amc_option *list_options(bool for_a_program) {
    static const char *scenes[AMC_SCENE_KINDS + 1];
    for (amc_scene_kind kind = 0; kind < AMC_SCENE_KINDS; kind++)
        scenes[kind] = amc_scene_name(kind);
    static amc_option options[] = {
        {"scene", "what to simulate, without a PROGRAM", .integer = &asked.scene,
         .choices = scenes},
        {"bodies", "how many; by default the scene's usual number", .integer = &asked.bodies,
         .min = 1, .max = AMC_SCENE_MAX_BODIES},
        {"tick-load-ms", "busy work in each tick", .number = &work.plan.load.tick_ms,
         .max = MAX_LOAD_MS},
        {"frame-load-ms", "busy work in each frame", .number = &work.plan.load.frame_ms,
         .max = MAX_LOAD_MS},
        {"tick-spike-ms", "more of it in an occasional tick",
         .number = &work.plan.load.tick_spike_ms, .max = MAX_LOAD_MS},
        {"frame-spike-ms", "more of it in an occasional frame",
         .number = &work.plan.load.frame_spike_ms, .max = MAX_LOAD_MS},
        {"spike-every", "seconds between spikes", "S", .number = &work.plan.load.spike_period,
         .min = 0.001, .max = 3600},
        {"cpu-hogs", "threads that compete for the cores", .integer = &work.plan.load.cpu_hogs,
         .max = MAX_CPU_HOGS},
        {"warm-up", "seconds left out; by default a tenth of the run, up to 1", "S",
         .number = &work.plan.warm_up, .max = 3600},
        {"compare", "run the same load on one thread too", .flag = &asked.compare,
         .unrecorded = true},
        {"capacity", "find the largest size that holds the rate", .flag = &asked.capacity},
        {"sweep", "show the median cost at six sizes", .flag = &asked.sweep},
        {"vary", "the PROGRAM's own option that gives its size, for those two", "NAME",
         .text = &asked.vary, .unrecorded = true},
        {"html", "write a page of plots", "F", .text = &asked.html, .unrecorded = true},
        {"budget-ms", "exit 1 if the tick's p99 is over this", .number = &asked.budget_ms,
         .min = 1e-6, .max = 1e6, .unrecorded = true},
        {"baseline", "say what is slower than in this report; exit 1 if a tick or frame is",
         "F.json", .text = &asked.baseline, .unrecorded = true},
        {"tolerance", "how much slower than the baseline is allowed", "PERCENT",
         .number = &compared.tolerance, .max = 1e6, .unrecorded = true},
        {"timeout", "seconds without a frame after which the PROGRAM has hung", "S",
         .number = &work.program.timeout, .min = 0.1, .max = 1e6, .unrecorded = true},
        {0},
        {0},
    };
    /* A program's recording is not one for amc to restore this tool's options from. */
    if (for_a_program) {
        options[sizeof options / sizeof *options - 2] =
            (amc_option){"replay", "profile a recorded run", "F", .text = &asked.replay};
    }
    return options;
}

static bool refuse(const char *reason) {
    amc_log(AMC_LOG_ERROR, "amc-profile: %s", reason);
    return false;
}

static bool options_agree(char *const *command) {
    const amc_settings *settings = &work.plan.settings;
    bool has_sizes = asked.capacity || asked.sweep;
    if (command && !*command) return refuse("name a program after --");
    if (command && (asked.scene || asked.bodies))
        return refuse("--scene and --bodies are for a scene, and not for a program");
    if (asked.vary && !(command && has_sizes))
        return refuse("--vary needs a program, and --capacity or --sweep");
    if (command && has_sizes && !asked.vary)
        return refuse("say which of the program's options gives its size, as in --vary creatures");
    if (asked.compare + asked.capacity + asked.sweep > 1)
        return refuse("give only one of --compare, --capacity and --sweep");
    if (settings->record && (has_sizes || asked.compare))
        return refuse("--record is for one run, and this makes several");
    if (settings->saves)
        return refuse("it takes no --saves, since it keeps the program's saves in memory");
    if (settings->replay && has_sizes) return refuse("a replay has the size that was recorded");
    if (asked.compare && settings->single_thread)
        return refuse("--compare runs on one thread too; leave out --single-thread");
    if (settings->seconds > 0 && work.plan.warm_up >= settings->seconds)
        return refuse("--warm-up must be shorter than the run; raise --seconds");
    return true;
}

static size_t scene_size(void) {
    return asked.bodies ? (size_t)asked.bodies : amc_scene_usual_size((amc_scene_kind)asked.scene);
}

/* A scene's process is given the same options, so that a recording has them. A replay gets them
 * from there. */
static void complete_plan(char *const *command, char *const *argv) {
    static char *name_alone[2];
    name_alone[0] = argv[0];
    plan *first = &work.plan;
    work.kind = asked.compare    ? STUDY_COMPARE
                : asked.capacity ? STUDY_CAPACITY
                : asked.sweep    ? STUDY_SWEEP
                                 : STUDY_PLAIN;
    if (study_has_sizes(&work)) first->settings.headless = true;
    work.program.command = command ? command : first->settings.replay ? name_alone : argv;
    first->is_scene = !command;
    first->name = command ? command[0] : amc_scene_name((amc_scene_kind)asked.scene);
    first->varied = !command ? "bodies" : asked.vary;
    if (command && asked.vary) first->varied += strspn(asked.vary, "-");
    if (!command) work.range = (size_range){1, AMC_SCENE_MAX_BODIES, scene_size(), asked.bodies};
}

static bool save_page(const verdict *found, char *const *argv) {
    FILE *file = bench_open_file(asked.html, "wb");
    if (!file) return cannot_write(asked.html);
    write_page(file, &work, &compared, found, argv);
    bool failed = ferror(file);
    return (fclose(file) == 0 && !failed) || cannot_write(asked.html);
}

static void print_line(const char *line) {
    write_text(stdout, FORMAT_TEXT, line);
    putchar('\n');
}

static void print(const verdict *found) {
    const table out = {stdout, FORMAT_TEXT};
    if (study_has_sizes(&work)) write_sizes(&out, &work);
    print_line(found->subject);
    putchar('\n');
    write_measures(&out, &work);
    write_names(&out, work.subject);
    write_worst(&out, work.subject);
    write_slowdowns(&out, &compared);
    for (size_t i = 0; i < found->count; i++) print_line(found->sentences[i]);
}

static int run_study(char *const *argv) {
    if (!launcher_open(&work.program)) return STATUS_FAILED;
    bool ran = study_run(&work);
    launcher_close(&work.program);
    if (!ran) return work.status;

    if (compared.report) baseline_compare(&compared, work.subject);
    verdict found = verdict_of(&work, asked.budget_ms, &compared);
    print(&found);
    bool printed = amc_output_flush("amc-profile");
    bool saved = !asked.html || save_page(&found, argv);
    return printed && saved && !found.fails ? STATUS_OK : STATUS_FAILED;
}

int main(int argc, char **argv) {
    char **words = bench_utf8_arguments(argv);
    char *const *command = split_command(&argc, words);
    bool is_scene_process = !command && getenv(HARNESS_VARIABLE);
    amc_app_desc app = {.name = "amc-profile",
                        .summary = SUMMARY,
                        .argc = argc,
                        .argv = words,
                        .options = list_options(command),
                        .settings = is_scene_process ? (amc_settings){0} : unchosen_settings()};
    int status = STATUS_OK;
    if (!amc_parse_options(&app, &status)) return status;
    if (is_scene_process) return run_scene(app, (amc_scene_kind)asked.scene, scene_size());

    work.plan.settings = app.settings;
    if (command) work.plan.settings.replay = asked.replay;
    if (!options_agree(command)) return STATUS_BAD_OPTION;
    complete_plan(command, words);

    bench_ignore_write_signals();
    if (!try_files(&work.plan.settings, asked.html, asked.baseline)) return STATUS_FAILED;
    bool has_baseline = !asked.baseline || baseline_read(&compared, asked.baseline);
    status = has_baseline ? run_study(words) : STATUS_BAD_OPTION;
    study_free(&work);
    json_decref(compared.report);
    return status;
}
