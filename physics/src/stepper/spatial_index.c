#include "stepper/spatial_index.h"

#include "stepper/broad_phase/ray.h"
#include "stepper/chipmunk/custom_index.h"
#include "stepper/chipmunk/stock_trees.h"
#include "stepper/takeover.h"

typedef struct adapter {
    amc_custom_index custom;
    /* Chipmunk takes the adapter to hold the shapes that have these roles. */
    unsigned roles;
    /* The adapter searches this tree. Chipmunk always asks both adapters, so a sleeper need not
     * change trees. */
    amc_tree_kind tree;
} adapter;

static adapter *adapter_of(cpSpatialIndex *spatial) {
    return (adapter *)spatial;
}

static amc_stepper *stepper_behind(cpSpatialIndex *spatial) {
    return adapter_of(spatial)->custom.owner;
}

static amc_proxies *proxies_of(cpSpatialIndex *spatial) {
    return &stepper_behind(spatial)->proxies;
}

static amc_role role_in(const cpSpace *space, const cpSpatialIndex *spatial, cpShape *shape) {
    if (spatial == space->dynamicShapes) return AMC_ROLE_AWAKE;
    return cpBodyGetType(shape->body) == CP_BODY_TYPE_STATIC ? AMC_ROLE_STATIC : AMC_ROLE_ASLEEP;
}

static void each(cpSpatialIndex *spatial, cpSpatialIndexIteratorFunc visit, void *data) {
    const amc_proxies *proxies = proxies_of(spatial);
    for (size_t id = 0; id < proxies->all.count; id++)
        if (proxies->all.items[id].role & adapter_of(spatial)->roles)
            visit(proxies->all.items[id].shape, data);
}

static int count(cpSpatialIndex *spatial) {
    const amc_proxies *proxies = proxies_of(spatial);
    size_t awake = proxies->awake.count;
    return (int)(adapter_of(spatial)->roles & AMC_ROLE_AWAKE ? awake : proxies->live_count - awake);
}

/* As with Chipmunk's own trees, the shape may have been freed. */
static cpBool contains(cpSpatialIndex *spatial, void *shape, cpHashValue id) {
    const amc_proxies *proxies = proxies_of(spatial);
    return id < proxies->all.count && proxies->all.items[id].shape == shape &&
           (proxies->all.items[id].role & adapter_of(spatial)->roles);
}

static void insert(cpSpatialIndex *spatial, void *shape, cpHashValue id) {
    amc_stepper *stepper = stepper_behind(spatial);
    cpSpace *space = stepper->space;
    amc_role role = role_in(space, spatial, shape);
    amc_custom_index_announce(spatial, shape);
    if (amc_proxies_contain(&stepper->proxies, shape)) {
        amc_proxies_set_role(&stepper->proxies, (uint32_t)id, role);
    } else if (!amc_proxies_add(&stepper->proxies, shape, role)) {
        /* cpSpaceAddShape cannot fail, and it makes no further use of the adapter that this
         * frees. */
        amc_warn_of_fallback(stepper);
        amc_hand_back(stepper);
        cpSpatialIndexInsert(role == AMC_ROLE_AWAKE ? space->dynamicShapes : space->staticShapes,
                             shape, id);
    }
}

/* A shape that is only on its way to the other adapter keeps its proxy. */
static void remove_shape(cpSpatialIndex *spatial, void *shape, cpHashValue id) {
    if (amc_custom_index_is_leaving(shape)) amc_proxies_remove(proxies_of(spatial), (uint32_t)id);
}

static void reindex_visited(void *shape, void *spatial) {
    amc_custom_index_announce(spatial, shape);
    amc_proxies_reindex(proxies_of(spatial), (uint32_t)((cpShape *)shape)->hashid);
}

static void reindex_shape(cpSpatialIndex *spatial, void *shape, cpHashValue id) {
    if (contains(spatial, shape, id)) reindex_visited(shape, spatial);
}

static void reindex(cpSpatialIndex *spatial) {
    each(spatial, reindex_visited, spatial);
}

typedef struct box_query {
    amc_stepper *stepper;
    const amc_proxies *proxies;
    void *subject, *data;
    cpSpatialIndexQueryFunc report;
} box_query;

static void report_shape(void *context, uint32_t id) {
    const box_query *query = context;
    query->report(query->subject, query->proxies->all.items[id].shape, 0, query->data);
}

static void report_or_hold_back(void *context, uint32_t id) {
    const box_query *query = context;
    if (!query->proxies->all.items[id].shape->sensor) {
        if (amc_array_push(AMC_SCRATCH, &query->stepper->scratch->solids_found, id)) return;
        amc_warn_of_fallback(query->stepper);
    }
    report_shape(context, id);
}

/* cpSpaceShapeQuery says that it hit something only if the last shape that it touched is solid. So
 * one adapter searches both trees, and reports the sensors first. A report may start another
 * query. */
static void query_box(cpSpatialIndex *spatial, void *subject, cpBB bb,
                      cpSpatialIndexQueryFunc report, void *data) {
    if (adapter_of(spatial)->tree != AMC_TREE_MOVABLE) return;
    amc_stepper *stepper = stepper_behind(spatial);
    box_query query = {stepper, &stepper->proxies, subject, data, report};
    amc_aabb box = amc_proxies_box(query.proxies, bb);
    size_t first = stepper->scratch->solids_found.count;
    for (amc_tree_kind tree = 0; tree < AMC_TREE_COUNT; tree++)
        amc_tree_query(&query.proxies->forest, tree, box, report_or_hold_back, &query);
    for (size_t i = first; i < stepper->scratch->solids_found.count; i++)
        report_shape(&query, stepper->scratch->solids_found.items[i]);
    stepper->scratch->solids_found.count = first;
}

static void query_ray(cpSpatialIndex *spatial, void *subject, cpVect from, cpVect to,
                      cpFloat max_fraction, cpSpatialIndexSegmentQueryFunc report, void *data) {
    amc_ray ray = {from, to, amc_custom_index_ray_radius(subject), subject, data, report};
    amc_ray_cast(proxies_of(spatial), adapter_of(spatial)->tree, &ray, max_fraction);
}

static void report_pair_once(void *context, uint32_t id) {
    const box_query *query = context;
    const cpShape *subject = query->subject;
    if (query->proxies->all.items[id].role != AMC_ROLE_AWAKE || id > subject->hashid)
        report_shape(context, id);
}

/* Serves a cpSpaceStep that is called while the space has a stepper. */
static void query_pairs(cpSpatialIndex *spatial, cpSpatialIndexQueryFunc report, void *data) {
    reindex(spatial);
    const amc_proxies *proxies = proxies_of(spatial);
    for (size_t i = 0; i < proxies->awake.count; i++) {
        cpShape *shape = proxies->awake.items[i].shape;
        box_query query = {stepper_behind(spatial), proxies, shape, data, report};
        for (amc_tree_kind tree = 0; tree < AMC_TREE_COUNT; tree++)
            amc_tree_query(&proxies->forest, tree, amc_proxies_box(proxies, shape->bb),
                           report_pair_once, &query);
    }
}

static cpSpatialIndexClass adapter_class = {
    .destroy = amc_custom_index_destroy,
    .count = count,
    .each = each,
    .contains = contains,
    .insert = insert,
    .remove = remove_shape,
    .reindex = reindex,
    .reindexObject = reindex_shape,
    .reindexQuery = query_pairs,
    .query = query_box,
    .segmentQuery = query_ray,
};

typedef struct migration {
    amc_stepper *stepper;
    cpSpatialIndex *from;
    bool keep_ids;
} migration;

static void migrate_shape(void *taken, void *context) {
    const migration *in = context;
    cpShape *shape = taken;
    amc_proxies *proxies = &in->stepper->proxies;
    size_t id = in->keep_ids ? shape->hashid : proxies->live_count;
    amc_proxies_put(proxies, (uint32_t)id, shape, role_in(in->stepper->space, in->from, shape));
}

bool amc_spatial_index_install(amc_stepper *stepper) {
    cpSpace *space = stepper->space;
    amc_proxies *proxies = &stepper->proxies;
    size_t shapes = (size_t)cpSpatialIndexCount(space->staticShapes) +
                    (size_t)cpSpatialIndexCount(space->dynamicShapes);
    /* Contact points are recognised by their shapes' ids. New ids cost one step its warm start, and
     * are worth it only where the old ones are sparse. */
    bool keep_ids = space->shapeIDCounter <= 4 * shapes;
    size_t id_count = keep_ids ? space->shapeIDCounter : shapes;

    /* Chipmunk may free the adapters, so they cannot come from the heap. No step changes them. */
    void **adapters = stepper->scratch->adapters;
    for (int i = 0; i < 2; i++) adapters[i] = adapters[i] ? adapters[i] : malloc(sizeof(adapter));
    adapter *resting = adapters[0], *awake = adapters[1];
    if (!resting || !awake || !amc_proxies_reserve(proxies, id_count)) {
        amc_proxies_free(proxies);
        return false;
    }
    *resting = (adapter){{*space->staticShapes, stepper, &stepper->adapters_freed},
                         AMC_ROLE_ASLEEP | AMC_ROLE_STATIC,
                         AMC_TREE_STATIC};
    *awake = (adapter){{*space->dynamicShapes, stepper, &stepper->adapters_freed},
                       AMC_ROLE_AWAKE,
                       AMC_TREE_MOVABLE};
    resting->custom.base.klass = awake->custom.base.klass = &adapter_class;
    resting->custom.base.dynamicIndex = &awake->custom.base;
    awake->custom.base.staticIndex = &resting->custom.base;

    proxies->all.count = id_count;
    proxies->is_portable = stepper->substeps > 0;
    cpSpatialIndex *old[] = {space->staticShapes, space->dynamicShapes};
    for (int i = 0; i < 2; i++)
        cpSpatialIndexEach(old[i], migrate_shape, &(migration){stepper, old[i], keep_ids});
    for (uint32_t id = 0; id < id_count; id++)
        if (!proxies->all.items[id].shape) amc_proxies_release_id(proxies, id);
    for (int i = 0; i < 2; i++) cpSpatialIndexFree(old[i]);
    space->staticShapes = &resting->custom.base;
    space->dynamicShapes = &awake->custom.base;
    return true;
}

void amc_spatial_index_uninstall(amc_stepper *stepper) {
    void **adapters = stepper->scratch->adapters;
    if (stepper->adapters_freed) {
        adapters[0] = adapters[1] = NULL;
    } else {
        amc_stock_trees_build(stepper->space);
    }
    stepper->adapters_freed = false;
    amc_proxies_free(&stepper->proxies);
}
