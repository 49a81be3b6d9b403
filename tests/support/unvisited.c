#include "unvisited.h"

#include "check.h"

#include <amc/internal/node.h>

typedef struct cut_link {
    amc_link *link, *next;
} cut_link;

static AMC_ARRAY(cut_link) cuts;

static void forbid(amc_node_type type, uint64_t id) {
    amc_node *node = amc_node_get(__func__, type, NULL, id, AMC_READ);
    assert_true(amc_array_push(AMC_SCRATCH, &cuts, (cut_link){&node->sibling, node->sibling.next}));
    node->sibling.next = (amc_link *)(uintptr_t)256; /* NOLINT(performance-no-int-to-ptr) */
}

void forbid_walk_over_controlee(amc_controlee controlee) {
    forbid(AMC_CONTROLEE, controlee.id);
}

void forbid_walk_over_control(amc_control control) {
    forbid(AMC_CONTROL, control.id);
}

void allow_walks(void) {
    for (size_t i = 0; i < cuts.count; i++) cuts.items[i].link->next = cuts.items[i].next;
    amc_array_free(&cuts);
}
