/* Short headless runs that write any of amc's four files. */
#ifndef AMC_TESTS_FILES_OUTPUTS_H
#define AMC_TESTS_FILES_OUTPUTS_H

#include "support/fixture.h"
#include "support/program.h"

/* OUTPUTS counts the outputs that this build can write. A screenshot needs the renderer. */
typedef enum output {
    RECORDING,
    TRACE,
    REPORT,
    SCREENSHOT,
    OUTPUTS = SCREENSHOT + AMC_TEST_HAS_RENDER
} output;

enum { RUN_FRAMES = 600 };

/* These are the words by which errors name each output. */
extern const char *const output_nouns[];

void set_output(amc_settings *settings, output which, const char *path);
amc_settings writing(output which, const char *path);

/* Describes a run of RUN_FRAMES, whose `cleanup` writes "cleaned" in the journal. */
amc_app_desc run_desc(amc_settings settings);

/* Makes the run that run_desc describes, and returns its status. `midway` may be null, and is
 * called between frames. */
int run_with(amc_settings settings, void (*midway)(void));

/* Asserts that the file holds all that such a run writes, and nothing else. */
void assert_whole(output which, const char *path);

/* Asserts that a run is refused if it gives `path` to any one output, and `other` to any other. */
void assert_every_pair_refused(const char *path, const char *other);

#endif
