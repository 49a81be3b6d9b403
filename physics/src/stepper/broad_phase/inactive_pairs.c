#include "stepper/broad_phase/inactive_pairs.h"

static amc_pair_link *head_of(amc_dormant_pairs *dormant, amc_pair pair, uint32_t end) {
    return &dormant->first.items[end ? pair.b : pair.a];
}

/* Zero when out of memory. */
static uint32_t take_place(amc_dormant_pairs *dormant) {
    uint32_t place = dormant->spare;
    if (place) {
        dormant->spare = dormant->all.items[place].next[0];
        return place;
    }
    size_t fresh = dormant->all.count ? dormant->all.count : 1;
    return fresh < INT32_MAX && amc_array_resize(AMC_SCRATCH, &dormant->all, fresh + 1)
               ? (uint32_t)fresh
               : 0;
}

bool amc_dormant_add(amc_dormant_pairs *dormant, amc_pair pair) {
    size_t proxies = (size_t)(pair.a > pair.b ? pair.a : pair.b) + 1;
    uint32_t place =
        amc_array_reserve(AMC_SCRATCH, &dormant->first, proxies) ? take_place(dormant) : 0;
    if (!place) return false;

    amc_dormant_pair *all = dormant->all.items;
    all[place] = (amc_dormant_pair){pair};
    for (uint32_t end = 0; end < 2; end++) {
        amc_pair_link *head = head_of(dormant, pair, end), link = 2 * place + end;
        all[place].next[end] = *head;
        if (*head) all[*head / 2].previous[*head % 2] = link;
        *head = link;
    }
    return true;
}

void amc_dormant_remove(amc_dormant_pairs *dormant, amc_pair_link link) {
    amc_dormant_pair *all = dormant->all.items, *gone = &all[link / 2];
    for (uint32_t end = 0; end < 2; end++) {
        amc_pair_link previous = gone->previous[end], next = gone->next[end];
        if (next) all[next / 2].previous[next % 2] = previous;
        if (previous)
            all[previous / 2].next[previous % 2] = next;
        else
            *head_of(dormant, gone->pair, end) = next;
    }
    gone->next[0] = dormant->spare;
    dormant->spare = link / 2;
}

void amc_dormant_free(amc_dormant_pairs *dormant) {
    amc_array_free(&dormant->all);
    amc_array_free(&dormant->first);
    dormant->spare = 0;
}
