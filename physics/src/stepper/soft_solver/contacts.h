/* Puts the collision's contacts into batches, and gives them and their arbiters the results. */
#ifndef AMC_STEPPER_SOFT_SOLVER_CONTACTS_H
#define AMC_STEPPER_SOFT_SOLVER_CONTACTS_H

#include "stepper/soft_solver/soft_solver.h"

/* Also adds the contacts' bodies to the table. Returns false when out of memory. */
bool amc_soft_contacts_plan(amc_soft_solver *solver, const amc_collision *collision);

/* Stores the listed contacts from `first` up to `end`. Returns whether one of them was predicted
 * and never came to touch. */
bool amc_soft_contacts_store(const amc_collision *collision, const amc_soft_work *work,
                             size_t first, size_t end);

/* Takes those contacts out of the contact graph and the space's list. */
void amc_soft_contacts_drop_missed(const amc_collision *collision);

#endif
