#include "context/settings.h"
#include "harness/orders.h"
#include "options/option.h"
#include "options/parser.h"
#include "platform/process.h"
#include "replay/options.h"

#include <amc/app.h>
#include <amc/internal/array.h>
#include <amc/internal/error.h>

#include <stdio.h>
#include <string.h>

enum { STATUS_OK, STATUS_FAILED, STATUS_BAD_OPTION };

static const amc_option *find_option(const amc_parser *p, const char *name, size_t length) {
    return amc_option_find(p->options, p->count, name, length);
}

static bool add_option(amc_parser *p, const amc_option *option) {
    int targets =
        !!option->flag + !!option->integer + !!option->natural + !!option->number + !!option->text;
    if (targets != 1 || (option->choices && !option->integer)) {
        return amc_refuse(p->program,
                          "option --%s needs exactly one target, and `integer` if it has choices",
                          option->name);
    }
    if (!amc_check_size(p->program, "the number of options", p->count + 1, AMC_MAX_OPTIONS))
        return false;
    /* The first of a name wins, so a later release's new option cannot break a program's own. */
    if (!find_option(p, option->name, strlen(option->name))) p->options[p->count++] = *option;
    return true;
}

static bool add_common_options(amc_parser *p) {
    static const char *const clocks[] = {"real", "lockstep", NULL};
    static const char *const steppers[] = {"tuned", "stock", NULL};
    amc_settings *s = &p->settings;
    const amc_option common[] = {
        {"headless", "no window", .flag = &s->headless},
        {"clock", "real with a window, lockstep without", .integer = &p->clock, .choices = clocks},
        {"single-thread", "run the ticks on the main thread", .flag = &s->single_thread},
        {"hz", "ticks a second", "N", .number = &s->hz, .min = AMC_MIN_HZ, .max = AMC_MAX_HZ},
        {"fps", "most pictures a second; 0 for no cap", "N", .number = &p->fps, .max = AMC_MAX_FPS},
        {"frames", "stop after N frames", .natural = &s->frames, .min = 1, .max = 1e15},
        {"seconds", "stop after S seconds on the chosen clock", "S", .number = &s->seconds,
         .min = 1e-6, .max = AMC_MAX_SECONDS},
        {"seed", "of the random streams", .natural = &s->seed},
        {"stepper", "amc's tuned step, or Chipmunk's own", .integer = &p->stepper,
         .choices = steppers},
        {"substeps", "sub-steps in each tick; 0 for none", "N", .integer = &p->substeps,
         .max = AMC_MAX_SUBSTEPS},
        {"precise", "spin briefly before each tick, to start it on time", .flag = &s->precise},
        {"stall-ms", "for testing: sleep at random where the threads meet", .number = &s->stall_ms,
         .max = AMC_MAX_STALL_MS},
        {"screenshot", "write the last frame; works headless", "F.png", .text = &s->screenshot},
        {"report", "write a summary of the run", "F.json", .text = &s->report},
        {"trace", "write a timeline in Chrome trace format", "F.json", .text = &s->trace},
        {"record", "write a recording of the run", "F", .text = &s->record},
        {"replay", "repeat a recorded run exactly", "F", .text = &s->replay},
        {"saves", "keep saves in this folder, or in " AMC_SAVES_IN_MEMORY, "DIR",
         .text = &s->saves},
        {"help", "show this text", .flag = &p->help},
        {"version", "show amc's version", .flag = &p->version},
    };
    _Static_assert(sizeof common == sizeof p->shared, "AMC_SHARED_OPTIONS must count these");
    memcpy(p->shared, common, sizeof common);
    for (size_t i = 0; i < AMC_COUNT_OF(common); i++) {
        if (!add_option(p, &common[i])) return false;
    }
    return true;
}

/* Abbreviations are refused, because one that works today would turn ambiguous when an option is
 * added. */
static bool take_option(void *user, const char *word, bool is_valid, const char *value) {
    amc_parser *p = user;
    if (strcmp(word, "-h") == 0) return p->help = true;
    const amc_option *option =
        strncmp(word, "--", 2) == 0 ? find_option(p, word + 2, strcspn(word + 2, "=")) : NULL;
    if (!option) return amc_refuse(p->program, "unknown option %s; try --help", word);
    if (!is_valid)
        return amc_refuse(p->program, "--%s %s", option->name,
                          option->flag ? "takes no value" : "needs a value");
    p->given[option - p->options] = true;
    return amc_option_set(p->program, option, value);
}

static bool read_arguments(amc_parser *p, int argc, char **argv) {
    const char *rest;
    return amc_arguments_visit(argc, argv, p->options, p->count, take_option, p, &rest) &&
           (!rest || amc_refuse(p->program, "unexpected argument \"%s\"; try --help", rest));
}

static bool finish_settings(amc_parser *p) {
    if (p->clock >= 0) p->settings.clock = p->clock == 0 ? AMC_CLOCK_REAL : AMC_CLOCK_LOCKSTEP;
    if (p->stepper >= 0)
        p->settings.stepper = p->stepper == 0 ? AMC_STEPPER_TUNED : AMC_STEPPER_STOCK;
    if (p->substeps >= 0) p->settings.substeps = p->substeps ? p->substeps : AMC_SUBSTEPS_OFF;
    if (p->substeps > 0 && p->stepper == 1)
        return amc_refuse(p->program,
                          "--stepper stock has no sub-steps; leave out it or --substeps");
    if (p->fps >= 0) p->settings.fps = p->fps == 0 ? AMC_FPS_UNCAPPED : p->fps;
    return p->fps <= 0 || amc_check_range(p->program, "--fps", p->fps, 1, AMC_MAX_FPS);
}

static void print_help(const amc_parser *p, const char *summary) {
    printf("Usage: %s [options]\n", p->program);
    if (summary) printf("%s\n", summary);
    for (size_t i = 0; i < p->count; i++) {
        if (i == p->own_count) printf("\nOptions of every amc program:\n");
        if (i == 0 && p->own_count) printf("\nOptions:\n");
        amc_option_print(&p->options[i], i < p->own_count);
    }
}

static int parse(amc_parser *p, const amc_app_desc *desc, bool has_orders) {
    for (const amc_option *option = desc->options; option && option->name; option++) {
        if (!add_option(p, option)) return STATUS_FAILED;
    }
    p->own_count = p->count;
    if (!add_common_options(p)) return STATUS_FAILED;
    int argc = desc->argc;
    char **argv = desc->argv;
    if (argc > 0 && !amc_arguments_to_utf8(&argc, &argv)) {
        amc_out_of_memory(p->program);
        return STATUS_FAILED;
    }
    bool is_valid = (argc <= 0 || read_arguments(p, argc, argv)) &&
                    (!has_orders || amc_parser_take_orders(p, argc > 0)) && finish_settings(p);
    return is_valid ? STATUS_OK : STATUS_BAD_OPTION;
}

bool amc_parse_options(amc_app_desc *desc, int *status) {
    if (!amc_check_given(__func__, "status", status)) return false;
    *status = STATUS_FAILED;
    if (!amc_check_given(__func__, "desc", desc) ||
        (desc->argc > 0 && !amc_check_given(__func__, "argv", desc->argv)))
        return false;
    if (!desc->name) desc->name = amc_process_name();

    amc_header defaults;
    amc_header_capture(&defaults, desc);
    amc_parser p = {.program = desc->name,
                    .settings = desc->settings,
                    .clock = -1,
                    .stepper = -1,
                    .substeps = -1,
                    .fps = -1};
    bool has_orders = amc_orders_load() && !amc_orders_are_claimed();
    *status = desc->argc > 0 || has_orders ? parse(&p, desc, has_orders) : STATUS_OK;
    if (*status != STATUS_OK) return false;
    if (p.help) print_help(&p, desc->summary);
    if (p.version) printf("%s (amc %s)\n", p.program, AMC_VERSION);
    desc->settings = p.settings;
    desc->argc = 0;
    if (p.help || p.version) return false;
    if (desc->settings.replay && !amc_header_restore(desc, &defaults)) *status = STATUS_FAILED;
    return *status == STATUS_OK;
}
