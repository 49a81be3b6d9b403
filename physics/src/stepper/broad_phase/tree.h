/* The broad phase's AABB trees: one for static shapes, and one for all the others.
 *
 * Each is an R-tree, which is to boxes what a B-tree is to keys. A node has three to eight
 * children, and holds their boxes side by side so that a query tests all eight at once. An
 * insertion descends into the child that grows least, and splits each full node on the way back up.
 * A removal dissolves a node that has too few children, and inserts them again. So all leaves lie
 * at one depth whatever the order of insertion, and no cell size ties a tree to a unit of length.
 *
 * An *item* is the id of a proxy. A *location* says where a child is held: it is the id of the node
 * times AMC_TREE_WIDTH, plus the child's lane. */
#ifndef AMC_STEPPER_BROAD_PHASE_TREE_H
#define AMC_STEPPER_BROAD_PHASE_TREE_H

#include "stepper/broad_phase/aabb.h"
#include "stepper/simd/prefetch.h"

#include <amc/internal/array.h>
#include <amc/internal/assertion.h>

/* Every node but a root has the minimum of children or more, which bounds height and memory. */
enum { AMC_TREE_WIDTH = 8, AMC_TREE_MIN_CHILDREN = 3, AMC_TREE_MAX_HEIGHT = 24 };

typedef enum amc_tree_kind { AMC_TREE_MOVABLE, AMC_TREE_STATIC, AMC_TREE_COUNT } amc_tree_kind;

typedef struct amc_tree_node {
    union {
        /* These go by side of the box, and then by child. Unused lanes hold AMC_AABB_EMPTY. */
        float lanes[4][AMC_TREE_WIDTH];
        float4 halves[4][2];
    } sides;
    /* The children are items at height 0, and nodes above it. */
    uint32_t children[AMC_TREE_WIDTH];
    /* This is the node's own location in its parent. */
    uint32_t location;
    uint32_t count, height;
} amc_tree_node;

/* The trees share their nodes, so an item passes from one to the other without allocating. */
typedef struct amc_forest {
    /* The first nodes are the roots, whose ids are the values of amc_tree_kind. */
    AMC_ARRAY(amc_tree_node) nodes;
    /* This holds the location of each item. */
    AMC_ARRAY(uint32_t) locations;
    /* This heads the list of free nodes, which is linked through `location` and ends with 0. */
    uint32_t first_free_node;
} amc_forest;

/* Makes room for the items below `items`, however they come to be arranged, so nothing else here
 * allocates. A zeroed forest needs this once before any other use. Returns false when out of
 * memory. */
bool amc_forest_reserve(amc_heap *heap, amc_forest *forest, size_t items);
void amc_forest_clear(amc_forest *forest);
void amc_forest_free(amc_forest *forest);

void amc_tree_insert(amc_forest *forest, amc_tree_kind tree, uint32_t item, amc_aabb box);
void amc_tree_remove(amc_forest *forest, amc_tree_kind tree, uint32_t item);
void amc_tree_move(amc_forest *forest, amc_tree_kind tree, uint32_t item, amc_aabb box);

/* Prefetches the node that holds an item, or that last did. */
AMC_PREFETCHER void amc_tree_prefetch_leaf(const amc_forest *forest, uint32_t item) {
    amc_prefetch(&forest->nodes.items[forest->locations.items[item] / AMC_TREE_WIDTH],
                 sizeof(amc_tree_node));
}

/* Returns one bit for each child that overlaps the box. */
static inline unsigned amc_tree_node_hits(const amc_tree_node *node, amc_aabb box) {
    float4 upper = amc_aabb_upper_sides(box);
    unsigned hits = 0;
#pragma GCC unroll 4
    for (int half = 0; half < 2; half++)
        hits |= mask4_bits((node->sides.halves[0][half] <= upper[0]) &
                           (node->sides.halves[1][half] <= upper[1]) &
                           (node->sides.halves[2][half] <= upper[2]) &
                           (node->sides.halves[3][half] <= upper[3]))
                << (4 * half);
    return hits;
}

static inline amc_aabb amc_tree_node_box(const amc_tree_node *node, uint32_t lane) {
    return (amc_aabb){node->sides.lanes[0][lane], node->sides.lanes[1][lane],
                      node->sides.lanes[2][lane], node->sides.lanes[3][lane]};
}

/* Visits each item whose box overlaps this one. The function is inline so that `visit` is too. */
static inline __attribute__((always_inline)) void
amc_tree_query(const amc_forest *forest, amc_tree_kind tree, amc_aabb box,
               void (*visit)(void *context, uint32_t item), void *context) {
    uint32_t pending[AMC_TREE_WIDTH * AMC_TREE_MAX_HEIGHT];
    pending[0] = tree;
    for (size_t count = 1; count > 0;) {
        const amc_tree_node *node = &forest->nodes.items[pending[--count]];
        AMC_ASSERT(node->height < AMC_TREE_MAX_HEIGHT);
        unsigned hits = amc_tree_node_hits(node, box);
        if (node->height > 0)
            for (; hits; hits &= hits - 1) {
                pending[count] = node->children[__builtin_ctz(hits)];
                amc_prefetch(&forest->nodes.items[pending[count++]], sizeof *node);
            }
        else
            for (; hits; hits &= hits - 1) visit(context, node->children[__builtin_ctz(hits)]);
    }
}

#endif
