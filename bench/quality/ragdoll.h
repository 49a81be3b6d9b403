#ifndef AMC_QUALITY_RAGDOLL_H
#define AMC_QUALITY_RAGDOLL_H

#include "plan.h"

/* Adds a figure of eleven capsules, 1.3 units tall, that stands on `feet` and faces right. */
void quality_add_ragdoll(quality_plan *plan, amc_vec2 feet, int group);

#endif
