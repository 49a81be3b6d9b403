#include "stepper/chipmunk/portable.h"

#include "stepper/chipmunk/shapes.h"
#include "stepper/chipmunk/waking.h"
#include "stepper/simd/rotation.h"

void amc_body_redo_transform(cpBody *body) {
    body->transform = amc_transform_of(body->p, amc_body_rotation(body->a), body->cog);
}

void amc_body_redo_position(cpBody *body, cpVect origin) {
    body->p = cpvadd(origin, cpvrotate(body->cog, amc_body_rotation(body->a)));
    amc_body_redo_transform(body);
}

static cpVect normal_of(cpVect from, cpVect to) {
    return cpvnormalize(cpvrperp(cpvsub(to, from)));
}

void amc_shape_redo_geometry(cpShape *shape) {
    cpShapeType type = shape->klass->type;
    if (type == CP_SEGMENT_SHAPE) {
        cpSegmentShape *segment = (cpSegmentShape *)shape;
        cpVect normal = normal_of(segment->a, segment->b);
        /* Chipmunk's two ways of setting a segment's ends give it opposite normals. */
        segment->n = cpvdot(normal, segment->n) < 0 ? cpvneg(normal) : normal;
    } else if (type == CP_POLY_SHAPE) {
        const cpPolyShape *polygon = (const cpPolyShape *)shape;
        struct cpSplittingPlane *local = polygon->planes + polygon->count;
        for (int i = 0, last = polygon->count - 1; i < polygon->count; last = i++)
            local[i].n = normal_of(local[last].v0, local[i].v0);
    }
    amc_body_redo_transform(shape->body);
    amc_shape_follow_body(shape, type);
}

cpVect amc_body_local_to_world(const cpBody *body, cpVect point) {
    return cpTransformPoint(body->transform, point);
}

void amc_body_apply_impulse_at_world_point(cpBody *body, cpVect impulse, cpVect point) {
    cpBodyActivate(body);
    apply_impulse(body, impulse, cpvsub(point, amc_body_local_to_world(body, body->cog)));
}

void amc_body_apply_force_at_world_point(cpBody *body, cpVect force, cpVect point) {
    amc_wake(body);
    body->f = cpvadd(body->f, force);
    body->t += cpvcross(cpvsub(point, amc_body_local_to_world(body, body->cog)), force);
}

cpVect amc_arbiter_total_impulse(const cpArbiter *arbiter) {
    cpVect sum = cpvzero;
    for (int i = 0; i < cpArbiterGetCount(arbiter); i++) {
        const struct cpContact *point = &arbiter->contacts[i];
        sum = cpvadd(sum, cpvrotate(arbiter->n, cpv(point->jnAcc, point->jtAcc)));
    }
    return arbiter->swapped ? sum : cpvneg(sum);
}

double amc_constraint_impulse(cpConstraint *constraint) {
    if (cpConstraintIsPivotJoint(constraint)) return cpvlength(((cpPivotJoint *)constraint)->jAcc);
    if (cpConstraintIsGrooveJoint(constraint))
        return cpvlength(((cpGrooveJoint *)constraint)->jAcc);
    return cpConstraintGetImpulse(constraint);
}
