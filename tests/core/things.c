#include "things.h"

typedef struct script {
    const char *name;
    void (*in_update)(amc_control self);
    void (*in_cleanup)(amc_control self);
} script;

void open_empty_app(void) {
    assert_true(driven_open(&(amc_app_desc){0}));
}

static void initialize_manager(amc_manager self) {
    journal("+%s", amc_manager_id(self));
}

static void update_manager(amc_manager self, double dt) {
    (void)dt;
    journal("%s", amc_manager_id(self));
}

static void clean_manager(amc_manager self) {
    journal("-%s", amc_manager_id(self));
}

amc_manager add_manager(const char *id) {
    return amc_manager_add(&(amc_manager_desc){.id = id,
                                               .initialize = initialize_manager,
                                               .update = update_manager,
                                               .cleanup = clean_manager});
}

static void clean_controlee(amc_controlee self) {
    journal("-%s", amc_controlee_name(self));
}

amc_controlee add_controlee(amc_manager manager, const char *name) {
    return amc_controlee_add(manager,
                             &(amc_controlee_desc){.name = name, .cleanup = clean_controlee});
}

amc_controlee add_child(amc_controlee parent, const char *name) {
    return amc_controlee_add(
        amc_controlee_manager(parent),
        &(amc_controlee_desc){.name = name, .parent = parent, .cleanup = clean_controlee});
}

static script *script_of(amc_control control) {
    return amc_control_data(control);
}

static void initialize_control(amc_control self) {
    journal("+%s", script_of(self)->name);
}

static void update_control(amc_control self, double dt) {
    (void)dt;
    script *own = script_of(self);
    journal("%s", own->name);
    void (*action)(amc_control) = own->in_update;
    own->in_update = NULL;
    if (action) action(self);
}

static void clean_control(amc_control self) {
    script *own = script_of(self);
    journal("-%s", own->name);
    if (own->in_cleanup) own->in_cleanup(self);
}

amc_control add_control(amc_controlee owner, const char *name) {
    return amc_control_add(owner, &(amc_control_desc){.name = name,
                                                      .data = AMC_COPY(script, .name = name),
                                                      .initialize = initialize_control,
                                                      .update = update_control,
                                                      .cleanup = clean_control});
}

void in_next_update(amc_control control, void (*action)(amc_control self)) {
    script_of(control)->in_update = action;
}

void in_cleanup(amc_control control, void (*action)(amc_control self)) {
    script_of(control)->in_cleanup = action;
}
