#include "stepper/broad_phase/inactive_pairs.h"

static amc_pair_link *head_of(amc_inactive_pairs *inactive, amc_pair pair, uint32_t end) {
    return &inactive->first.items[end ? pair.b : pair.a];
}

/* Returns the index of an unused entry, or zero when out of memory. */
static uint32_t allocate_entry(amc_heap *heap, amc_inactive_pairs *inactive) {
    uint32_t index = inactive->first_free;
    if (index) {
        inactive->first_free = inactive->all.items[index].next[0];
        return index;
    }
    size_t fresh = inactive->all.count ? inactive->all.count : 1;
    return fresh < INT32_MAX && amc_array_resize(heap, &inactive->all, fresh + 1) ? (uint32_t)fresh
                                                                                  : 0;
}

bool amc_inactive_add(amc_heap *heap, amc_inactive_pairs *inactive, amc_pair pair) {
    size_t proxies = (size_t)(pair.a > pair.b ? pair.a : pair.b) + 1;
    uint32_t index =
        amc_array_reserve(heap, &inactive->first, proxies) ? allocate_entry(heap, inactive) : 0;
    if (!index) return false;

    amc_inactive_pair *all = inactive->all.items;
    all[index] = (amc_inactive_pair){pair};
    for (uint32_t end = 0; end < 2; end++) {
        amc_pair_link *head = head_of(inactive, pair, end), link = 2 * index + end;
        all[index].next[end] = *head;
        if (*head) all[*head / 2].previous[*head % 2] = link;
        *head = link;
    }
    return true;
}

void amc_inactive_remove(amc_inactive_pairs *inactive, amc_pair_link link) {
    amc_inactive_pair *all = inactive->all.items, *removed = &all[link / 2];
    for (uint32_t end = 0; end < 2; end++) {
        amc_pair_link previous = removed->previous[end], next = removed->next[end];
        if (next) all[next / 2].previous[next % 2] = previous;
        if (previous)
            all[previous / 2].next[previous % 2] = next;
        else
            *head_of(inactive, removed->pair, end) = next;
    }
    removed->next[0] = inactive->first_free;
    inactive->first_free = link / 2;
}

void amc_inactive_free(amc_inactive_pairs *inactive) {
    amc_array_free(&inactive->all);
    amc_array_free(&inactive->first);
    inactive->first_free = 0;
}
