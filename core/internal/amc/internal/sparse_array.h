/* A sparse array has an item for each column and row, and snapshots share it instead of copying it.
 * Every item begins as zero bytes.
 *
 * It is a tree of three levels. A *leaf* is 16 by 16 items, a *branch* is 16 by 16 leaves, and the
 * *root* lists the branches. Leaves and branches exist only where something has been written.
 *
 * The struct below is state, the root is a resource, and the rest is scratch with reference counts.
 * A root that a snapshot has never changes, nor does anything below it: a write first copies
 * whatever is shared on the path to its leaf. So a restore puts every item back by putting back one
 * pointer, and an item may point to state, which that restore puts back too.
 *
 * One thread at a time may use an array. The counts need no lock, since only the versions of one
 * array share anything, and the old ones are released only while no cycle runs. */
#ifndef AMC_INTERNAL_SPARSE_ARRAY_H
#define AMC_INTERNAL_SPARSE_ARRAY_H

#include <amc/internal/heap.h>
#include <amc/tiling.h>

AMC_BEGIN_DECLS

/* The sides are in items. */
enum {
    AMC_LEAF_SIDE = 16,
    AMC_LEAF_ITEMS = AMC_LEAF_SIDE * AMC_LEAF_SIDE,
    AMC_BRANCH_SIDE = AMC_LEAF_SIDE * AMC_LEAF_SIDE
};

/* Items, leaves and branches all go row by row. */
typedef struct amc_sparse_leaf {
    size_t references;
    /* These are aligned as a pointer is. */
    unsigned char items[];
} amc_sparse_leaf;

typedef struct amc_sparse_branch {
    uint32_t references, leaf_count;
    amc_sparse_leaf *leaves[];
} amc_sparse_branch;

typedef struct amc_sparse_root {
    uint32_t branch_count, leaves_per_branch;
    amc_sparse_branch *branches[];
} amc_sparse_root;

typedef struct amc_sparse_array {
    amc_heap *heap;
    amc_sparse_root *root;
    uint32_t branch_columns, leaf_count;
    /* A leaf's items take so many bytes. In an array that is less than a leaf across or down, they
     * end with the last that the array has. */
    size_t leaf_bytes;
} amc_sparse_array;

/* Returns false when out of memory. */
bool amc_sparse_init(amc_sparse_array *array, amc_heap *heap, int columns, int rows,
                     size_t item_size);

/* It does nothing with an array that is zeroed, or that could not be made. */
void amc_sparse_free(amc_sparse_array *array);

/* The functions below take the place of an item that the array has. */

/* Returns the items of the leaf that has a place, and adds or copies that leaf if need be. They may
 * be written until the next snapshot or restore. Earlier results of amc_sparse_read may be out of
 * date. When out of memory it returns null, and no item has changed. */
void *amc_sparse_write(amc_sparse_array *array, amc_cell place);

/* Frees a leaf that amc_sparse_write has just given, if all of its items are zero. */
void amc_sparse_prune(amc_sparse_array *array, amc_cell place);

static inline size_t amc_index_in_leaf(amc_cell place) {
    return (uint32_t)place.row % AMC_LEAF_SIDE * AMC_LEAF_SIDE +
           (uint32_t)place.column % AMC_LEAF_SIDE;
}

static inline size_t amc_index_in_branch(amc_cell place) {
    return (uint32_t)place.row % AMC_BRANCH_SIDE / AMC_LEAF_SIDE * AMC_LEAF_SIDE +
           (uint32_t)place.column % AMC_BRANCH_SIDE / AMC_LEAF_SIDE;
}

static inline amc_sparse_branch **amc_branch_at(const amc_sparse_array *array, amc_cell place) {
    return &array->root->branches[(uint32_t)place.row / AMC_BRANCH_SIDE * array->branch_columns +
                                  (uint32_t)place.column / AMC_BRANCH_SIDE];
}

/* Returns the items of the leaf that has a place, or null if there is no such leaf. */
static inline const void *amc_sparse_read(const amc_sparse_array *array, amc_cell place) {
    const amc_sparse_branch *branch = *amc_branch_at(array, place);
    const amc_sparse_leaf *leaf = branch ? branch->leaves[amc_index_in_branch(place)] : NULL;
    return leaf ? leaf->items : NULL;
}

AMC_END_DECLS

#endif
