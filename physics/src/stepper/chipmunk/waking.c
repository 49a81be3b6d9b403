#include "stepper/chipmunk/waking.h"

#include "stepper/chipmunk/bodies.h"
#include "stepper/chipmunk/body_lists.h"
#include "stepper/chipmunk/custom_index.h"

/* The space lists a sleeping island by its root body. Chipmunk does not read a sleeper's idle time,
 * and resets it on waking, so the root's holds the island's index in that list, as a hint. */
static size_t read_hint(const cpBody *root, void *unused) {
    (void)unused;
    return (size_t)root->sleeping.idleTime;
}

static void write_hint(cpBody *root, size_t index, void *unused) {
    (void)unused;
    root->sleeping.idleTime = (double)index;
}

void amc_prepare_to_wake(cpBody *body) {
    static const amc_position_hints hints = {read_hint, write_hint};
    cpBody *root = body->sleeping.root;
    if (root && !root->space->locked)
        amc_body_list_move(root->space->sleepingComponents, root, 0, &hints);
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

/* While the space is locked, waking only unlinks an island and lists its bodies in `rousedBodies`,
 * which is undone here. */
cpBody *amc_defer_waking(cpSpace *space) {
    cpArray *woken = space->rousedBodies;
    if (woken->num == 0 || amc_custom_index_owner(space)) return NULL;
    cpBody *root = woken->arr[0];
    for (int i = 0; i < woken->num; i++) {
        cpBody *body = woken->arr[i];
        body->sleeping.root = root;
        body->sleeping.next = i + 1 < woken->num ? woken->arr[i + 1] : NULL;
    }
    woken->num = 0;
    cpArrayPush(space->sleepingComponents, root);
    return root;
}
