#include "stepper/broad_phase/validate.h"

#include <amc/internal/hash.h>

/* Adds the number of nodes in the subtree to `*node_count`. */
static bool subtree_is_valid(const amc_forest *forest, uint32_t node_id, amc_aabb cover,
                             size_t *node_count) {
    const amc_tree_node *node = &forest->nodes.items[node_id];
    uint32_t fewest = node_id >= AMC_TREE_COUNT ? AMC_TREE_MIN_CHILDREN : node->height > 0 ? 2 : 0;
    if (node->count < fewest || node->count > AMC_TREE_WIDTH) return false;
    ++*node_count;

    for (uint32_t lane = 0; lane < node->count; lane++) {
        uint32_t child = node->children[lane], location = node_id * AMC_TREE_WIDTH + lane;
        amc_aabb box = amc_tree_node_box(node, lane);
        if (!amc_aabb_contains(cover, box)) return false;
        if (node->height == 0) {
            if (forest->locations.items[child] != location) return false;
            continue;
        }
        const amc_tree_node *below = &forest->nodes.items[child];
        if (below->location != location || below->height + 1 != node->height ||
            !subtree_is_valid(forest, child, box, node_count))
            return false;
    }
    for (uint32_t lane = node->count; lane < AMC_TREE_WIDTH; lane++)
        if (!amc_aabb_contains(AMC_AABB_EMPTY, amc_tree_node_box(node, lane))) return false;
    return true;
}

bool amc_forest_is_valid(const amc_forest *forest) {
    size_t node_count = 0;
    for (uint32_t root = 0; root < AMC_TREE_COUNT; root++)
        if (!subtree_is_valid(forest, root, float4_all(-AMC_AABB_LIMIT), &node_count)) return false;
    for (uint32_t id = forest->first_free_node; id && node_count <= forest->nodes.count;
         id = forest->nodes.items[id].location)
        node_count++;
    return node_count == forest->nodes.count;
}

static bool is_in_its_tree(const amc_proxies *proxies, uint32_t id) {
    const amc_proxy *proxy = &proxies->all.items[id];
    const amc_tree_node *nodes = proxies->forest.nodes.items;
    uint32_t location = proxies->forest.locations.items[id];
    uint32_t leaf = location / AMC_TREE_WIDTH, lane = location % AMC_TREE_WIDTH, root = leaf;
    while (root >= AMC_TREE_COUNT) root = nodes[root].location / AMC_TREE_WIDTH;
    return (root == AMC_TREE_STATIC) == (proxy->role == AMC_ROLE_STATIC) &&
           lane < nodes[leaf].count && nodes[leaf].children[lane] == id &&
           mask4_bits(amc_tree_node_box(&nodes[leaf], lane) == proxy->fat_aabb) == 15;
}

static bool live_proxy_is_valid(const amc_proxies *proxies, uint32_t id) {
    const amc_proxy *proxy = &proxies->all.items[id];
    if (proxy->shape->hashid != id || !is_in_its_tree(proxies, id)) return false;
    if (proxy->role != AMC_ROLE_AWAKE) return true;
    return proxy->awake_index < proxies->awake.count &&
           proxies->awake.items[proxy->awake_index].id == id &&
           proxies->awake.items[proxy->awake_index].shape == proxy->shape;
}

bool amc_proxies_are_valid(const amc_proxies *proxies) {
    if (!amc_forest_is_valid(&proxies->forest)) return false;
    const amc_proxy *all = proxies->all.items;
    size_t live = 0, awake = 0, moved = 0, to_reactivate = 0, unused = 0;
    for (uint32_t id = 0; id < proxies->all.count; id++) {
        if (all[id].shape && !live_proxy_is_valid(proxies, id)) return false;
        live += all[id].shape != NULL;
        awake += all[id].role == AMC_ROLE_AWAKE;
        moved += all[id].moved;
        to_reactivate += all[id].to_reactivate;
    }
    for (uint32_t link = proxies->first_free; link; link = all[link - 1].next_free)
        if (all[link - 1].shape || ++unused > proxies->all.count) return false;

    /* A removed proxy that may still be in a pair waits among the moved ones for its id to be
     * freed. */
    bool no_id_is_lost = live + unused + moved >= proxies->all.count;
    return no_id_is_lost && live == proxies->live_count && awake == proxies->awake.count &&
           moved == proxies->moved.count && to_reactivate == proxies->to_reactivate.count;
}

/* Pairs are compared as sums of their hashes, which takes no table and no order. */
static uint64_t hash_of_pair(uint32_t a, uint32_t b) {
    return amc_hash_word(amc_hash_word(1, a < b ? a : b), a < b ? b : a);
}

typedef struct census {
    const amc_proxy *all;
    uint32_t id;
    uint64_t sum;
} census;

static void count_pair(void *context, uint32_t other_id) {
    census *due = context;
    const amc_proxy *own = &due->all[due->id], *other = &due->all[other_id];
    if (other_id > due->id && amc_should_be_paired(own, other) &&
        own->shape->body != other->shape->body)
        due->sum += hash_of_pair(due->id, other_id);
}

static uint64_t sum_of_due_pairs(const amc_proxies *proxies) {
    census due = {proxies->all.items};
    for (; due.id < proxies->all.count; due.id++) {
        if (!due.all[due.id].shape) continue;
        for (amc_tree_kind tree = 0; tree < AMC_TREE_COUNT; tree++)
            amc_tree_query(&proxies->forest, tree, due.all[due.id].fat_aabb, count_pair, &due);
    }
    return due.sum;
}

/* Adds to `*sum` the hashes of the pairs whose first proxy this is. */
static bool inactive_list_is_valid(const amc_inactive_pairs *inactive, const amc_proxy *all,
                                   uint32_t id, uint64_t *sum) {
    for (amc_pair_link link = amc_inactive_first(inactive, id), previous = 0; link;
         previous = link, link = amc_inactive_next(inactive, link)) {
        const amc_inactive_pair *entry = &inactive->all.items[link / 2];
        amc_pair pair = entry->pair;
        if (entry->previous[link % 2] != previous || (link % 2 ? pair.b : pair.a) != id)
            return false;
        if (all[id].role == AMC_ROLE_AWAKE && !all[id].to_reactivate) return false;
        if (link % 2 == 0 && amc_should_be_paired(&all[pair.a], &all[pair.b]))
            *sum += hash_of_pair(pair.a, pair.b);
    }
    return true;
}

bool amc_pairs_are_valid(const amc_pairs *pairs, const amc_proxies *proxies) {
    const amc_proxy *all = proxies->all.items;
    uint64_t sum = 0;
    for (size_t i = 0; i < pairs->active.count; i++) {
        amc_pair pair = pairs->active.items[i];
        if (pair.arbiter &&
            (pair.arbiter->a != all[pair.a].shape || pair.arbiter->b != all[pair.b].shape))
            return false;
        sum += hash_of_pair(pair.a, pair.b);
    }
    for (uint32_t id = 0; id < proxies->all.count; id++)
        if (!inactive_list_is_valid(&pairs->inactive, all, id, &sum)) return false;
    return sum == sum_of_due_pairs(proxies);
}
