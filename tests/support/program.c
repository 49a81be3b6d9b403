#include "program.h"

#include "check.h"
#include "chosen_stepper.h"

#include "platform/clock.h"

#include <string.h>

enum { MAX_WORDS = 128 };

typedef struct command {
    const char *words[MAX_WORDS];
    size_t count;
    char emulator[sizeof AMC_EMULATOR];
} command;

static void add_word(command *line, const char *word) {
    assert_true(line->count + 1 < MAX_WORDS);
    line->words[line->count++] = word;
}

static void add_built_program(command *line, const char *path) {
    memcpy(line->emulator, AMC_EMULATOR, sizeof AMC_EMULATOR);
    for (char *word = strtok(line->emulator, " "); word; word = strtok(NULL, " "))
        add_word(line, word);
    add_word(line, path);
    /* The option goes first, so that a test's own --stepper overrides it. */
    if (chosen_stepper() == AMC_STEPPER_STOCK && strcmp(path, PROGRAM("bench")) != 0)
        add_word(line, "--stepper=stock");
    if (chosen_substeps() && strcmp(path, PROGRAM("bench")) != 0) add_word(line, "--substeps=4");
}

void program_start_argv(program *run, const char *input, const char *const *argv) {
    static const char built[] = AMC_BIN_DIR "/amc-";
    command line = {0};
    for (; *argv; argv++) {
        if (strncmp(*argv, built, sizeof built - 1) == 0)
            add_built_program(&line, *argv);
        else
            add_word(&line, *argv);
    }

    /* Calling scratch_path here would use up the paths that the test still holds. */
    static unsigned started;
    *run = (program){0};
    snprintf(run->out_path, PATH_CAPACITY, "%s/stdout-%u", scratch_folder(), ++started);
    snprintf(run->err_path, PATH_CAPACITY, "%s/stderr-%u", scratch_folder(), started);
    run->child = child_start(&(child_desc){line.words, input, run->out_path, run->err_path});
}

static void read_output(program *run) {
    snprintf(run->out, sizeof run->out, "%s", load_text(run->out_path));
    snprintf(run->err, sizeof run->err, "%s", load_text(run->err_path));
}

int program_wait(program *run) {
    run->status = child_wait(run->child);
    read_output(run);
    return run->status;
}

void program_await_output(program *run, const char *part) {
    for (;;) {
        bool has_ended = child_has_ended(run->child);
        read_output(run);
        if (strstr(run->out, part)) return;
        if (has_ended) fail_msg("it ended without printing \"%s\": %s", part, run->err);
        amc_clock_sleep(AMC_SECOND / 500);
    }
}
