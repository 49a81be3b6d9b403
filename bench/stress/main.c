/* amc-stress: tries to break the runtime, and says how to repeat whatever does. */
#include "board.h"
#include "platform/terminal.h"
#include "platform/worker.h"
#include "program/rounds.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const char SUMMARY[] =
    "   or: amc-stress [options] -- PROGRAM [its options]\n"
    "Plays a program that is built on amc at random, and shrinks whatever breaks it to a few "
    "inputs.\n"
    "Without one it runs amc's own scenarios, and checks the runtime's promises as it goes.\n"
    "Of the shared options it takes --seconds (10), --seed, --stepper and --substeps. With a "
    "PROGRAM, --record "
    "F\n"
    "keeps a fault's recording there, and --frames, --clock and the like hold for every round.";

/* The session holds its samples, and so is too large for the stack. */
static session user_program = {{"amc-stress", .timeout = USUAL_TIMEOUT},
                               .growth_kb = USUAL_GROWTH_KB};

run_board *board;

static bool sets_what_rounds_choose(const amc_settings *s) {
    return s->clock || s->single_thread || s->hz != 0 || s->fps != 0 || s->frames || s->precise ||
           s->stall_ms != 0 || s->screenshot || s->report || s->trace || s->record;
}

static bool is_recorded(int scenario) {
    const char *name = scenario < 0 ? "" : SCENARIO_NAMES[scenario];
    return strcmp(name, "monkey") == 0 || strcmp(name, "stalls") == 0;
}

static const char *problem_with_scenarios(const run_plan *plan, const amc_settings *settings) {
    if (user_program.program.timeout != USUAL_TIMEOUT || user_program.growth_kb != USUAL_GROWTH_KB)
        return "--timeout and --growth-kb need a program, after --";
    if (user_program.suspects_leak) return "--leak needs a program, after --";
    if (plan->first.replay && !(is_recorded(plan->scenario) && plan->rounds == 1))
        return "--replay needs a program, or else --rounds 1 and --scenario monkey or stalls";
    if (sets_what_rounds_choose(settings) || settings->saves)
        return "of the shared options it takes only --seconds, --seed, --stepper and --substeps";
    return NULL;
}

static const char *problem_with_program(const run_plan *plan, const amc_settings *settings,
                                        bool in_process) {
    if (!*user_program.program.command) return "name a program after --";
    if (plan->scenario >= 0 || in_process || plan->first.restores)
        return "--scenario, --restores and --in-process are for amc's own scenarios, and not for a "
               "program";
    if (user_program.suspects_leak && !plan->first.replay)
        return "--leak needs --replay; rounds always look for leaks";
    if (settings->screenshot || settings->report || settings->trace || settings->precise)
        return "it takes no --screenshot, --report, --trace or --precise";
    if (settings->saves) return "it takes no --saves, since it keeps the program's saves in memory";
    if (settings->frames > (uint64_t)MAX_SAMPLES * FRAMES_PER_SAMPLE)
        return "a round has at most 131072 --frames; play more rounds";
    return NULL;
}

static bool read_options(int argc, char **argv, run_plan *plan, bool *in_process, int *status) {
    const amc_option options[] = {
        {"scenario", "only this one", .integer = &plan->scenario, .choices = SCENARIO_NAMES},
        {"rounds", "of each scenario, in place of --seconds", .natural = &plan->rounds, .min = 1,
         .max = 1e12},
        {"quick", "small rounds, for CI and valgrind", .flag = &plan->first.quick},
        {"restores", "in each round of the scenario rewind", .natural = &plan->first.restores,
         .min = 400, .max = 1e12},
        {"replay", "the recording that a failed round left", "F", .text = &plan->first.replay},
        {"in-process", "with no worker process and no watchdog, for a debugger",
         .flag = in_process},
        {"timeout", "seconds without a frame after which the PROGRAM has hung", "S",
         .number = &user_program.program.timeout, .min = 0.1, .max = 1e6},
        {"growth-kb", "how far the PROGRAM's heap may keep growing",
         .number = &user_program.growth_kb, .max = 1e12},
        {"leak", "with --replay, look for a leak even in a short recording",
         .flag = &user_program.suspects_leak},
        {0},
    };
    amc_app_desc desc = {.summary = SUMMARY, .argc = argc, .argv = argv, .options = options};
    bool has_program = user_program.program.command;
    if (has_program) desc.settings = unchosen_settings();
    desc.settings.seconds = 10;
    if (!amc_parse_options(&desc, status)) return false;
    plan->seconds = desc.settings.seconds;
    plan->first.seed = desc.settings.seed;
    plan->first.stepper = desc.settings.stepper;
    plan->first.substeps = desc.settings.substeps;
    user_program.settings = desc.settings;

    const char *problem = has_program ? problem_with_program(plan, &desc.settings, *in_process)
                                      : problem_with_scenarios(plan, &desc.settings);
    if (problem) fprintf(stderr, "amc-stress: %s\n", problem);
    *status = STATUS_BAD_OPTION;
    return !problem;
}

static bool make_scratch(scratch *files) {
    if (!bench_make_temporary_folder("amc-stress", files->folder, sizeof files->folder))
        return false;
    snprintf(files->recording, sizeof files->recording, "%s/round.amcr", files->folder);
    snprintf(files->map, sizeof files->map, "%s/round.tmx", files->folder);
    snprintf(files->sheet, sizeof files->sheet, "%s/round.bmp", files->folder);
    snprintf(files->picture, sizeof files->picture, "%s/round.png", files->folder);
    return true;
}

static void print_row(const char *name, const tally *row) {
    printf("%-10s %8" PRIu64 " %9.1f %15" PRIu64 " %15" PRIu64 "\n", name, row->rounds,
           row->seconds, (uint64_t)row->operations, (uint64_t)row->checks);
}

static void print_table(void) {
    printf("%-10s %8s %9s %15s %15s\n", "scenario", "rounds", "seconds", "operations", "checks");
    tally total = {0};
    for (int i = 0; i < SCENARIO_COUNT; i++) {
        const tally *row = &board->tallies[i];
        if (row->rounds || row->operations) print_row(SCENARIO_NAMES[i], row);
        total.rounds += row->rounds;
        total.seconds += row->seconds;
        total.operations += row->operations;
        total.checks += row->checks;
    }
    print_row("total", &total);
    for (int i = 0; i < SCENARIO_COUNT; i++) {
        const tally *row = &board->tallies[i];
        if (!row->restorable_rounds) continue;
        printf("%s: %" PRIu64 " restores, and %" PRIu64 " re-runs compared\n", SCENARIO_NAMES[i],
               row->restores, row->reruns);
    }
    if (board->rewind_heap_last) {
        printf("heap in the last round of rewind: %zu KiB once warm, %zu KiB at its end\n",
               board->rewind_heap_warm >> 10, board->rewind_heap_last >> 10);
    }
    if (board->heap_last) {
        printf("heap between rounds: %zu KiB once warm, %zu KiB at the end\n",
               board->heap_warm >> 10, board->heap_last >> 10);
    }
    fflush(stdout);
}

/* The command goes through amc's log, which can print UTF-8 on a Windows console. */
static void print_repeat(char *const *argv, const run_plan *plan) {
    fputs("amc-stress: FAILED. To repeat it:\n", stderr);
    char options[2 * BENCH_PATH_SIZE] = "";
    size_t length = 0;
    if (board->finished) {
        for (char *const *word = argv + 1; *word && length < sizeof options; word++)
            length += (size_t)snprintf(options + length, sizeof options - length, " %s", *word);
    } else {
        const stress_round *first = &plan->first;
        length = (size_t)snprintf(options, sizeof options,
                                  " --scenario %s --seed %" PRIu64 " --rounds 1 --stepper %s%s",
                                  SCENARIO_NAMES[board->scenario], board->seed,
                                  first->stepper == AMC_STEPPER_STOCK ? "stock" : "tuned",
                                  first->quick ? " --quick" : "");
        if (first->substeps)
            length += (size_t)snprintf(options + length, sizeof options - length, " --substeps %d",
                                       first->substeps < 0 ? 0 : first->substeps);
        if (first->restores)
            length += (size_t)snprintf(options + length, sizeof options - length,
                                       " --restores %" PRIu64, first->restores);
        if (board->relies_on_recording) {
            snprintf(options + length, sizeof options - length,
                     " --replay " BENCH_SHELL_QUOTE "%s" BENCH_SHELL_QUOTE,
                     first->replay ? first->replay : first->recording);
        }
    }
    amc_log(AMC_LOG_NOTE, "  %s%s", argv[0], options);
}

int main(int argc, char **argv) {
    run_plan plan = {.scenario = -1};
    bool in_process = false;
    int status;
    argv = bench_utf8_arguments(argv);
    user_program.program.command = split_command(&argc, argv);
    if (!read_options(argc, argv, &plan, &in_process, &status)) return status;
    if (user_program.program.command) {
        bench_ignore_write_signals();
        return stress_program(
            &user_program, &(rounds_desc){plan.rounds, plan.first.quick, plan.first.replay, argv});
    }

    bool is_new;
    board = bench_share_memory(sizeof *board, &is_new);
    if (!board || (is_new && !make_scratch(&board->files))) {
        perror(board ? "amc-stress: cannot make a temporary folder"
                     : "amc-stress: cannot share memory");
        return STATUS_FAILED;
    }
    const scratch *files = &board->files;
    plan.first.recording = files->recording;
    plan.first.picture = files->picture;
    plan.first.map = files->map;
    plan.first.sheet = files->sheet;

    if (in_process) run_rounds(&plan);
    bool passed = in_process || supervise_rounds(&plan);
    print_table();
    if (!passed) print_repeat(argv, &plan);

    if (!board->relies_on_recording) bench_remove_target(files->recording);
    bench_remove_target(files->picture);
    bench_remove_target(files->map);
    bench_remove_target(files->sheet);
    bench_remove_target(files->folder);
    return passed ? STATUS_PASSED : STATUS_FAILED;
}
