/* Segment queries through the stepper's trees. */
#ifndef AMC_STEPPER_BROAD_PHASE_RAY_H
#define AMC_STEPPER_BROAD_PHASE_RAY_H

#include "stepper/broad_phase/proxies.h"

typedef struct amc_ray {
    cpVect from, to;
    double radius;
    void *subject, *data; /* passed to `report`, around the shape */
    cpSpatialIndexSegmentQueryFunc report;
} amc_ray;

/* Reports the shapes whose boxes the ray enters within `reach`, a fraction of its length, nearer
 * branches first. Each report returns how far the search still needs to reach. */
void amc_ray_cast(const amc_proxies *proxies, amc_tree_kind tree, const amc_ray *ray,
                  double max_fraction);

#endif
