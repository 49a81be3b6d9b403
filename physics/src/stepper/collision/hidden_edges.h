/* Contacts with a faced polygon, which may push only as the whole solid that it is part of would.
 *
 *              o
 *     +---------+---------+    A ball that sinks into A also meets the corner of B, and a box that
 *     |    A    :    B    |    slides over A meets B's side. B has no face there.
 *
 * The shapes are first collided as usual. Then one of three things holds:
 *
 * - The normal is that of a face which the contact touches, or lies between the normals that meet
 * at a convex corner. The contact stands.
 * - The other shape's middle is in front of a face or inside the polygon, and either it is in line
 *   with that face, or the contact touches the face at an end that is not convex. The contact is
 * made again along that face's normal, or the shallowest one's. So B pushes the ball and the box
 * up. This also brings a fast body back out of the ground.
 * - Otherwise it is a neighbour's to make, and is dropped. Only a shape whose middle is inside the
 *   polygon keeps its contact, since no neighbour would stop it.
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
