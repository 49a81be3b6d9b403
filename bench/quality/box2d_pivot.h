/* The one call that the benchmarks make which differs between Box2D 3.1 and 3.2. */
#ifndef AMC_QUALITY_BOX2D_PIVOT_H
#define AMC_QUALITY_BOX2D_PIVOT_H

#include <box2d/box2d.h>

/* Describes a pivot joint. `pivot` is in world coordinates, and both bodies must be upright. */
static inline b2RevoluteJointDef quality_box2d_pivot(b2BodyId a, b2BodyId b, b2Vec2 pivot) {
    b2RevoluteJointDef joint = b2DefaultRevoluteJointDef();
#if AMC_BOX2D_MINOR >= 2
    joint.base.bodyIdA = a;
    joint.base.bodyIdB = b;
    joint.base.localFrameA.p = b2Body_GetLocalPoint(a, pivot);
    joint.base.localFrameB.p = b2Body_GetLocalPoint(b, pivot);
#else
    joint.bodyIdA = a;
    joint.bodyIdB = b;
    joint.localAnchorA = b2Body_GetLocalPoint(a, pivot);
    joint.localAnchorB = b2Body_GetLocalPoint(b, pivot);
#endif
    return joint;
}

#endif
