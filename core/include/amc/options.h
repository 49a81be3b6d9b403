/* The settings of a run, and the command line that fills them in. */
#ifndef AMC_OPTIONS_H
#define AMC_OPTIONS_H

#include <amc/base.h>

AMC_BEGIN_DECLS

/** The clock decides when ticks and frames run. */
typedef enum amc_clock_mode {
    /** amc uses the real clock with a window, and lockstep without one. */
    AMC_CLOCK_DEFAULT,
    /** Ticks and frames each follow the wall clock, and neither thread waits for the other. */
    AMC_CLOCK_REAL,
    /** Each frame has one tick and a dt of 1/hz, which makes the whole program deterministic. */
    AMC_CLOCK_LOCKSTEP
} amc_clock_mode;

/** The tuned stepper is amc's own physics step, and the stock one is Chipmunk's cpSpaceStep. */
typedef enum amc_stepper_mode { AMC_STEPPER_TUNED, AMC_STEPPER_STOCK } amc_stepper_mode;

/** Set `fps` to this for no cap, since zero means the default there. On the command line it is
 *  `--fps 0`. */
#define AMC_FPS_UNCAPPED (-1.0)

/** A step has at most this many sub-steps. */
#define AMC_MAX_SUBSTEPS 64

/** Set `substeps` to this for none, since zero leaves the choice to the PhysicsManager there. On
 * the command line it is `--substeps 0`. */
#define AMC_SUBSTEPS_OFF (-1)

/** Set `saves` to this for saves that start empty, and are gone when the Application closes. */
#define AMC_SAVES_IN_MEMORY ":memory:"

/** These are the settings of a run, and zero gives each its default. The fields down to `stall_ms`
 *  are also command-line options of the same names, which override them. */
typedef struct amc_settings {
    /** If this is set, no window is opened. A run without a renderer or a display is headless
     *  anyway. */
    bool headless;
    /** The run follows this clock. */
    amc_clock_mode clock;
    /** If this is set, the ticks run on the main thread. */
    bool single_thread;
    /** There are so many ticks a second, from 1 to 10,000. The default is what the PhysicsManager
     *  asks for, or else 60. */
    double hz;
    /** There are at most so many pictures a second, from 1 to 100,000. The default is the display's
     *  refresh rate, or 60 if that is not known. */
    double fps;
    /** The run stops after so many frames. By default there is no limit. */
    uint64_t frames;
    /** The run stops after so many seconds on the chosen clock. By default there is no limit. */
    double seconds;
    /** Both random streams start from this seed. */
    uint64_t seed;
    /** The physics uses this step. The default is the tuned one. */
    amc_stepper_mode stepper;
    /** These are paths. The run writes its last frame as a PNG to `screenshot`, a summary to
     *  `report`, a timeline to `trace` and a recording to `record`, and it repeats the recording at
     *  `replay`. The files to be written are tried before the run starts, and must all differ. The
     *  strings must last until the Application has closed. */
    const char *screenshot, *report, *trace, *record, *replay;
    /** If this is set, the physics thread spins through the last moments before each tick, to start
     *  it on time. */
    bool precise;
    /** For testing, both threads sleep at random wherever they meet, for up to this many
     *  milliseconds. */
    double stall_ms;

    /** A late physics thread runs so many ticks back to back, and then drops the rest. The default
     *  is 5, and the most is 10,000. */
    int max_catch_up;
    /** Bodies are drawn one tick behind, and this many seconds more. The field goes up to 1, but no
     *  more than a tick of it is used. By default it follows how late ticks are published. */
    double margin;
    /** At most so many commands can wait for the physics thread, and so many events for the main
     *  thread. Each counts once more for every 256 bytes that it carries. Both default to
     *  1,048,576. */
    size_t max_commands, max_events;
    /** If this is set, amc handles no signal for this Application, for a host that handles them
     *  itself. SIGINT and SIGTERM then do not stop the run, and a recording does not catch a
     *  crash. */
    bool no_signal_handlers;
    /** This is the option `--substeps`. If it is set, it overrides amc_physics_desc's `substeps`.
     * The stock stepper has none. */
    int substeps;
    /** This is the option `--saves`: the folder that holds the saves of amc/save.h. The default is
     *  the one with the Application's name in the user's data folder. The string must last until
     *  the Application has closed. */
    const char *saves;
    /** Set this for a world that is one of many. It implies `headless`, lockstep,
     *  `single_thread` and `no_signal_handlers`. Nothing is timed, unless for a report, a trace or
     *  a tool, and the state hash is worked out only when it is asked for. The results are the same
     *  either way. */
    bool batch;
} amc_settings;

/** This is one command-line option of the program's own. Point exactly one of its five targets at a
 *  variable that holds the default. */
typedef struct amc_option {
    /** The option has this name, which is given without the dashes. A null name ends the list. */
    const char *name;
    /** --help describes the option with this line. */
    const char *help;
    /** --help calls the option's value by this name, such as "F.png". */
    const char *value_name;
    /** This target is set to true by an option that takes no value. */
    bool *flag;
    /** This target takes a whole number, or the index of one of `choices`. */
    int *integer;
    /** This target takes a whole number from 0 up. */
    uint64_t *natural;
    /** This target takes any finite number. */
    double *number;
    /** This target is pointed at the option's value, whatever that is. */
    const char **text;
    /** A numeric target must be in this range, ends included. If both are zero, it may be whatever
     *  its type holds. */
    double min, max;
    /** This lists the words that an option with `integer` takes in place of numbers, and ends with
     *  null. */
    const char *const *choices;
    /** If this is set, recordings do not store the option. Set it where the run does not depend on
     *  the option, as with a path to write. */
    bool unrecorded;
} amc_option;

AMC_END_DECLS

#endif
