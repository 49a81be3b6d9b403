#include "pairs.h"

#include <string.h>

void amc_pairs_free(amc_pairs *pairs) {
    amc_array_free(&pairs->active);
    amc_array_free(&pairs->dormant);
    amc_array_free(&pairs->cells);
    amc_array_free(&pairs->by_floor);
    amc_array_free(&pairs->close);
    amc_array_free(&pairs->lapsed);
    pairs->unsorted = 0;
}

/* A sleeper's arbiter cannot end while it sleeps, so one whose support has moved away is woken.
 * Returns whether that woke anything. */
static bool wake_if_unsupported(amc_pair pair, const amc_proxy *all) {
    const amc_proxy *a = &all[pair.a], *b = &all[pair.b];
    if (!pair.arbiter || !a->shape || !b->shape || amc_pair_holds(a, b) ||
        !((a->role | b->role) & AMC_ROLE_ASLEEP))
        return false;
    cpBodyActivate(a->shape->body);
    cpBodyActivate(b->shape->body);
    return true;
}

static bool is_disturbed(const amc_proxies *proxies, amc_pair pair) {
    return proxies->disturbed.items[pair.a] | proxies->disturbed.items[pair.b];
}

/* Sifting puts back those whose shapes both still rest. */
static bool activate_the_disturbed(amc_pairs *pairs, const amc_proxies *proxies) {
    amc_pair *dormant = pairs->dormant.items;
    for (size_t i = pairs->dormant.count; i-- > 0;) {
        if (!is_disturbed(proxies, dormant[i])) continue;
        if (!amc_array_push(&pairs->active, dormant[i])) return false;
        dormant[i] = dormant[--pairs->dormant.count];
        pairs->unsorted++;
    }
    return true;
}

bool amc_pairs_rouse(amc_pairs *pairs, amc_proxies *proxies) {
    if (!proxies->any_disturbed) return true;
    if (!activate_the_disturbed(pairs, proxies)) return false;
    bool woke = false;
    for (size_t i = 0; i < pairs->active.count; i++)
        if (is_disturbed(proxies, pairs->active.items[i]))
            woke |= wake_if_unsupported(pairs->active.items[i], proxies->all.items);
    if (woke && !activate_the_disturbed(pairs, proxies)) return false;

    memset(proxies->disturbed.items, 0, proxies->all.count * sizeof *proxies->disturbed.items);
    proxies->any_disturbed = false;
    return true;
}

typedef struct search {
    amc_pairs *pairs;
    const amc_proxy *all;
    uint32_t id;
    bool out_of_memory;
} search;

static inline void consider(void *context, uint32_t other_id) {
    search *from = context;
    const amc_proxy *own = &from->all[from->id], *other = &from->all[other_id];
    bool left_to_the_other = other->changed & (other_id <= from->id);
    bool known = amc_box_overlaps(own->paired, other->paired) &
                 !(own->paired_as_static & other->paired_as_static);
    if (left_to_the_other | known || own->shape->body == other->shape->body) return;

    bool own_first = own->form != other->form ? own->form < other->form : from->id < other_id;
    amc_pair pair = {own_first ? from->id : other_id, own_first ? other_id : from->id, NULL};
    from->out_of_memory |= !amc_array_push(&from->pairs->active, pair);
}

bool amc_pairs_find(amc_pairs *pairs, const amc_proxies *proxies) {
    size_t old_count = pairs->active.count;
    search from = {pairs, proxies->all.items};
    for (size_t i = 0; i < proxies->changed.count && !from.out_of_memory; i++) {
        from.id = proxies->changed.items[i];
        const amc_proxy *proxy = &from.all[from.id];
        if (!proxy->shape) continue;
        amc_tree_query(&proxies->forest, AMC_TREE_MOVABLE, proxy->loose, consider, &from);
        if (proxy->role != AMC_ROLE_STATIC)
            amc_tree_query(&proxies->forest, AMC_TREE_STATIC, proxy->loose, consider, &from);
    }
    pairs->unsorted += pairs->active.count - old_count;
    return !from.out_of_memory && pairs->active.count <= INT32_MAX;
}

static bool retire(amc_pairs *pairs, amc_pair pair, const amc_proxy *a, const amc_proxy *b) {
    if (amc_pair_holds(a, b)) return amc_array_push(&pairs->dormant, pair);
    if (!pair.arbiter || !a->shape || !b->shape) return true;
    pairs->lapsed.items[pairs->lapsed.count++] = pair.arbiter;
    return true;
}

bool amc_pairs_sift(amc_pairs *pairs, const amc_proxies *proxies) {
    if (!amc_array_reserve(&pairs->close, pairs->active.capacity) ||
        !amc_array_reserve(&pairs->lapsed, pairs->active.capacity))
        return false;
    pairs->lapsed.count = 0;

    const amc_proxy *all = proxies->all.items;
    amc_pair *active = pairs->active.items;
    uint32_t *close = pairs->close.items, kept = 0;
    size_t close_count = 0;
    for (size_t i = 0, count = pairs->active.count; i < count; i++) {
        amc_pair pair = active[i];
        const amc_proxy *a = &all[pair.a], *b = &all[pair.b];
        if (!amc_box_overlaps(a->loose, b->loose) || !((a->role | b->role) & AMC_ROLE_AWAKE)) {
            if (!retire(pairs, pair, a, b)) return false;
            continue;
        }
        close[close_count] = kept;
        close_count += amc_box_overlaps(a->tight, b->tight) | (pair.arbiter != NULL);
        active[kept++] = pair;
    }
    pairs->active.count = kept;
    pairs->close.count = close_count;
    return true;
}
