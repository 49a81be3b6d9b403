#include "space_edits.h"

#include <chipmunk/chipmunk_private.h>

void amc_space_remove_bodies(cpSpace *space, cpBody *const *bodies, size_t count) {
    for (size_t i = 0; i < count; i++) {
        while (bodies[i]->shapeList) cpSpaceRemoveShape(space, bodies[i]->shapeList);
        cpSpaceRemoveBody(space, bodies[i]);
    }
}

void amc_space_rebalance(cpSpace *space) {
    cpBBTreeOptimize(space->staticShapes);
    cpBBTreeOptimize(space->dynamicShapes);
}
