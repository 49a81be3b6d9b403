/* A launcher runs a user's program under amc's harness, as often as a tool needs. It gives each run
 * its orders, and follows its status. docs/internals/harness.md lists both. */
#ifndef AMC_LAUNCH_LAUNCHER_H
#define AMC_LAUNCH_LAUNCHER_H

#include "platform/paths.h"

#include <amc/options.h>

/* A program that a tool runs has this variable in its environment. */
#define HARNESS_VARIABLE "AMC_HARNESS"

/* A program has this many seconds, by default, to show that it is alive. */
enum { USUAL_TIMEOUT = 10 };

typedef struct launcher {
    /* The tool sets these three. Errors begin with its name. The command ends in null. */
    const char *tool;
    char *const *command;
    double timeout;

    /* This is set once the user has asked the tool to stop. */
    bool interrupted;
    char folder[BENCH_PATH_SIZE - 32];
    FILE *orders;
} launcher;

/* Returns the words after the first "--", and cuts `*argc` short of that. Returns null if there is
 * none. */
char *const *split_command(int *argc, char *const *argv);

/* Makes the folder, and takes over Ctrl-C. If that fails, it logs why and returns false. */
bool launcher_open(launcher *self);

/* Removes the launcher's own files, and then the folder if nothing else is in it. */
void launcher_close(launcher *self);

/* Gives the path of a file in the folder. */
void launcher_path(const launcher *self, const char *name, char path[BENCH_PATH_SIZE]);

/* These add to the orders of the next run. */
void launcher_order(launcher *self, const char *name, const char *format, ...) AMC_PRINTF(3, 4);
void launcher_order_settings(launcher *self, const amc_settings *settings);

/* Returns settings to parse a tool's options into. Zero is a seed and a stepper, so these two start
 * as values that launcher_order_settings does not pass on. */
amc_settings unchosen_settings(void);
bool has_chosen_seed(const amc_settings *settings);

typedef struct launch_desc {
    /* The program's output goes to this file, or else where the tool's does. */
    const char *output;
    /* The run has hung after so many seconds without a frame. With zero it never has. */
    double patience;
    /* The run is only to answer the order `describe`. */
    bool only_describes;
    /* If this is set and stderr is a terminal, the progress is shown there under this label. */
    const char *label;
    /* If this is set, it gets each line of the status that the launcher does not know. */
    void (*read_line)(void *user, const char *word, const char *rest);
    void *user;
} launch_desc;

typedef enum launch_end {
    /* The process ended by itself, well or not. */
    LAUNCH_ENDED,
    LAUNCH_HUNG,
    /* The user would not wait for the run to stop. */
    LAUNCH_ABANDONED,
    /* The tool cannot work on this program, and an error has said why. */
    LAUNCH_UNFIT,
    /* The tool could not do its own part, and an error has said why. */
    LAUNCH_FAILED
} launch_end;

enum { STATUS_LINE_SIZE = 1104 };

typedef struct launch {
    launch_end end;
    /* `death` names the signal or the exception that ended the process. Without one, it exited with
     * `status`. */
    int status;
    char death[64];

    /* These say that the run was a replay, that its Application closed, that the tool's orders
     * ended it, that it diverged, and that amc failed it. */
    bool is_replay, has_closed, was_stopped, has_diverged, has_failed;
    /* The window is this size, or zero without a renderer. */
    int width, height;
    /* This is the last frame that the run is known to have begun. */
    uint64_t frame;
    /* No frame took more than about this many seconds. */
    double longest_silence;
    /* This says where the program crashed or was stuck, as in `in update of Control "ship"`. */
    char place[STATUS_LINE_SIZE];
    /* This is the first error in the log, if the orders were not for a trial. */
    char error[STATUS_LINE_SIZE];
    uint64_t error_frame;
} launch;

/* Runs the program with the orders that have been given since the last run. */
launch launcher_run(launcher *self, const launch_desc *desc);

#endif
