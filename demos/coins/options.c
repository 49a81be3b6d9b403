#include "options.h"

#include "lineage.h"
#include "refuse.h"

#include <amc/app.h>
#include <amc/batch.h>

enum { STATUS_BAD_OPTION = 2 };

static bool forbid(bool given, const char *name, const char *reason) {
    return !given || REFUSE("--%s does not apply: %s", name, reason);
}

static bool check_shared_options(const amc_settings *shared) {
    const char *physics = "every episode has the same physics, so that scores can be compared";
    const char *repeat = "--seed repeats a run, and --save keeps it";
    const char *timing = "a run is thousands of Applications, and not one";
    return forbid(shared->hz > 0, "hz", physics) &&
           forbid(shared->substeps != 0, "substeps", physics) &&
           forbid(shared->stepper != AMC_STEPPER_TUNED, "stepper", physics) &&
           forbid(shared->record, "record", repeat) && forbid(shared->replay, "replay", repeat) &&
           forbid(shared->saves, "saves", repeat) && forbid(shared->report, "report", timing) &&
           forbid(shared->trace, "trace", timing);
}

static bool check_watching(const options *self) {
    const char *reason = "--watch does not evolve";
    return !self->watch ||
           (forbid(self->resume, "resume", reason) && forbid(self->save, "save", reason) &&
            forbid(self->generations != 0, "generations", reason) &&
            forbid(self->population != 0, "population", reason));
}

static bool read_seed(options *self, const char *text) {
    self->has_seed = text != NULL;
    return !text || seed_parse(text, &self->seed) ||
           REFUSE("--seed is \"%s\"; it must be a whole number from 0 to 2^64 - 1", text);
}

/* The shared --seed would not tell whether it was given, so the list has one of its own. */
bool options_parse(options *self, int argc, char **argv, int *status) {
    *self = (options){.speed = 2};
    const char *seed = NULL;
    const amc_option list[] = {
        {"generations", "evolve until there are N; 40, or the checkpoint's", "N",
         .integer = &self->generations, .min = 1, .max = MAX_GENERATIONS},
        {"population", "creatures in a generation; 64, or the checkpoint's", "N",
         .integer = &self->population, .min = MIN_POPULATION, .max = MAX_POPULATION},
        {"seed", "of the maps and the genes; 0, or the checkpoint's", "N", .text = &seed},
        {"threads", "episodes at once in each process; 0 for one to a core", "N",
         .integer = &self->threads, .max = AMC_BATCH_MAX_THREADS},
        {"csv", "write a row for each generation", "F", .text = &self->csv},
        {"save", "keep a checkpoint in a new file", "F", .text = &self->save},
        {"resume", "go on from a checkpoint, and keep it up to date", "F", .text = &self->resume},
        {"watch", "play a checkpoint's best creature, and do not evolve", "F",
         .text = &self->watch},
        {"speed", "of play in the window", "X", .number = &self->speed, .min = 0.1, .max = 100},
        {0},
    };
    amc_app_desc desc = {.name = PROGRAM_NAME,
                         .summary =
                             "Creatures evolve to collect coins. Of the shared options, "
                             "those of physics,\nrecordings, saves and reports do not apply.",
                         .options = list,
                         .argc = argc,
                         .argv = argv};
    if (!amc_parse_options(&desc, status)) return false;
    self->window = desc.settings;
    *status = STATUS_BAD_OPTION;
    return read_seed(self, seed) && check_shared_options(&self->window) && check_watching(self);
}
