#include "stepper/chipmunk/space.h"

#include "stepper/chipmunk/constraints.h"
#include "stepper/chipmunk/internals.h"

void amc_space_watch_statics(cpSpace *space, cpSpatialIndexBBFunc box_of_shape) {
    space->staticShapes->bbfunc = box_of_shape;
}

typedef struct box_search {
    cpSpaceShapeIteratorFunc visit;
} box_search;

static cpCollisionID visit_in_box(void *search, void *shape, cpCollisionID id, void *context) {
    ((const box_search *)search)->visit(shape, context);
    return id;
}

void amc_space_each_in_box(cpSpace *space, cpBB box, cpSpaceShapeIteratorFunc visit,
                           void *context) {
    cpSpatialIndexQuery(space->dynamicShapes, &(box_search){visit}, box, visit_in_box, context);
    cpSpatialIndexQuery(space->staticShapes, &(box_search){visit}, box, visit_in_box, context);
}

/* This begins as the subject of Chipmunk's own queries does, for amc_custom_index_ray_radius. */
typedef struct ray_search {
    cpVect from, to;
    double radius;
    double (*visit)(cpShape *shape, void *context);
    double fraction;
} ray_search;

static cpFloat visit_on_ray(void *subject, void *shape, void *context) {
    ray_search *search = subject;
    return search->fraction = search->visit(shape, context);
}

void amc_space_each_on_ray(cpSpace *space, cpVect from, cpVect to,
                           double (*visit)(cpShape *shape, void *context), void *context) {
    ray_search search = {from, to, .visit = visit, .fraction = 1};
    cpSpatialIndex *indexes[] = {space->staticShapes, space->dynamicShapes};
    for (size_t i = 0; i < 2; i++)
        cpSpatialIndexSegmentQuery(indexes[i], &search, from, to, search.fraction, visit_on_ray,
                                   context);
}

void amc_space_each_awake_shape(cpSpace *space, cpSpaceShapeIteratorFunc visit, void *context) {
    for (int i = 0; i < space->dynamicBodies->num; i++) {
        const cpBody *body = space->dynamicBodies->arr[i];
        CP_BODY_FOREACH_SHAPE(body, shape) visit(shape, context);
    }
}

size_t amc_space_count_contacts(const cpSpace *space) {
    return (size_t)space->arbiters->num;
}

amc_space_census amc_space_take_census(const cpSpace *space) {
    amc_space_census census = {.bodies = (size_t)space->dynamicBodies->num +
                                         (size_t)space->staticBodies->num,
                               .shapes = (size_t)cpSpatialIndexCount(space->dynamicShapes) +
                                         (size_t)cpSpatialIndexCount(space->staticShapes),
                               .handlers = amc_space_count_handlers(space),
                               .callbacks = (size_t)space->postStepCallbacks->num};
    for (int i = 0; i < space->constraints->num; i++)
        census.has_foreign_constraint |= !amc_constraint_owner(space->constraints->arr[i]);
    for (int i = 0; i < space->sleepingComponents->num; i++) {
        CP_BODY_FOREACH_COMPONENT((cpBody *)space->sleepingComponents->arr[i], body) {
            census.bodies++;
            CP_BODY_FOREACH_CONSTRAINT(body, constraint) {
                census.has_foreign_constraint |= !amc_constraint_owner(constraint);
            }
        }
    }
    return census;
}

size_t amc_space_count_handlers(const cpSpace *space) {
    return (size_t)cpHashSetCount(space->collisionHandlers);
}

void amc_space_run_callbacks(cpSpace *space) {
    cpSpaceLock(space);
    cpSpaceUnlock(space, cpTrue);
}

void amc_space_add_first_callback(cpSpace *space, cpPostStepFunc callback, void *key) {
    if (!cpSpaceAddPostStepCallback(space, callback, key, NULL)) return;
    cpArray *all = space->postStepCallbacks;
    void *added = all->arr[all->num - 1];
    memmove(all->arr + 1, all->arr, (size_t)(all->num - 1) * sizeof *all->arr);
    all->arr[0] = added;
}
