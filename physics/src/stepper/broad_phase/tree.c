#include "stepper/broad_phase/tree.h"

#include <float.h>

enum { WIDTH = AMC_TREE_WIDTH, MIN_CHILDREN = AMC_TREE_MIN_CHILDREN };

typedef struct entry {
    amc_aabb box;
    uint32_t child;
} entry;

static void clear(amc_tree_node *node, uint32_t height) {
#pragma GCC unroll 4
    for (int side = 0; side < 4; side++)
        node->sides.halves[side][0] = node->sides.halves[side][1] = AMC_AABB_EMPTY;
    node->count = 0;
    node->height = height;
}

bool amc_forest_reserve(amc_heap *heap, amc_forest *forest, size_t items) {
    /* Each level takes at least WIDTH more items, so a small tree cannot be high. */
    size_t height = 2 + items / WIDTH;
    if (height > AMC_TREE_MAX_HEIGHT) height = AMC_TREE_MAX_HEIGHT;
    size_t nodes = items / (MIN_CHILDREN - 1) + AMC_TREE_COUNT * height;
    if (!amc_array_reserve(heap, &forest->nodes, nodes) ||
        !amc_array_reserve(heap, &forest->locations, items))
        return false;
    if (forest->nodes.count == 0) amc_forest_clear(forest);
    return true;
}

void amc_forest_clear(amc_forest *forest) {
    for (amc_tree_kind root = 0; root < AMC_TREE_COUNT; root++)
        clear(&forest->nodes.items[root], 0);
    forest->nodes.count = AMC_TREE_COUNT;
    forest->first_free_node = 0;
}

void amc_forest_free(amc_forest *forest) {
    amc_array_free(&forest->nodes);
    amc_array_free(&forest->locations);
    forest->first_free_node = 0;
}

static uint32_t allocate_node(amc_forest *forest, uint32_t height) {
    uint32_t node_id = forest->first_free_node;
    if (node_id)
        forest->first_free_node = forest->nodes.items[node_id].location;
    else
        node_id = (uint32_t)forest->nodes.count++;
    AMC_ASSERT(node_id < forest->nodes.capacity);
    clear(&forest->nodes.items[node_id], height);
    return node_id;
}

static void free_node(amc_forest *forest, uint32_t node_id) {
    forest->nodes.items[node_id].location = forest->first_free_node;
    forest->first_free_node = node_id;
}

static void set_box(amc_tree_node *node, uint32_t lane, amc_aabb box) {
#pragma GCC unroll 4
    for (int side = 0; side < 4; side++) node->sides.lanes[side][lane] = box[side];
}

static inline amc_aabb bounds_of(const amc_tree_node *node) {
    float4 sides[4];
#pragma GCC unroll 4
    for (int side = 0; side < 4; side++)
        sides[side] = float4_min(node->sides.halves[side][0], node->sides.halves[side][1]);
    float4_transpose(sides);
    return float4_min(float4_min(sides[0], sides[1]), float4_min(sides[2], sides[3]));
}

static entry entry_at(const amc_tree_node *node, uint32_t lane) {
    return (entry){amc_tree_node_box(node, lane), node->children[lane]};
}

static uint32_t copy_entries(const amc_tree_node *node, entry *entries) {
    for (uint32_t lane = 0; lane < node->count; lane++) entries[lane] = entry_at(node, lane);
    return node->count;
}

static void set_child(amc_forest *forest, uint32_t node_id, uint32_t lane, entry placed) {
    amc_tree_node *node = &forest->nodes.items[node_id];
    set_box(node, lane, placed.box);
    node->children[lane] = placed.child;
    if (node->height == 0)
        forest->locations.items[placed.child] = node_id * WIDTH + lane;
    else
        forest->nodes.items[placed.child].location = node_id * WIDTH + lane;
}

/* Replaces a node's children, and returns the entry for its parent to hold. */
static entry set_children(amc_forest *forest, uint32_t node_id, const entry *entries,
                          uint32_t count) {
    amc_tree_node *node = &forest->nodes.items[node_id];
    clear(node, node->height);
    for (; node->count < count; node->count++)
        set_child(forest, node_id, node->count, entries[node->count]);
    return (entry){bounds_of(node), node_id};
}

/* Returns the child that grows least by taking the box, or else the smallest that holds it already.
 * Areas are padded by the box's size, so that flat ones compare too. */
static uint32_t best_lane(const amc_tree_node *node, amc_aabb box) {
    float padding = fabsf(amc_aabb_size(box));
    float4 costs[2];
#pragma GCC unroll 4
    for (int half = 0; half < 2; half++) {
        float4 sides[4], reach[4];
#pragma GCC unroll 4
        for (int side = 0; side < 4; side++) {
            sides[side] = node->sides.halves[side][half];
            reach[side] = float4_max(sides[side] - box[side], float4_all(0));
        }
        float4 width = padding - (sides[0] + sides[2]), height = padding - (sides[1] + sides[3]);
        float4 wider = reach[0] + reach[2], taller = reach[1] + reach[3];
        float4 growth = wider * (height + taller) + taller * width;
        float4 cost = float4_select(growth == 0, -1 / (width + height), growth);
        /* An unused lane's cost is NaN, which this turns into the greatest. */
        costs[half] = float4_min(cost, float4_all(FLT_MAX));
    }
    float4 least = float4_min(costs[0], costs[1]);
    least = float4_min(least, FLOAT4_SHUFFLE(least, least, 2, 3, 0, 1));
    least = float4_min(least, FLOAT4_SHUFFLE(least, least, 1, 0, 3, 2));
    return (uint32_t)__builtin_ctz(mask4_bits(costs[0] == least) | mask4_bits(costs[1] == least)
                                                                       << 4);
}

static void sort_along(entry entries[WIDTH + 1], int axis) {
    for (int i = 1; i <= WIDTH; i++) {
        entry moving = entries[i];
        float centre = moving.box[axis] - moving.box[axis + 2];
        int to = i;
        for (; to > 0 && entries[to - 1].box[axis] - entries[to - 1].box[axis + 2] > centre; to--)
            entries[to] = entries[to - 1];
        entries[to] = moving;
    }
}

/* Orders the entries, and returns how many go to the first of two nodes. It takes the cut, along
 * either axis, that gives the least sum of perimeters. */
static uint32_t best_split(entry entries[WIDTH + 1]) {
    float least = INFINITY;
    uint32_t best_count = WIDTH / 2;
    int best_axis = 1;
    for (int axis = 0; axis < 2; axis++) {
        sort_along(entries, axis);
        amc_aabb from[WIDTH + 2], before = AMC_AABB_EMPTY;
        from[WIDTH + 1] = AMC_AABB_EMPTY;
        for (int i = WIDTH; i >= 0; i--) from[i] = amc_aabb_union(entries[i].box, from[i + 1]);
        for (uint32_t count = 1; count <= WIDTH + 1 - MIN_CHILDREN; count++) {
            before = amc_aabb_union(before, entries[count - 1].box);
            float cost = amc_aabb_size(before) + amc_aabb_size(from[count]);
            if (count < MIN_CHILDREN || cost >= least) continue;
            least = cost;
            best_count = count;
            best_axis = axis;
        }
    }
    if (best_axis == 0) sort_along(entries, 0);
    return best_count;
}

/* Adds a child to a node whose ancestors already cover it, splitting those that are full. */
static void add_child(amc_forest *forest, uint32_t node_id, entry added) {
    amc_tree_node *node = &forest->nodes.items[node_id];
    if (node->count < WIDTH) {
        set_child(forest, node_id, node->count++, added);
        return;
    }
    entry entries[WIDTH + 1];
    entries[copy_entries(node, entries)] = added;
    uint32_t count = best_split(entries);
    bool is_root = node_id < AMC_TREE_COUNT;
    entry parts[2];
    parts[0] = set_children(forest, is_root ? allocate_node(forest, node->height) : node_id,
                            entries, count);
    parts[1] = set_children(forest, allocate_node(forest, node->height), entries + count,
                            WIDTH + 1 - count);
    if (is_root) {
        node->height++;
        set_children(forest, node_id, parts, 2);
    } else {
        set_box(&forest->nodes.items[node->location / WIDTH], node->location % WIDTH, parts[0].box);
        add_child(forest, node->location / WIDTH, parts[1]);
    }
}

static void insert_at_height(amc_forest *forest, amc_tree_kind tree, entry added, uint32_t height) {
    uint32_t node_id = tree;
    for (amc_tree_node *node; (node = &forest->nodes.items[node_id])->height > height;) {
        uint32_t lane = best_lane(node, added.box);
        set_box(node, lane, amc_aabb_union(amc_tree_node_box(node, lane), added.box));
        node_id = node->children[lane];
    }
    add_child(forest, node_id, added);
}

/* Fits the boxes above a node to what it now holds. */
static void refit(amc_forest *forest, uint32_t node_id) {
    while (node_id >= AMC_TREE_COUNT) {
        const amc_tree_node *node = &forest->nodes.items[node_id];
        amc_tree_node *parent = &forest->nodes.items[node->location / WIDTH];
        amc_aabb bounds = bounds_of(node);
        if (mask4_bits(bounds == amc_tree_node_box(parent, node->location % WIDTH)) == 15) return;
        set_box(parent, node->location % WIDTH, bounds);
        node_id = node->location / WIDTH;
    }
}

/* Removes one child. A node left with too few is dissolved, and they are inserted afresh. */
static void remove_at(amc_forest *forest, amc_tree_kind tree, uint32_t location) {
    uint32_t node_id = location / WIDTH, lane = location % WIDTH;
    amc_tree_node *node = &forest->nodes.items[node_id];
    AMC_ASSERT(lane < node->count);
    node->count--;
    if (lane != node->count) set_child(forest, node_id, lane, entry_at(node, node->count));
    set_box(node, node->count, AMC_AABB_EMPTY);
    if (node_id < AMC_TREE_COUNT || node->count >= MIN_CHILDREN) {
        refit(forest, node_id);
        return;
    }
    entry orphans[MIN_CHILDREN];
    uint32_t count = copy_entries(node, orphans), height = node->height,
             own_location = node->location;
    free_node(forest, node_id);
    remove_at(forest, tree, own_location);
    for (uint32_t i = 0; i < count; i++) insert_at_height(forest, tree, orphans[i], height);
}

void amc_tree_insert(amc_forest *forest, amc_tree_kind tree, uint32_t item, amc_aabb box) {
    insert_at_height(forest, tree, (entry){box, item}, 0);
}

void amc_tree_remove(amc_forest *forest, amc_tree_kind tree, uint32_t item) {
    remove_at(forest, tree, forest->locations.items[item]);
    amc_tree_node *root = &forest->nodes.items[tree];
    if (root->height == 0 || root->count > 1) return;

    uint32_t only_child = root->children[0];
    entry entries[WIDTH];
    root->height--;
    set_children(forest, tree, entries, copy_entries(&forest->nodes.items[only_child], entries));
    free_node(forest, only_child);
}

void amc_tree_move(amc_forest *forest, amc_tree_kind tree, uint32_t item, amc_aabb box) {
    uint32_t node_id = forest->locations.items[item] / WIDTH;
    amc_tree_node *node = &forest->nodes.items[node_id];
    amc_aabb bounds = bounds_of(node);
    if (node_id < AMC_TREE_COUNT || amc_aabb_contains(bounds, box)) {
        set_box(node, forest->locations.items[item] % WIDTH, box);
        refit(forest, node_id);
        return;
    }
    amc_tree_remove(forest, tree, item);
    amc_tree_insert(forest, tree, item, box);
}
