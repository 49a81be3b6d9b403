/* State machines. One can be a Control, which amc updates on the main thread. Or it can be a plain
 * value, which the program updates itself, on any thread and without an Application. */
#ifndef AMC_MACHINE_H
#define AMC_MACHINE_H

#include <amc/handles.h>

AMC_BEGIN_DECLS

/** At most this many changes can wait for one of a machine's hooks to return. */
#define AMC_MAX_WAITING_CHANGES 16

/** At most this many changes can follow from one call. A longer chain is taken for a loop, and
 *  stops with an error. */
#define AMC_MAX_CHAINED_CHANGES 1024

typedef struct amc_machine amc_machine;

/** A state is a constant that any number of machines can share, and it is known by its address. Any
 *  of its hooks may be null. */
typedef struct amc_state {
    /** Errors call the state by this name. */
    const char *name;
    /** This runs when a machine changes to the state. */
    void (*enter)(amc_machine *machine);
    /** This runs in each update of a machine that is in the state. `dt` is in seconds. */
    void (*update)(amc_machine *machine, double dt);
    /** This runs when a machine leaves the state. */
    void (*exit)(amc_machine *machine);
} amc_state;

/** A rule is asked before every update, whatever the state. It returns the state to change to, or
 *  null to stay. */
typedef const amc_state *amc_machine_rule(const amc_machine *machine);

/** A zeroed machine is in no state. It owns no memory, and can be copied outside its own hooks. */
struct amc_machine {
    /* The program may set the following fields. */

    /** The machine has this rule, or none if it is null. */
    amc_machine_rule *rule;
    /** This pointer is for the hooks to use. */
    void *user;

    /* The program may read the following fields. */

    /** These are the current state and the one before it. Either may be null. */
    const amc_state *state, *previous;
    /** The machine has been in its state for this long, counting the dt of an update that is
     *  running. */
    double seconds;
    /** The machine belongs to this Controlee. The handle is null in a plain value. */
    amc_controlee owner;

    /* The following fields are amc's own. */

    amc_control control;
    const amc_state *waiting[AMC_MAX_WAITING_CHANGES];
    size_t waiting_count;
    bool in_hook;
};

/** Runs the old state's `exit` and then the new one's `enter`. A change to the current state does
 *  nothing, and a change to null only exits. One that is asked for inside a hook of the same
 *  machine happens after that hook, in the order asked. Fails past AMC_MAX_WAITING_CHANGES or
 *  AMC_MAX_CHAINED_CHANGES. */
bool amc_machine_change(amc_machine *machine, const amc_state *state);

/** Updates a plain value by `dt` seconds: it asks the rule, and then runs the state's `update`.
 *  Fails for a Control's machine, and inside the machine's own hooks. */
bool amc_machine_update(amc_machine *machine, double dt);

/** This describes a machine for amc_machine_add. */
typedef struct amc_machine_desc {
    /** The machine enters this state inside amc_machine_add. By default it is in none. */
    const amc_state *state;
    /** The machine gets this rule. By default it has none. */
    amc_machine_rule *rule;
    /** The machine's `user` points to this data, or to amc's copy of it. The default is the
     *  Controlee's data. */
    amc_data data;
} amc_machine_desc;

/** Adds a Control named "machine", which holds a machine and updates it. Its cleanup exits the
 *  current state. */
amc_control amc_machine_add(amc_controlee owner, const amc_machine_desc *desc);

/** Returns the machine of a Control from amc_machine_add, which lasts until the Control's cleanup.
 *  Fails for any other Control. */
amc_machine *amc_control_machine(amc_control control);

/** Returns the machine of the Controlee's first live machine Control. If there is none it returns
 *  null, and logs no error. */
amc_machine *amc_machine_of(amc_controlee controlee);

AMC_END_DECLS

#endif
