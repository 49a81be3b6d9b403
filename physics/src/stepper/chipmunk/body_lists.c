#include "stepper/chipmunk/body_lists.h"

#include "stepper/chipmunk/bodies.h"

/* Returns whether the note was wrong. */
static bool correct_note(const cpArray *list, size_t place, const amc_position_hints *notes) {
    if (notes->read(list->arr[place], notes->context) == place) return false;
    notes->write(list->arr[place], place, notes->context);
    return true;
}

static size_t place_of(const cpArray *list, const cpBody *body, const amc_position_hints *notes) {
    size_t count = (size_t)list->num, place = notes->read(body, notes->context);
    if (place < count && list->arr[place] == body) return place;
    /* Chipmunk fills the gap that a removal leaves, which is at the front, with the last body. */
    if (list->arr[0] == body) return 0;

    /* Bodies are added at the back and have no notes yet, so one search serves a whole run. */
    for (place = count - 1; list->arr[place] != body;) place--;
    for (size_t i = place + 1; i < count && correct_note(list, i, notes);) i++;
    for (size_t i = place; i > 0 && correct_note(list, i - 1, notes);) i--;
    return place;
}

void amc_body_list_move(cpArray *list, cpBody *body, size_t place,
                        const amc_position_hints *notes) {
    size_t from = place_of(list, body, notes);
    list->arr[from] = list->arr[place];
    list->arr[place] = body;
    notes->write(list->arr[from], from, notes->context);
    notes->write(body, place, notes->context);
}

void amc_static_body_to_front(cpSpace *space, cpBody *body, const amc_position_hints *notes) {
    amc_body_list_move(space->staticBodies, body, 0, notes);
}

void amc_static_bodies_to_back(cpSpace *space, cpBody *const *bodies, size_t count,
                               const amc_position_hints *notes) {
    size_t place = (size_t)space->staticBodies->num;
    for (size_t i = 0; i < count; i++)
        if (amc_is_static(bodies[i]))
            amc_body_list_move(space->staticBodies, bodies[i], --place, notes);
}
