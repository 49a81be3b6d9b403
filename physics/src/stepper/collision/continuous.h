/* Continuous collision after solving.
 *
 * Contacts were chosen for the way that each body was going. One that the solver has *deflected*
 * may now be headed through something that it has no contact with, and a contact may have given way
 * under a load. So before the bodies move, each deflected shape is swept along its real way:
 * against static shapes, and a bullet against all. It is held back at the first solid one, with its
 * velocity, and the next step's contact takes over. A bullet that a moving shape holds back goes
 * along with that shape. */
#ifndef AMC_STEPPER_COLLISION_CONTINUOUS_H
#define AMC_STEPPER_COLLISION_CONTINUOUS_H

#include "stepper/collision/collision.h"

/* Returns whether the space has anything to sweep against. */
bool amc_continuous_is_needed(const amc_collision *collision);

/* Returns whether the sweeps must know the way even of a body that only falls. */
bool amc_continuous_needs_every_way(const amc_collision *collision);

/* Marks those of a body's shapes that end far from where they were expected. */
void amc_continuous_check_body(const amc_collision *collision, const cpBody *body);

/* Marks a solved contact's shapes if one is a bullet, or has sunk deep into a static shape. */
void amc_continuous_check_contact(const amc_collision *collision, const amc_listed_contact *listed);

/* Holds back the marked shapes' bodies, through their bias velocities. It may call the handlers of
 * pairs that have not been asked in this step, so the space is locked. Returns false if the pairs
 * can only be freed. */
bool amc_continuous_run(amc_collision *collision);

#endif
