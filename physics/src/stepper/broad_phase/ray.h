/* Segment queries through the stepper's trees. */
#ifndef AMC_STEPPER_BROAD_PHASE_RAY_H
#define AMC_STEPPER_BROAD_PHASE_RAY_H

#include "stepper/broad_phase/proxies.h"

typedef struct amc_ray {
    cpVect from, to;
    double radius;
    /* These are passed to `report`, before and after the shape. */
    void *subject, *data;
    cpSpatialIndexSegmentQueryFunc report;
} amc_ray;

/* Reports the shapes whose boxes the ray enters within `max_fraction` of its length, nearer
 * branches first. Each report returns the fraction up to which the search must go on. */
void amc_ray_cast(const amc_proxies *proxies, amc_tree_kind tree, const amc_ray *ray,
                  double max_fraction);

#endif
