#include "ray.h"

#include <float.h>

typedef struct cast {
    const amc_proxies *proxies;
    const amc_ray *ray;
    amc_box bounds;
    double reach;
} cast;

typedef struct crossing {
    double at;
    uint32_t child;
} crossing;

/* Undoes whatever rounding to single precision took off the box. */
static cpBB widened(amc_box box) {
    box -= float4_max(box, -box) * FLT_EPSILON + FLT_MIN;
    return (cpBB){(double)box[0], (double)box[1], (double)-box[2], (double)-box[3]};
}

static void descend(cast *search, uint32_t index) {
    const amc_tree_node *node = &search->proxies->forest.nodes.items[index];
    const amc_ray *ray = search->ray;
    crossing crossings[AMC_TREE_WIDTH];
    int count = 0;
    for (unsigned hits = amc_tree_node_hits(node, search->bounds); hits; hits &= hits - 1) {
        uint32_t lane = (uint32_t)__builtin_ctz(hits);
        double at = cpBBSegmentQuery(widened(amc_tree_node_box(node, lane)), ray->from, ray->to);
        if (!(at < search->reach)) continue;
        int to = count++;
        for (; to > 0 && crossings[to - 1].at > at; to--) crossings[to] = crossings[to - 1];
        crossings[to] = (crossing){at, node->children[lane]};
    }
    for (int i = 0; i < count && crossings[i].at < search->reach; i++) {
        if (node->height > 0) {
            descend(search, crossings[i].child);
        } else {
            cpShape *shape = search->proxies->all.items[crossings[i].child].shape;
            search->reach = cpfmin(search->reach, ray->report(ray->subject, shape, ray->data));
        }
    }
}

void amc_ray_cast(const amc_proxies *proxies, amc_tree tree, const amc_ray *ray, double reach) {
    cpBB bounds = cpBBExpand(cpBBNewForCircle(ray->from, 0), ray->to);
    descend(&(cast){proxies, ray, amc_box_of(bounds), reach}, tree);
}
