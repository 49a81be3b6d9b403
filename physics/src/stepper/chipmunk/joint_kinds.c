#include "stepper/chipmunk/joint_kinds.h"

amc_joint_kind amc_joint_kind_of(amc_joint_classes *known, const cpConstraint *joint) {
    static cpBool (*const tests[AMC_KIND_UNKNOWN])(const cpConstraint *) = {
        [AMC_KIND_PIVOT] = cpConstraintIsPivotJoint,
        [AMC_KIND_GROOVE] = cpConstraintIsGrooveJoint,
        [AMC_KIND_PIN] = cpConstraintIsPinJoint,
        [AMC_KIND_SLIDE] = cpConstraintIsSlideJoint,
        [AMC_KIND_SPRING] = cpConstraintIsDampedSpring,
        [AMC_KIND_ROTARY_SPRING] = cpConstraintIsDampedRotarySpring,
        [AMC_KIND_ROTARY_LIMIT] = cpConstraintIsRotaryLimitJoint,
        [AMC_KIND_RATCHET] = cpConstraintIsRatchetJoint,
        [AMC_KIND_GEAR] = cpConstraintIsGearJoint,
        [AMC_KIND_MOTOR] = cpConstraintIsSimpleMotor,
    };
    amc_joint_kind kind = 0;
    for (; kind < AMC_KIND_UNKNOWN; kind++)
        if (known->of_kind[kind] == joint->klass) return kind;
    for (kind = 0; kind < AMC_KIND_UNKNOWN && !tests[kind](joint); kind++) {
    }
    if (kind < AMC_KIND_UNKNOWN) known->of_kind[kind] = joint->klass;
    return kind;
}
