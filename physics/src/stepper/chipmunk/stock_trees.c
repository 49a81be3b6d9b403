#include "stepper/chipmunk/stock_trees.h"

#include "stepper/chipmunk/internals.h"

static cpBB box_of_shape(void *shape) {
    return ((cpShape *)shape)->bb;
}

static cpVect velocity_of_shape(void *shape) {
    return ((cpShape *)shape)->body->v;
}

static void list_shape(void *shape, void *list) {
    cpArrayPush(list, shape);
}

/* A tree grows as deep as a row of shapes is long, unless they arrive coarse to fine.
 * cpBBTreeOptimize is no cure: it cannot split a row of flat segments. */
static void fill(cpSpatialIndex *tree, cpSpatialIndex *from) {
    cpArray *shapes = cpArrayNew(cpSpatialIndexCount(from));
    cpSpatialIndexEach(from, list_shape, shapes);
    size_t count = (size_t)shapes->num, stride = 1;
    while (stride < count) stride *= 2;
    for (; stride > 0; stride /= 2)
        for (size_t i = stride - 1; i < count; i += 2 * stride)
            cpSpatialIndexInsert(tree, shapes->arr[i], ((cpShape *)shapes->arr[i])->hashid);
    cpArrayFree(shapes);
}

void amc_stock_trees_build(cpSpace *space) {
    cpSpatialIndex *resting = cpBBTreeNew(space->staticShapes->bbfunc, NULL);
    cpSpatialIndex *awake = cpBBTreeNew(box_of_shape, resting);
    cpBBTreeSetVelocityFunc(awake, velocity_of_shape);
    fill(resting, space->staticShapes);
    fill(awake, space->dynamicShapes);
    space->staticShapes = resting;
    space->dynamicShapes = awake;
}
