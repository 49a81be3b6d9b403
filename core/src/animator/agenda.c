#include "animator/tween.h"

static bool precedes(const amc_tween_event *a, const amc_tween_event *b) {
    return a->time == b->time ? a->serial < b->serial : a->time < b->time;
}

static void put(amc_agenda *agenda, size_t place, amc_tween_event event) {
    agenda->items[place] = event;
    event.tween->place = place;
}

/* Fills an empty place, by moving it up or down the heap to where the event belongs. */
static void sift(amc_agenda *agenda, size_t place, amc_tween_event event) {
    const amc_tween_event *events = agenda->items;
    for (; place > 0 && precedes(&event, &events[(place - 1) / 2]); place = (place - 1) / 2)
        put(agenda, place, events[(place - 1) / 2]);
    for (size_t child; (child = 2 * place + 1) < agenda->count; place = child) {
        if (child + 1 < agenda->count && precedes(&events[child + 1], &events[child])) child++;
        if (!precedes(&events[child], &event)) break;
        put(agenda, place, events[child]);
    }
    put(agenda, place, event);
}

void amc_agenda_add(amc_agenda *agenda, amc_tween_state *tween, double time) {
    AMC_ASSERT(agenda->count < agenda->capacity);
    sift(agenda, agenda->count++, (amc_tween_event){time, tween->node->serial, tween});
}

void amc_agenda_move(amc_agenda *agenda, const amc_tween_state *tween, double time) {
    amc_tween_event event = agenda->items[tween->place];
    AMC_ASSERT(event.tween == tween);
    event.time = time;
    sift(agenda, tween->place, event);
}

void amc_agenda_remove(amc_agenda *agenda, const amc_tween_state *tween) {
    AMC_ASSERT(tween->place < agenda->count && agenda->items[tween->place].tween == tween);
    if (tween->place < --agenda->count) sift(agenda, tween->place, agenda->items[agenda->count]);
}
