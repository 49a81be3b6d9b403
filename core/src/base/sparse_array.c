#include <amc/internal/sparse_array.h>

#include <amc/internal/assertion.h>

#include <stdlib.h>
#include <string.h>

static uint32_t groups_in(int count, int group_size) {
    return (uint32_t)((count - 1) / group_size + 1);
}

/* Returns how many slots of a leaf or a branch are needed for so many columns and rows. */
static uint32_t slots_for(uint32_t columns, uint32_t rows) {
    return (rows < AMC_LEAF_SIDE ? rows - 1 : AMC_LEAF_SIDE - 1) * AMC_LEAF_SIDE +
           (columns < AMC_LEAF_SIDE ? columns : AMC_LEAF_SIDE);
}

static size_t root_bytes(uint32_t branch_count) {
    return sizeof(amc_sparse_root) + branch_count * sizeof(amc_sparse_branch *);
}

static void release_branch(const amc_sparse_root *root, amc_sparse_branch *branch) {
    if (!branch || --branch->references) return;
    for (uint32_t i = 0; i < root->leaves_per_branch; i++) {
        amc_sparse_leaf *leaf = branch->leaves[i];
        if (leaf && --leaf->references == 0) free(leaf);
    }
    free(branch);
}

static void release_root(void *block) {
    const amc_sparse_root *root = block;
    for (uint32_t i = 0; i < root->branch_count; i++) release_branch(root, root->branches[i]);
}

bool amc_sparse_init(amc_sparse_array *array, amc_heap *heap, int columns, int rows,
                     size_t item_size) {
    *array =
        (amc_sparse_array){.heap = heap,
                           .branch_columns = groups_in(columns, AMC_BRANCH_SIDE),
                           .leaf_bytes = slots_for((uint32_t)columns, (uint32_t)rows) * item_size};
    uint32_t branch_count = array->branch_columns * groups_in(rows, AMC_BRANCH_SIDE);
    array->root = amc_allocate_resource(heap, root_bytes(branch_count), release_root);
    if (!array->root) return false;
    array->root->branch_count = branch_count;
    array->root->leaves_per_branch =
        slots_for(groups_in(columns, AMC_LEAF_SIDE), groups_in(rows, AMC_LEAF_SIDE));
    return true;
}

void amc_sparse_free(amc_sparse_array *array) {
    amc_free(array->root);
    *array = (amc_sparse_array){0};
}

/* Each of the next three makes one node of a path the array's alone, once those above it are. It
 * returns false when out of memory. */

static bool own_root(amc_sparse_array *array) {
    amc_sparse_root *shared = array->root;
    if (!amc_is_in_snapshot(shared)) return true;
    size_t bytes = root_bytes(shared->branch_count);
    amc_sparse_root *own = amc_allocate_resource(array->heap, bytes, release_root);
    if (!own) return false;
    array->root = memcpy(own, shared, bytes);
    for (uint32_t i = 0; i < own->branch_count; i++) {
        if (own->branches[i]) own->branches[i]->references++;
    }
    amc_free(shared);
    return true;
}

static bool own_branch(const amc_sparse_array *array, amc_sparse_branch **slot) {
    amc_sparse_branch *shared = *slot;
    if (shared && shared->references == 1) return true;
    uint32_t leaves = array->root->leaves_per_branch;
    amc_sparse_branch *own = calloc(1, sizeof *own + leaves * sizeof(amc_sparse_leaf *));
    if (!own) return false;
    own->references = 1;
    *slot = own;
    if (!shared) return true;
    shared->references--;
    own->leaf_count = shared->leaf_count;
    for (uint32_t i = 0; i < leaves; i++) {
        own->leaves[i] = shared->leaves[i];
        if (own->leaves[i]) own->leaves[i]->references++;
    }
    return true;
}

static bool own_leaf(amc_sparse_array *array, amc_sparse_branch *branch, amc_sparse_leaf **slot) {
    amc_sparse_leaf *shared = *slot;
    if (shared && shared->references == 1) return true;
    amc_sparse_leaf *own = malloc(sizeof *own + array->leaf_bytes);
    if (!own) return false;
    own->references = 1;
    *slot = own;
    if (shared) {
        shared->references--;
        memcpy(own->items, shared->items, array->leaf_bytes);
    } else {
        memset(own->items, 0, array->leaf_bytes);
        branch->leaf_count++;
        array->leaf_count++;
    }
    return true;
}

static void free_branch_if_empty(amc_sparse_branch **slot) {
    if ((*slot)->leaf_count) return;
    free(*slot);
    *slot = NULL;
}

void *amc_sparse_write(amc_sparse_array *array, amc_cell place) {
    if (!own_root(array)) return NULL;
    amc_sparse_branch **branch = amc_branch_at(array, place);
    if (!own_branch(array, branch)) return NULL;
    amc_sparse_leaf **leaf = &(*branch)->leaves[amc_index_in_branch(place)];
    if (own_leaf(array, *branch, leaf)) return (*leaf)->items;
    free_branch_if_empty(branch);
    return NULL;
}

void amc_sparse_prune(amc_sparse_array *array, amc_cell place) {
    amc_sparse_branch **branch = amc_branch_at(array, place);
    amc_sparse_leaf **leaf = &(*branch)->leaves[amc_index_in_branch(place)];
    AMC_ASSERT(!amc_is_in_snapshot(array->root) && (*branch)->references == 1 &&
               (*leaf)->references == 1);
    /* All bytes are zero if the first is, and each equals the next. */
    const unsigned char *bytes = (*leaf)->items;
    if (bytes[0] || memcmp(bytes, bytes + 1, array->leaf_bytes - 1) != 0) return;
    free(*leaf);
    *leaf = NULL;
    (*branch)->leaf_count--;
    array->leaf_count--;
    free_branch_if_empty(branch);
}
