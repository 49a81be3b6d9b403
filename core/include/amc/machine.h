/* State machines: as a Control, or as a plain value on either thread. */
#ifndef AMC_MACHINE_H
#define AMC_MACHINE_H

#include <amc/handles.h>

AMC_BEGIN_DECLS

/** Changes that can wait for a hook to return, and that can follow from one call. */
#define AMC_MAX_WAITING_CHANGES 16
#define AMC_MAX_CHAINED_CHANGES 1024

typedef struct amc_machine amc_machine;

/** A constant that any number of machines share, and that is known by its address. Hooks may be
 *  null. */
typedef struct amc_state {
    const char *name;
    void (*enter)(amc_machine *machine);
    void (*update)(amc_machine *machine, double dt);
    void (*exit)(amc_machine *machine);
} amc_state;

/** Applies in every state, before its update. Returns the state to change to, or null. */
typedef const amc_state *amc_machine_rule(const amc_machine *machine);

/** A zeroed one is in no state. It holds no memory, and can be copied outside its hooks. */
struct amc_machine {
    /* Yours to set. */
    amc_machine_rule *rule;
    void *user;

    /* Yours to read. */
    const amc_state *state, *previous;
    /** In this state, counting the dt of an update that is running. */
    double seconds;
    /** Null in a plain value. */
    amc_controlee owner;

    /* amc's. */
    amc_control control;
    const amc_state *waiting[AMC_MAX_WAITING_CHANGES];
    size_t waiting_count;
    bool in_hook;
};

/** Runs the old state's exit and the new one's enter; to the current state it does nothing, and to
 *  null it only exits. Asked for inside one of the machine's hooks, it happens after that hook, in
 *  order. A plain value needs no Application. */
bool amc_machine_change(amc_machine *machine, const amc_state *state);

/** For a plain value: the rule, and then the state's update. Not inside its own hooks. */
bool amc_machine_update(amc_machine *machine, double dt);

typedef struct amc_machine_desc {
    /** Entered inside amc_machine_add. */
    const amc_state *state;
    amc_machine_rule *rule;
    /** Becomes `user`. Default: the Controlee's data. */
    amc_data data;
} amc_machine_desc;

/** A Control named "machine" that updates a machine. Its cleanup exits the state. */
amc_control amc_machine_add(amc_controlee owner, const amc_machine_desc *desc);

/** The machine of such a Control, which lasts until its cleanup. */
amc_machine *amc_control_machine(amc_control control);

/** That of the Controlee's first live one; or null, without an error. */
amc_machine *amc_machine_of(amc_controlee controlee);

AMC_END_DECLS

#endif
