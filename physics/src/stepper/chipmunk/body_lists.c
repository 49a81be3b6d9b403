#include "stepper/chipmunk/body_lists.h"

#include "stepper/chipmunk/bodies.h"

/* Returns whether the hint was wrong. */
static bool correct_hint(const cpArray *list, size_t index, const amc_position_hints *hints) {
    if (hints->read(list->arr[index], hints->context) == index) return false;
    hints->write(list->arr[index], index, hints->context);
    return true;
}

static size_t index_of(const cpArray *list, const cpBody *body, const amc_position_hints *hints) {
    size_t count = (size_t)list->num, index = hints->read(body, hints->context);
    if (index < count && list->arr[index] == body) return index;
    /* Chipmunk fills the gap that a removal leaves, which is at the front, with the last body. */
    if (list->arr[0] == body) return 0;

    /* Bodies are added at the back and have no hints yet, so one search corrects a whole run. */
    for (index = count - 1; list->arr[index] != body;) index--;
    for (size_t i = index + 1; i < count && correct_hint(list, i, hints);) i++;
    for (size_t i = index; i > 0 && correct_hint(list, i - 1, hints);) i--;
    return index;
}

void amc_body_list_move(cpArray *list, cpBody *body, size_t index,
                        const amc_position_hints *hints) {
    size_t from = index_of(list, body, hints);
    list->arr[from] = list->arr[index];
    list->arr[index] = body;
    hints->write(list->arr[from], from, hints->context);
    hints->write(body, index, hints->context);
}

void amc_static_body_to_front(cpSpace *space, cpBody *body, const amc_position_hints *hints) {
    amc_body_list_move(space->staticBodies, body, 0, hints);
}

void amc_static_bodies_to_back(cpSpace *space, cpBody *const *bodies, size_t count,
                               const amc_position_hints *hints) {
    size_t index = (size_t)space->staticBodies->num;
    for (size_t i = 0; i < count; i++)
        if (amc_is_static(bodies[i]))
            amc_body_list_move(space->staticBodies, bodies[i], --index, hints);
}
