#include "stepper/broad_phase/ray.h"

#include "stepper/simd/double2.h"

#include <float.h>

typedef struct cast {
    const amc_proxies *proxies;
    const amc_ray *ray;
    amc_aabb bounds;
    /* Each holds an x and a y. */
    double2 from, per_length;
    double max_fraction;
} cast;

typedef struct crossing {
    double at;
    uint32_t child;
} crossing;

static double2 unmapped(const amc_proxies *proxies, double2 corner, double outward) {
    return (double2){amc_axis_map_invert(&proxies->x_map, corner[0], outward),
                     amc_axis_map_invert(&proxies->y_map, corner[1], outward)};
}

/* Returns the fraction of the ray at which it enters the box, or infinity. This is the slab
 * test. */
static inline double entry_into(const cast *search, amc_aabb box) {
    const double rounding = 1 + 1e-12;
    /* The box is widened by what single precision may have taken off. */
    box -= float4_max(box, -box) * FLT_EPSILON + FLT_MIN;
    double2 low = {(double)box[0], (double)box[1]}, high = {(double)-box[2], (double)-box[3]};
    if (search->proxies->x_map.count) {
        low = unmapped(search->proxies, low, -1);
        high = unmapped(search->proxies, high, 1);
    }
    low = (low - search->ray->radius - search->from) * search->per_length;
    high = (high + search->ray->radius - search->from) * search->per_length;
    double2 enters = double2_min(low, high), leaves = double2_max(low, high);
    double inside_from = cpfmax(cpfmax(enters[0], enters[1]), 0);
    return inside_from <= cpfmin(leaves[0], leaves[1]) * rounding ? inside_from : HUGE_VAL;
}

static void descend(cast *search, uint32_t node_id) {
    const amc_tree_node *node = &search->proxies->forest.nodes.items[node_id];
    const amc_ray *ray = search->ray;
    crossing crossings[AMC_TREE_WIDTH];
    int count = 0;
    for (unsigned hits = amc_tree_node_hits(node, search->bounds); hits; hits &= hits - 1) {
        uint32_t lane = (uint32_t)__builtin_ctz(hits);
        double at = entry_into(search, amc_tree_node_box(node, lane));
        if (!(at < search->max_fraction)) continue;
        int to = count++;
        for (; to > 0 && crossings[to - 1].at > at; to--) crossings[to] = crossings[to - 1];
        crossings[to] = (crossing){at, node->children[lane]};
    }
    for (int i = 0; i < count && crossings[i].at < search->max_fraction; i++) {
        if (node->height > 0) {
            descend(search, crossings[i].child);
        } else {
            cpShape *shape = search->proxies->all.items[crossings[i].child].shape;
            search->max_fraction =
                cpfmin(search->max_fraction, ray->report(ray->subject, shape, ray->data));
        }
    }
}

void amc_ray_cast(const amc_proxies *proxies, amc_tree_kind tree, const amc_ray *ray,
                  double max_fraction) {
    cpBB bounds =
        cpBBMerge(cpBBNewForCircle(ray->from, ray->radius), cpBBNewForCircle(ray->to, ray->radius));
    double2 from = {ray->from.x, ray->from.y}, length = (double2){ray->to.x, ray->to.y} - from;
    /* Along an axis on which the ray does not move, 1 / length is infinite. That gives no false
     * miss, since a widened box never has a side exactly on a ray that hits it. */
    descend(&(cast){proxies, ray, amc_proxies_box(proxies, bounds), from, 1 / length, max_fraction},
            tree);
}
