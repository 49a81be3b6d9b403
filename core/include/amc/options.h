/* The settings of a run, and the command line that fills them. */
#ifndef AMC_OPTIONS_H
#define AMC_OPTIONS_H

#include <amc/base.h>

AMC_BEGIN_DECLS

typedef enum amc_clock_mode {
    /** Real with a window, lockstep without. */
    AMC_CLOCK_DEFAULT,
    /** Ticks and frames each follow the wall clock, and neither thread waits for the other. */
    AMC_CLOCK_REAL,
    /** One tick to each update, with dt = 1/hz: the whole program is deterministic. */
    AMC_CLOCK_LOCKSTEP
} amc_clock_mode;

typedef enum amc_stepper_mode { AMC_STEPPER_TUNED, AMC_STEPPER_STOCK } amc_stepper_mode;

/** For `fps`, where zero means the default. On the command line it is `--fps 0`. */
#define AMC_FPS_UNCAPPED (-1.0)

/** Fields down to `stall_ms` are also options of the same name, which override them. */
typedef struct amc_settings {
    bool headless;
    amc_clock_mode clock;
    bool single_thread;
    /** Ticks a second, 1 to 10,000. Default 60. */
    double hz;
    /** Most pictures a second. Default: the display's rate, or 60 without one. */
    double fps;
    /** Stop after so many frames, or seconds on the chosen clock. Default: never. */
    uint64_t frames;
    double seconds;
    uint64_t seed;
    amc_stepper_mode stepper;
    /** Paths. Those to be written are tried before the run starts, and each needs a file of its
     *  own. The strings must last until the Application has closed. */
    const char *screenshot, *report, *trace, *record, *replay;
    /** Spins through the last moments before each tick, to start it on time. */
    bool precise;
    /** For testing: sleeps at random, for up to this long, wherever the two threads meet. */
    double stall_ms;

    /** Ticks that a late physics thread runs back to back before it drops the rest. Default 5. */
    int max_catch_up;
    /** Seconds drawn behind the usual one tick, at most one tick more. Default: it follows how
     *  late ticks are published. */
    double margin;
    /** Most unacknowledged commands, and most undelivered events. Each counts once more for every
     *  256 bytes that it carries. Default 1,048,576. */
    size_t max_commands, max_events;
    /** Keeps amc from handling any signal for this Application, for a host that has its own plans.
     *  SIGINT and SIGTERM then do not stop it, and a recording does not catch a crash. */
    bool no_signal_handlers;
} amc_settings;

/** One option of your own. Point one of the five targets at a variable that holds the default. */
typedef struct amc_option {
    /** Without the dashes. A null name ends the list. */
    const char *name;
    const char *help;
    /** What --help calls its value, such as "F.png". */
    const char *value_name;
    bool *flag;
    int *integer;
    uint64_t *natural;
    double *number;
    const char **text;
    /** The range of a numeric target. Both zero: whatever its type holds. */
    double min, max;
    /** With `integer`: the words allowed, ending in null. The target gets the word's index. */
    const char *const *choices;
    /** Not stored in recordings. Set it where the run does not depend on the option, as with a
     *  path to write. */
    bool unrecorded;
} amc_option;

AMC_END_DECLS

#endif
