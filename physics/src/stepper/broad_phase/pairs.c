#include "stepper/broad_phase/pairs.h"

#include "stepper/chipmunk/arbiters.h"
#include "stepper/chipmunk/waking.h"
#include "stepper/simd/prefetch.h"

/* A pile has about five pairs to a shape. With many more, a sample of them is checked, in case they
 * overlap only by rounding. */
enum { USUAL_PAIRS_PER_SHAPE = 8, HARMLESS_PAIRS = 256, PAIR_SAMPLES = 64 };

void amc_pairs_free(amc_pairs *pairs) {
    amc_array_free(&pairs->active);
    amc_inactive_free(&pairs->inactive);
    amc_array_free(&pairs->unpaired);
    *pairs = (amc_pairs){pairs->heap};
}

void amc_culled_pairs_free(amc_culled_pairs *culled) {
    amc_array_free(&culled->candidates);
    amc_array_free(&culled->ended);
}

/* A sleeper's arbiter cannot end while it sleeps, so one whose support has moved away is woken.
 * Returns whether that woke anything. */
static bool wake_if_unsupported(amc_pair pair, const amc_proxy *all) {
    const amc_proxy *a = &all[pair.a], *b = &all[pair.b];
    if (!pair.arbiter || !a->shape || !b->shape || amc_should_be_paired(a, b) ||
        !((a->role | b->role) & AMC_ROLE_ASLEEP))
        return false;
    amc_wake(a->shape->body);
    amc_wake(b->shape->body);
    return true;
}

/* Two shapes that were both static will be found as a new pair, if they still are one. So only
 * their arbiter is kept, for that pair to take. */
static bool activate(amc_pairs *pairs, amc_pair pair, const amc_proxy *all) {
    const amc_proxy *a = &all[pair.a], *b = &all[pair.b];
    if (a->shape && b->shape && a->paired_as_static && b->paired_as_static &&
        (a->role | b->role) != AMC_ROLE_STATIC)
        return amc_array_push(pairs->heap, &pairs->unpaired, pair.arbiter);
    pairs->unsorted++;
    return amc_array_push(pairs->heap, &pairs->active, pair);
}

/* Activates every pair of the proxies in `to_reactivate`. Culling will put back those whose shapes
 * both still rest. */
static bool activate_marked(amc_pairs *pairs, const amc_proxies *proxies) {
    amc_inactive_pairs *inactive = &pairs->inactive;
    for (size_t i = 0; i < proxies->to_reactivate.count; i++) {
        for (amc_pair_link link;
             (link = amc_inactive_first(inactive, proxies->to_reactivate.items[i]));) {
            if (!activate(pairs, *amc_inactive_at(inactive, link), proxies->all.items))
                return false;
            amc_inactive_remove(inactive, link);
        }
    }
    return true;
}

/* Most proxies in `to_reactivate` have only woken or been removed, and so cannot have left a
 * sleeper without support. */
static bool has_any_moved(const amc_proxies *proxies) {
    for (size_t i = 0; i < proxies->to_reactivate.count; i++) {
        const amc_proxy *proxy = &proxies->all.items[proxies->to_reactivate.items[i]];
        if (proxy->shape && proxy->moved) return true;
    }
    return false;
}

bool amc_pairs_reactivate(amc_pairs *pairs, amc_proxies *proxies) {
    if (!proxies->to_reactivate.count) return true;
    if (!activate_marked(pairs, proxies)) return false;
    amc_proxy *all = proxies->all.items;
    bool woke = false;
    for (size_t i = 0, count = has_any_moved(proxies) ? pairs->active.count : 0; i < count; i++) {
        amc_pair pair = pairs->active.items[i];
        if (all[pair.a].to_reactivate | all[pair.b].to_reactivate)
            woke |= wake_if_unsupported(pair, all);
    }
    if (woke && !activate_marked(pairs, proxies)) return false;

    while (proxies->to_reactivate.count)
        all[proxies->to_reactivate.items[--proxies->to_reactivate.count]].to_reactivate = false;
    return true;
}

typedef struct search {
    amc_pairs *pairs;
    const amc_proxy *all;
    uint32_t id;
    bool out_of_memory;
} search;

/* Most bodies have one shape, and then the other shape need not be fetched. */
static inline bool share_a_body(const cpShape *own, const cpShape *other) {
    return (own->next || own->prev) && own->body == other->body;
}

/* When both proxies have moved, each one's query finds the other, and the lower id adds the
 * pair. */
static inline __attribute__((always_inline)) void add_pair_if_new(void *context,
                                                                  uint32_t other_id) {
    search *from = context;
    const amc_proxy *own = &from->all[from->id], *other = &from->all[other_id];
    bool left_to_the_other = other->moved & (other_id <= from->id);
    bool known = amc_aabb_overlaps(own->paired_aabb, other->paired_aabb) &
                 !(own->paired_as_static & other->paired_as_static);
    if (left_to_the_other | known || share_a_body(own->shape, other->shape)) return;

    bool own_first = own->shape_type != other->shape_type ? own->shape_type < other->shape_type
                                                          : from->id < other_id;
    amc_pair pair = {own_first ? from->id : other_id, own_first ? other_id : from->id, NULL};
    from->out_of_memory |= !amc_array_push(from->pairs->heap, &from->pairs->active, pair);
}

static double width_of(cpBB bb) {
    return cpfmax(bb.r - bb.l, bb.t - bb.b);
}

/* If a quarter of the pairs have boxes that overlap only by rounding, returns the size of the
 * smallest such shape. Otherwise returns zero. */
static double unresolved_size(const amc_pair_list *active, const amc_proxies *proxies) {
    const amc_proxy *all = proxies->all.items;
    double smallest = HUGE_VAL;
    int unresolved = 0;
    for (size_t i = 0; i < PAIR_SAMPLES; i++) {
        amc_pair pair = active->items[i * active->count / PAIR_SAMPLES];
        const amc_proxy *a = &all[pair.a], *b = &all[pair.b];
        if (!a->shape || !b->shape ||
            !amc_aabb_overlaps(amc_proxies_box(proxies, a->shape->bb),
                               amc_proxies_box(proxies, b->shape->bb)) ||
            cpBBIntersects(a->shape->bb, b->shape->bb))
            continue;
        double size = cpfmin(width_of(a->shape->bb), width_of(b->shape->bb));
        if (!(size > 0 && size < HUGE_VAL)) continue;
        smallest = cpfmin(smallest, size);
        unresolved++;
    }
    return unresolved >= PAIR_SAMPLES / 4 ? smallest : 0;
}

/* Returns false if the pairs seem to come from rounding. Their number must double between two
 * checks, so a crowd that no axis map can help costs few checks. */
static bool are_pairs_real(amc_pairs *pairs, const amc_proxies *proxies) {
    size_t count = pairs->active.count;
    if (count <= USUAL_PAIRS_PER_SHAPE * proxies->awake.count + HARMLESS_PAIRS ||
        count / 2 <= pairs->verified_count)
        return true;
    pairs->verified_count = count;
    pairs->unresolved_size = unresolved_size(&pairs->active, proxies);
    return pairs->unresolved_size == 0;
}

bool amc_pairs_find(amc_pairs *pairs, const amc_proxies *proxies) {
    size_t old_count = pairs->active.count;
    search from = {pairs, proxies->all.items};
    for (size_t i = 0; i < proxies->moved.count && !from.out_of_memory; i++) {
        if (i + AMC_AHEAD < proxies->moved.count) {
            uint32_t later = proxies->moved.items[i + AMC_AHEAD];
            amc_prefetch(&from.all[later], sizeof *from.all);
            __builtin_prefetch(&proxies->forest.locations.items[later]);
            uint32_t soon = proxies->moved.items[i + AMC_AHEAD / 2];
            amc_tree_prefetch_leaf(&proxies->forest, soon);
            amc_prefetch_field(from.all[soon].shape, offsetof(cpShape, next), sizeof(cpShape));
        }
        from.id = proxies->moved.items[i];
        const amc_proxy *proxy = &from.all[from.id];
        if (!proxy->shape) continue;
        amc_tree_query(&proxies->forest, AMC_TREE_MOVABLE, proxy->fat_aabb, add_pair_if_new, &from);
        if (proxy->role != AMC_ROLE_STATIC)
            amc_tree_query(&proxies->forest, AMC_TREE_STATIC, proxy->fat_aabb, add_pair_if_new,
                           &from);
        if (!are_pairs_real(pairs, proxies)) break;
    }
    pairs->unsorted += pairs->active.count - old_count;
    if (pairs->verified_count > pairs->active.count) pairs->verified_count = pairs->active.count;
    return !from.out_of_memory && pairs->active.count <= INT32_MAX;
}

/* Disposes of a pair that leaves the active list: it becomes inactive if it still holds or has a
 * suspended arbiter, and otherwise ends. Returns false when out of memory. */
static bool deactivate(amc_pairs *pairs, amc_culled_pairs *culled, amc_pair pair,
                       const amc_proxy *a, const amc_proxy *b) {
    if (amc_should_be_paired(a, b)) return amc_inactive_add(pairs->heap, &pairs->inactive, pair);
    if (!pair.arbiter || !a->shape || !b->shape) return true;
    if (amc_arbiter_suspend(pair.arbiter))
        return amc_inactive_add(pairs->heap, &pairs->inactive, pair);
    culled->ended.items[culled->ended.count++] = pair.arbiter;
    return true;
}

bool amc_pairs_cull(amc_pairs *pairs, const amc_proxies *proxies, amc_culled_pairs *culled) {
    if (!amc_array_reserve(AMC_SCRATCH, &culled->candidates, pairs->active.capacity) ||
        !amc_array_reserve(AMC_SCRATCH, &culled->ended, pairs->active.capacity))
        return false;
    culled->ended.count = 0;

    const amc_proxy *all = proxies->all.items;
    amc_pair *active = pairs->active.items;
    uint32_t *candidates = culled->candidates.items, kept = 0;
    size_t candidate_count = 0;
    for (size_t i = 0, count = pairs->active.count; i < count; i++) {
        if (i + AMC_FAR_AHEAD < count) {
            amc_prefetch(&all[active[i + AMC_FAR_AHEAD].a], offsetof(amc_proxy, moved));
            amc_prefetch(&all[active[i + AMC_FAR_AHEAD].b], offsetof(amc_proxy, moved));
        }
        const amc_pair *pair = &active[i];
        const amc_proxy *a = &all[pair->a], *b = &all[pair->b];
        if (!amc_aabb_overlaps(a->fat_aabb, b->fat_aabb) ||
            !((a->role | b->role) & AMC_ROLE_AWAKE)) {
            if (!deactivate(pairs, culled, *pair, a, b)) return false;
            continue;
        }
        candidates[candidate_count] = kept;
        candidate_count += amc_aabb_overlaps(a->aabb, b->aabb) | (pair->arbiter != NULL);
        active[kept++] = *pair;
    }
    pairs->active.count = kept;
    culled->candidates.count = candidate_count;
    return true;
}
