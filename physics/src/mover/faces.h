/* How a mover's collider stands to the faces of a grid's piece, which must be `is_faced`.
 *
 * The collider is *in line* with a face if, seen along the face's normal, the two overlap by more
 * than `tolerance`. Normals here are unit vectors of the world. */
#ifndef AMC_MOVER_FACES_H
#define AMC_MOVER_FACES_H

#include "body/shape_cast.h"

/* Returns whether the collider is in line with a face that has this normal. */
bool amc_is_at_a_face(amc_placed_collider own, amc_placed_collider piece, amc_vec2 normal,
                      double tolerance);

/* Returns the least that the collider reaches behind a face that it is in line with, and gives that
 * face's normal. With no such face it returns infinity. */
double amc_least_depth_behind_faces(amc_placed_collider own, amc_placed_collider piece,
                                    double tolerance, amc_vec2 *normal);

#endif
