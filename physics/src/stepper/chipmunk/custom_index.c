#include "stepper/chipmunk/custom_index.h"

void amc_custom_index_destroy(cpSpatialIndex *spatial) {
    *((amc_custom_index *)spatial)->destroyed = true;
}

void *amc_custom_index_owner(const cpSpace *space) {
    const cpSpatialIndex *awake = space->dynamicShapes;
    return awake->klass->destroy == amc_custom_index_destroy
               ? ((const amc_custom_index *)awake)->owner
               : NULL;
}

void amc_custom_index_announce(const cpSpatialIndex *spatial, void *shape) {
    bool holds_statics = spatial->dynamicIndex != NULL;
    if (holds_statics) spatial->bbfunc(shape);
}

/* cpSpaceRemoveShape takes a shape off its body before it tells the spatial index. */
bool amc_custom_index_is_leaving(cpShape *shape) {
    return !cpShapeActive(shape);
}

/* A spatial index is not told the radius, which is why Chipmunk's trees miss the shapes that only a
 * thick ray's edge meets. But the subjects of both of the space's segment queries begin alike. */
double amc_custom_index_ray_radius(const void *subject) {
    struct {
        cpVect from, to;
        double radius;
    } start;
    memcpy(&start, subject, sizeof start);
    return cpfmax(start.radius, 0);
}
