/* Contacts with a faced polygon, which may push only as the whole solid that it is part of would.
 *
 *              o
 *     +---------+---------+    A ball that sinks into A also meets the corner of B, and a box that
 *     |    A    :    B    |    slides over A meets B's side. B has no face there.
 *
 * The shapes are first collided as usual. Then one of three things holds:
 *
 * 1. The contact stands, if its normal is that of a face which it touches, or lies between the
 *    normals that meet at a convex corner.
 * 2. It is made again along the normal of the shallowest face that may push. A face may push a
 *    shape whose middle is in front of it or inside the polygon, if that middle is in line with
 *    it, or if the contact touches it at an end that is not convex. So B pushes the ball and the
 *    box up. This also brings a fast body back out of the ground.
 * 3. Otherwise it is a neighbour's to make, and is dropped. Only a shape whose middle is inside
 *    the polygon keeps its contact, since no neighbour would stop it.
 *
 * A shape that is deep in a one-way polygon is on its way through from the next one. So in cases 2
 * and 3 its contact is turned sideways, which lets it pass until the two have parted.
 *
 * Sub-steps bounce one contact at a time, so a box that landed flat across a join would be set
 * spinning by the first. There a face that `runs_on` takes its neighbours' stretch as its own. */
#ifndef AMC_STEPPER_COLLISION_HIDDEN_EDGES_H
#define AMC_STEPPER_COLLISION_HIDDEN_EDGES_H

#include "stepper/narrow_phase/manifold.h"

/* Corrects or drops the manifold of two convex shapes, if one is a faced polygon. Returns whether
 * it did either. The result is as amc_proximity_find's, for the same margin. */
bool amc_heed_faces(const cpShape *a, const cpShape *b, double margin, amc_manifold *found);

#endif
