#include "stepper/spatial_index.h"

#include "stepper/broad_phase/ray.h"
#include "stepper/chipmunk/stock_trees.h"
#include "stepper/takeover.h"

typedef struct index_view {
    cpSpatialIndex base;
    amc_stepper *stepper;
    unsigned roles; /* of the shapes that Chipmunk takes it to hold */
    amc_tree tree;  /* that it searches; Chipmunk always asks both, so sleepers need not move */
} index_view;

static index_view *view_of(cpSpatialIndex *index) {
    return (index_view *)index;
}

static amc_proxies *proxies_of(cpSpatialIndex *index) {
    return &view_of(index)->stepper->proxies;
}

static amc_role role_in(const cpSpace *space, const cpSpatialIndex *index, cpShape *shape) {
    if (index == space->dynamicShapes) return AMC_ROLE_AWAKE;
    return cpBodyGetType(shape->body) == CP_BODY_TYPE_STATIC ? AMC_ROLE_STATIC : AMC_ROLE_ASLEEP;
}

/* Chipmunk frees the index when told to use its spatial hash. */
static void destroy(cpSpatialIndex *index) {
    view_of(index)->stepper->index_replaced = true;
}

static void each(cpSpatialIndex *index, cpSpatialIndexIteratorFunc visit, void *data) {
    const amc_proxies *proxies = proxies_of(index);
    for (size_t id = 0; id < proxies->all.count; id++)
        if (proxies->all.items[id].role & view_of(index)->roles)
            visit(proxies->all.items[id].shape, data);
}

static int count(cpSpatialIndex *index) {
    const amc_proxies *proxies = proxies_of(index);
    size_t awake = proxies->awake.count;
    return (int)(view_of(index)->roles & AMC_ROLE_AWAKE ? awake : proxies->live_count - awake);
}

/* Like Chipmunk's, it can be asked about a shape that has been freed. */
static cpBool contains(cpSpatialIndex *index, void *shape, cpHashValue id) {
    const amc_proxies *proxies = proxies_of(index);
    return id < proxies->all.count && proxies->all.items[id].shape == shape &&
           (proxies->all.items[id].role & view_of(index)->roles);
}

/* Chipmunk's trees ask for the box of each shape that they take in or reindex, which
 * amc_space_watch_statics relies on, so this does too. */
static void announce(const cpSpatialIndex *index, void *shape) {
    if (index->dynamicIndex) index->bbfunc(shape);
}

static void insert(cpSpatialIndex *index, void *shape, cpHashValue id) {
    amc_stepper *stepper = view_of(index)->stepper;
    cpSpace *space = stepper->space;
    amc_role role = role_in(space, index, shape);
    announce(index, shape);
    if (amc_proxies_hold(&stepper->proxies, shape)) {
        amc_proxies_set_role(&stepper->proxies, (uint32_t)id, role);
    } else if (!amc_proxies_add(&stepper->proxies, shape, role)) {
        /* cpSpaceAddShape cannot fail, and it makes no further use of the index. */
        amc_warn_of_fallback(stepper);
        amc_hand_back(stepper);
        cpSpatialIndexInsert(role == AMC_ROLE_AWAKE ? space->dynamicShapes : space->staticShapes,
                             shape, id);
    }
}

/* A shape that is still on its body is on its way to the other index, and keeps its proxy. */
static void remove_shape(cpSpatialIndex *index, void *shape, cpHashValue id) {
    if (!cpShapeActive(shape)) amc_proxies_remove(proxies_of(index), (uint32_t)id);
}

static void reindex_visited(void *shape, void *index) {
    announce(index, shape);
    amc_proxies_reindex(proxies_of(index), (uint32_t)((cpShape *)shape)->hashid);
}

static void reindex_shape(cpSpatialIndex *index, void *shape, cpHashValue id) {
    if (contains(index, shape, id)) reindex_visited(shape, index);
}

static void reindex(cpSpatialIndex *index) {
    each(index, reindex_visited, index);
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
    if (query->proxies->all.items[id].shape->sensor ||
        !amc_array_push(AMC_SCRATCH, &query->stepper->solids_found, id))
        report_shape(context, id);
}

/* cpSpaceShapeQuery says that it hit something only if the last shape that it touched is solid. So
 * one index searches for both, and reports the sensors first. A report may start another query. */
static void query_box(cpSpatialIndex *index, void *subject, cpBB bb, cpSpatialIndexQueryFunc report,
                      void *data) {
    if (view_of(index)->tree != AMC_TREE_MOVABLE) return;
    amc_stepper *stepper = view_of(index)->stepper;
    box_query query = {stepper, &stepper->proxies, subject, data, report};
    amc_box box = amc_proxies_box(query.proxies, bb);
    size_t first = stepper->solids_found.count;
    for (amc_tree tree = 0; tree < AMC_TREES; tree++)
        amc_tree_query(&query.proxies->forest, tree, box, report_or_hold_back, &query);
    for (size_t i = first; i < stepper->solids_found.count; i++)
        report_shape(&query, stepper->solids_found.items[i]);
    stepper->solids_found.count = first;
}

static void query_ray(cpSpatialIndex *index, void *subject, cpVect from, cpVect to, cpFloat reach,
                      cpSpatialIndexSegmentQueryFunc report, void *data) {
    /* The index is not told a ray's thickness, which is why Chipmunk's trees miss shapes that only
     * its edge meets. But both of the space's segment queries begin their subject like this. */
    struct {
        cpVect from, to;
        double radius;
    } given;
    memcpy(&given, subject, sizeof given);
    amc_ray ray = {from, to, cpfmax(given.radius, 0), subject, data, report};
    amc_ray_cast(proxies_of(index), view_of(index)->tree, &ray, reach);
}

static void report_pair_once(void *context, uint32_t id) {
    const box_query *query = context;
    const cpShape *subject = query->subject;
    if (query->proxies->all.items[id].role != AMC_ROLE_AWAKE || id > subject->hashid)
        report_shape(context, id);
}

/* Serves a cpSpaceStep that is called while the space has a stepper. */
static void query_pairs(cpSpatialIndex *index, cpSpatialIndexQueryFunc report, void *data) {
    reindex(index);
    const amc_proxies *proxies = proxies_of(index);
    for (size_t i = 0; i < proxies->awake.count; i++) {
        cpShape *shape = proxies->awake.items[i].shape;
        box_query query = {view_of(index)->stepper, proxies, shape, data, report};
        for (amc_tree tree = 0; tree < AMC_TREES; tree++)
            amc_tree_query(&proxies->forest, tree, amc_proxies_box(proxies, shape->bb),
                           report_pair_once, &query);
    }
}

static cpSpatialIndexClass view_class = {
    .destroy = destroy,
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

amc_stepper *amc_stepper_of(const cpSpace *space) {
    return space->dynamicShapes->klass == &view_class ? view_of(space->dynamicShapes)->stepper
                                                      : NULL;
}

typedef struct intake {
    amc_stepper *stepper;
    cpSpatialIndex *from;
    bool keep_numbers;
} intake;

static void take_in(void *taken, void *context) {
    const intake *in = context;
    cpShape *shape = taken;
    amc_proxies *proxies = &in->stepper->proxies;
    size_t id = in->keep_numbers ? shape->hashid : proxies->live_count;
    amc_proxies_put(proxies, (uint32_t)id, shape, role_in(in->stepper->space, in->from, shape));
}

bool amc_index_install(amc_stepper *stepper) {
    cpSpace *space = stepper->space;
    amc_proxies *proxies = &stepper->proxies;
    size_t shapes = (size_t)cpSpatialIndexCount(space->staticShapes) +
                    (size_t)cpSpatialIndexCount(space->dynamicShapes);
    /* Contacts are recognised by their shapes' numbers. New ones cost one step its warm start, and
     * are worth it only where the old ones are sparse. */
    bool keep_numbers = space->shapeIDCounter <= 4 * shapes;
    size_t numbers = keep_numbers ? space->shapeIDCounter : shapes;

    index_view *resting = malloc(sizeof *resting), *awake = malloc(sizeof *awake);
    if (!resting || !awake || !amc_proxies_reserve(proxies, numbers)) {
        free(resting);
        free(awake);
        amc_proxies_free(proxies);
        return false;
    }
    *resting =
        (index_view){{&view_class, space->staticShapes->bbfunc, .dynamicIndex = &awake->base},
                     stepper,
                     AMC_ROLE_ASLEEP | AMC_ROLE_STATIC,
                     AMC_TREE_STATIC};
    *awake =
        (index_view){{&view_class, space->dynamicShapes->bbfunc, .staticIndex = &resting->base},
                     stepper,
                     AMC_ROLE_AWAKE,
                     AMC_TREE_MOVABLE};

    proxies->all.count = numbers;
    cpSpatialIndex *old[] = {space->staticShapes, space->dynamicShapes};
    for (int i = 0; i < 2; i++)
        cpSpatialIndexEach(old[i], take_in, &(intake){stepper, old[i], keep_numbers});
    for (uint32_t id = 0; id < numbers; id++)
        if (!proxies->all.items[id].shape) proxies->spare.items[proxies->spare.count++] = id;
    for (int i = 0; i < 2; i++) cpSpatialIndexFree(old[i]);
    space->staticShapes = &resting->base;
    space->dynamicShapes = &awake->base;
    return true;
}

void amc_index_uninstall(amc_stepper *stepper) {
    cpSpace *space = stepper->space;
    if (!stepper->index_replaced) {
        cpSpatialIndex *resting = space->staticShapes, *awake = space->dynamicShapes;
        amc_stock_trees_plant(space);
        free(resting);
        free(awake);
    }
    stepper->index_replaced = false;
    amc_proxies_free(&stepper->proxies);
    amc_array_free(&stepper->solids_found);
}
