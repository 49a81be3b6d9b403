#include "body/shape_change.h"

#include <amc/internal/error.h>

#include <string.h>

/* Returns how many colliders belong to the shapes before this one. */
static uint32_t colliders_before(const amc_shared_body *shared, size_t shape_number) {
    uint32_t low = 0, high = shared->collider_count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (shared->first_colliders[middle].shape_number < shape_number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool begin(const char *function, amc_shared_body *shared, size_t index,
                  amc_shape_change *change) {
    if (!amc_check_is_no_grid(function, shared)) return false;
    uint32_t count = shared->collider_count;
    size_t shapes = count ? (size_t)shared->first_colliders[count - 1].shape_number + 1 : 0;
    if (index >= shapes) {
        return amc_refuse(function, "index is %zu, but the body has %zu shape%s", index, shapes,
                          shapes == 1 ? "" : "s");
    }
    *change = (amc_shape_change){shared, colliders_before(shared, index),
                                 colliders_before(shared, index + 1)};
    return true;
}

bool amc_shape_change_enable(const char *function, amc_shared_body *shared, size_t index,
                             bool enabled, amc_shape_change *change) {
    if (!begin(function, shared, index, change)) return false;
    change->sets_disabled = true;
    change->disabled = !enabled;
    return true;
}

bool amc_shape_change_refilter(const char *function, amc_shared_body *shared, size_t index,
                               amc_filter filter, amc_shape_change *change) {
    if (!begin(function, shared, index, change)) return false;
    change->sets_filter = true;
    change->filter = filter;
    return true;
}

bool amc_shape_change_replace(const char *function, amc_shared_body *shared, size_t index,
                              const amc_shape *shape, amc_shape_change *change) {
    if (!amc_shape_change_enable(function, shared, index, !shape->disabled, change)) return false;
    if (shared->first_colliders[change->first].is_link) {
        return amc_refuse(function,
                          "shape %zu is a chain, which can only be switched or refiltered", index);
    }
    change->sets_outline = true;
    change->sets_filter = shape->filter != NULL;
    change->sets_material = shape->material != NULL;
    if (shape->filter) change->filter = *shape->filter;
    if (shape->material) change->material = *shape->material;
    change->sensor = shape->sensor;
    change->one_way = shape->one_way;
    return amc_convex_outline_trace(function, shape, &change->outline) &&
           amc_check_thickness(function, shared, shape);
}

static bool make_own_copy(amc_heap *heap, const amc_shared_body *shared, amc_collider **view) {
    if (*view != shared->first_colliders) return true;
    size_t size = shared->collider_count * sizeof **view;
    amc_collider *copy = amc_allocate(heap, size);
    if (copy) *view = memcpy(copy, *view, size);
    return copy != NULL;
}

static bool set_outline(amc_heap *heap, amc_collider *collider, const amc_shape_change *change) {
    const amc_convex_outline *outline = &change->outline;
    size_t size = outline->point_count * sizeof *outline->points;
    void *points = collider->owns_points ? collider->own_points : NULL;
    if (!points || outline->point_count > collider->point_count)
        points = amc_reallocate(heap, points, size);
    if (!points) return false;
    collider->points = memcpy(points, outline->points, size);
    collider->owns_points = true;
    collider->point_count = outline->point_count;
    collider->radius = outline->radius;
    collider->sensor = change->sensor;
    collider->one_way = change->one_way;
    return true;
}

bool amc_colliders_change(amc_heap *heap, amc_collider **view, const amc_shape_change *change) {
    if (change->first == change->end) return true;
    if (!make_own_copy(heap, change->shared, view) ||
        (change->sets_outline && !set_outline(heap, &(*view)[change->first], change)))
        return false;
    for (uint32_t i = change->first; i < change->end; i++) {
        if (change->sets_disabled) (*view)[i].disabled = change->disabled;
        if (change->sets_filter) (*view)[i].filter = amc_filter_with_default(change->filter);
    }
    return true;
}

void amc_colliders_free(const amc_shared_body *shared, amc_collider *view) {
    if (view == shared->first_colliders) return;
    for (uint32_t i = 0; i < shared->collider_count; i++) {
        if (view[i].owns_points) amc_free(view[i].own_points);
    }
    amc_free(view);
}
