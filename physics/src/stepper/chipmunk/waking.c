#include "stepper/chipmunk/waking.h"

#include "stepper/chipmunk/bodies.h"
#include "stepper/chipmunk/body_lists.h"
#include "stepper/spatial_index.h"

/* A sleeping group is listed by its root, whose idle time Chipmunk does not read, and resets as it
 * wakes. So that holds the group's place. */
static size_t read_place(const cpBody *root, void *unused) {
    (void)unused;
    return (size_t)root->sleeping.idleTime;
}

static void write_place(cpBody *root, size_t place, void *unused) {
    (void)unused;
    root->sleeping.idleTime = (double)place;
}

void amc_prepare_to_wake(cpBody *body) {
    static const amc_position_hints notes = {read_place, write_place};
    cpBody *root = body->sleeping.root;
    if (root && !root->space->locked)
        amc_body_list_move(root->space->sleepingComponents, root, 0, &notes);
}

void amc_wake(cpBody *body) {
    amc_prepare_to_wake(body);
    if (body->sleeping.root || body->sleeping.idleTime != 0) cpBodyActivate(body);
}

void amc_wake_all(cpSpace *space) {
    while (space->sleepingComponents->num > 0) cpBodyActivate(space->sleepingComponents->arr[0]);
    for (int i = 0; i < space->dynamicBodies->num; i++)
        ((cpBody *)space->dynamicBodies->arr[i])->sleeping.idleTime = 0;
}

cpArbiter *amc_wake_and_hide_contacts(cpBody *body) {
    amc_wake(body);
    cpArbiter *hidden = body->arbiterList;
    body->arbiterList = NULL;
    return hidden;
}

void amc_show_contacts(cpBody *body, cpArbiter *hidden) {
    body->arbiterList = hidden;
}

size_t amc_count_sleeping_islands(const cpSpace *space) {
    return (size_t)space->sleepingComponents->num;
}

size_t amc_count_awake(const cpSpace *space) {
    return (size_t)space->dynamicBodies->num;
}

cpBody *amc_awake_body(const cpSpace *space, size_t index) {
    return space->dynamicBodies->arr[index];
}

/* While the space is locked, waking only unlinks a group and lists its bodies as roused. */
cpBody *amc_defer_waking(cpSpace *space) {
    cpArray *roused = space->rousedBodies;
    if (roused->num == 0 || amc_stepper_of(space)) return NULL;
    cpBody *root = roused->arr[0];
    for (int i = 0; i < roused->num; i++) {
        cpBody *body = roused->arr[i];
        body->sleeping.root = root;
        body->sleeping.next = i + 1 < roused->num ? roused->arr[i + 1] : NULL;
    }
    roused->num = 0;
    cpArrayPush(space->sleepingComponents, root);
    return root;
}
