/* amc-profile: does the timestep hold under this load, and if not, what eats it? */
#include "files.h"
#include "page.h"
#include "platform/paths.h"
#include "platform/terminal.h"
#include "table.h"
#include "trial/output.h"

#include <amc/physics.h>
#include <amc/render.h>

enum { STATUS_OK, STATUS_FAILED, STATUS_BAD_OPTION };

/* This is long enough for a pile to land, so that its cost is steady. */
static const double USUAL_SECONDS = 5;
static const double MAX_LOAD_MS = 10000;

static study work = {.plan = {.load.spike_period = 1}};

static struct {
    int scene, bodies;
    bool compare, capacity, sweep;
    const char *html;
    double budget_ms;
} asked;

static void draw_bodies(void *user) {
    (void)user;
    amc_painter painter = amc_draw_painter();
    amc_physics_debug_draw(&painter, AMC_DEBUG_SHAPES);
}

static void add_window(const amc_scene *scene) {
    if (!amc_renderer_add(NULL).id) {
        amc_fail("amc-profile: no renderer; try --headless");
        return;
    }
    amc_camera_fit((amc_bounds){{scene->low.x, scene->low.y}, {scene->high.x, scene->high.y}});
    amc_profile_show(true);
}

static bool refuse(const char *reason) {
    amc_log(AMC_LOG_ERROR, "amc-profile: %s", reason);
    return false;
}

static bool options_agree(const amc_trial *plan) {
    const amc_settings *settings = &plan->app.settings;
    int studies = asked.compare + asked.capacity + asked.sweep;
    if (studies > 1) return refuse("give only one of --compare, --capacity and --sweep");
    if (studies && (settings->record || settings->replay))
        return refuse("--record and --replay are for one run, and this makes several");
    if (asked.compare && settings->single_thread)
        return refuse("--compare runs on one thread too; leave out --single-thread");
    if (settings->seconds > 0 && plan->warm_up >= settings->seconds)
        return refuse("--warm-up must be shorter than the run; raise --seconds");
    return true;
}

static void complete_plan(void) {
    amc_trial *plan = &work.plan;
    amc_settings *settings = &plan->app.settings;
    work.kind = asked.compare    ? STUDY_COMPARE
                : asked.capacity ? STUDY_CAPACITY
                : asked.sweep    ? STUDY_SWEEP
                                 : STUDY_PLAIN;
    plan->scene = (amc_scene_kind)asked.scene;
    plan->bodies = asked.bodies ? (size_t)asked.bodies
                                : amc_scene_usual_size(plan->scene) * (asked.sweep ? 2 : 1);
    if (!settings->frames && settings->seconds == 0 && !settings->replay)
        settings->seconds = USUAL_SECONDS + fmax(plan->warm_up, 0);
    if (study_has_sizes(&work)) settings->headless = true;
    if (!settings->headless || settings->screenshot) plan->dress = add_window;
}

static bool save_page(const verdict *found, char *const *argv) {
    FILE *file = bench_open_file(asked.html, "wb");
    if (!file) return cannot_write(asked.html);
    write_page(file, &work, found, argv);
    bool failed = ferror(file);
    return (fclose(file) == 0 && !failed) || cannot_write(asked.html);
}

static void print(const verdict *found) {
    if (study_has_sizes(&work)) {
        write_sizes(stdout, TABLE_TEXT, &work);
        putchar('\n');
    }
    printf("%s\n\n", found->subject);
    write_measures(stdout, TABLE_TEXT, &work);
    putchar('\n');
    for (size_t i = 0; i < found->count; i++) puts(found->sentences[i]);
}

int main(int argc, char **argv) {
    const char *scenes[AMC_SCENE_KINDS + 1] = {0};
    for (amc_scene_kind kind = 0; kind < AMC_SCENE_KINDS; kind++)
        scenes[kind] = amc_scene_name(kind);

    amc_trial *plan = &work.plan;
    amc_load *load = &plan->load;
    const amc_option options[] = {
        {"scene", "what to simulate", .integer = &asked.scene, .choices = scenes},
        {"bodies", "how many; by default the scene's usual number", .integer = &asked.bodies,
         .min = 1, .max = AMC_SCENE_MAX_BODIES},
        {"tick-load-ms", "busy work in each tick", .number = &load->tick_ms, .max = MAX_LOAD_MS},
        {"frame-load-ms", "busy work in each frame", .number = &load->frame_ms, .max = MAX_LOAD_MS},
        {"tick-spike-ms", "more of it in an occasional tick", .number = &load->tick_spike_ms,
         .max = MAX_LOAD_MS},
        {"frame-spike-ms", "more of it in an occasional frame", .number = &load->frame_spike_ms,
         .max = MAX_LOAD_MS},
        {"spike-every", "seconds between spikes", "S", .number = &load->spike_period, .min = 0.001,
         .max = 3600},
        {"cpu-hogs", "threads that compete for the cores", .integer = &load->cpu_hogs,
         .max = AMC_MAX_CPU_HOGS},
        {"warm-up", "seconds left out; by default a tenth of the run, up to 1", "S",
         .number = &plan->warm_up, .max = 3600},
        {"compare", "run the same load on one thread too", .flag = &asked.compare},
        {"capacity", "find the most bodies that hold the rate", .flag = &asked.capacity},
        {"sweep", "show the median cost at six sizes, up to --bodies", .flag = &asked.sweep},
        {"html", "write a page of plots", "F", .text = &asked.html, .unrecorded = true},
        {"budget-ms", "exit 1 if the tick's p99 is over this", .number = &asked.budget_ms,
         .min = 1e-6, .max = 1e6, .unrecorded = true},
        {0},
    };
    plan->warm_up = AMC_USUAL_WARM_UP;
    plan->app = (amc_app_desc){
        .name = "amc-profile",
        .summary = "Runs a scene under load for 5 seconds on the real clock, and says whether the "
                   "timestep holds.",
        .draw = draw_bodies,
        .argc = argc,
        .argv = argv,
        .options = options,
        .settings.clock = AMC_CLOCK_REAL,
    };
    int status = STATUS_OK;
    if (!amc_parse_options(&plan->app, &status)) return status;
    complete_plan();
    if (!options_agree(plan)) return STATUS_BAD_OPTION;

    bench_ignore_write_signals();
    if (!try_files(&plan->app.settings, asked.html) || !study_run(&work)) return STATUS_FAILED;
    verdict found = verdict_of(&work, asked.budget_ms);
    print(&found);
    bool printed = amc_output_flush("amc-profile");
    bool saved = !asked.html || save_page(&found, bench_utf8_arguments(argv));
    return printed && saved && !found.over_budget ? STATUS_OK : STATUS_FAILED;
}
