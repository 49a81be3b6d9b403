#include "profile/worst.h"

#include <amc/internal/assertion.h>

#include <string.h>

const char *const amc_activity_names[AMC_ACTIVITIES] = {
    [AMC_ACTIVITY_WORK] = "work",       [AMC_ACTIVITY_PREEMPTED] = "preempted",
    [AMC_ACTIVITY_BLOCKED] = "blocked", [AMC_ACTIVITY_OFF_CORE] = "off_core",
    [AMC_ACTIVITY_QUEUED] = "queued",
};

amc_cause *amc_turn_add_cause(amc_turn *turn, amc_time excess) {
    size_t place = 0;
    while (place < turn->cause_count && turn->causes[place].excess >= excess) place++;
    if (place == AMC_CAUSES_PER_TURN) return NULL;
    if (turn->cause_count < AMC_CAUSES_PER_TURN) turn->cause_count++;
    amc_cause *cause = &turn->causes[place];
    memmove(cause + 1, cause, (turn->cause_count - 1 - place) * sizeof *cause);
    return cause;
}

static amc_time delay_of(const amc_turn *turn) {
    return turn->wall + turn->wait;
}

/* A thread may lose its core anywhere, so the place of that makes no difference. */
static bool are_alike(const amc_cause *a, const amc_cause *b) {
    if (a->activity != b->activity) return false;
    return a->activity == AMC_ACTIVITY_PREEMPTED ||
           (a->phase == b->phase && a->hook == b->hook && strcmp(a->name, b->name) == 0);
}

/* Returns the index of the turn that a new one with this cause must beat, or the list's count if
 * there is room. */
static size_t find_rival(const amc_worst_turns *worst, const amc_cause *cause) {
    for (size_t i = 0, alike = 0; i < worst->count; i++) {
        alike += are_alike(worst->turns[i].causes, cause);
        if (alike == AMC_WORST_TURNS_PER_CAUSE) return i;
    }
    return worst->count < AMC_WORST_TURNS ? worst->count : AMC_WORST_TURNS - 1;
}

void amc_worst_turns_offer(amc_worst_turns *worst, const amc_turn *turn) {
    AMC_ASSERT(turn->cause_count > 0);
    size_t place = find_rival(worst, turn->causes);
    if (place == worst->count) {
        worst->count++;
    } else if (delay_of(turn) <= delay_of(&worst->turns[place])) {
        return;
    }
    for (; place > 0 && delay_of(&worst->turns[place - 1]) < delay_of(turn); place--)
        worst->turns[place] = worst->turns[place - 1];
    worst->turns[place] = *turn;
}
