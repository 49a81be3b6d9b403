/* The block solver, which solves the two points of a contact together.
 *
 * Solved in turn, whichever point goes first takes more than its share. A flat box then bounces
 * askew, a tower sways, and an elastic hit gains or loses energy.
 *
 * Let kij be the relative velocity that a unit impulse at point j gives point i, with the masses m,
 * moments I and levers l of solver.h:
 *
 *     kij = 1/ma + 1/mb + lai laj / Ia + lbi lbj / Ib
 *
 * Let ei be what point i lacks of its target, and xi its accumulated impulse, which may not be
 * negative. With the Schur complement s = k22 - k12² / k11, three steps give the exact changes d1
 * and d2:
 *
 *     f  = max((e2 - e1 k12 / k11) / s, -x2)     an estimate of d2, with point 1 taken to hold
 *     d1 = max((e1 - k12 f) / k11, -x1)
 *     d2 = max((e2 - k12 d1) / k22, -x2)
 *
 * The last two are an ordinary iteration, so a poor estimate costs only accuracy. */
#ifndef AMC_STEPPER_SOLVER_BLOCK_SOLVER_H
#define AMC_STEPPER_SOLVER_BLOCK_SOLVER_H

#include "stepper/chipmunk/internals.h"

/* s is zero where the points coincide or neither body can turn. It is kept above this part of k22,
 * so that the estimate does not magnify rounding errors. */
#define AMC_MIN_SCHUR_RATIO 1e-4

/* These stand in for cpArbiterPreStep and cpArbiterApplyImpulse, on an arbiter in no batch. */
void amc_prepare_arbiter(cpArbiter *arbiter, double dt, double slop, double bias);
void amc_solve_arbiter(cpArbiter *arbiter);

/* Returns the speed at which one of two points may go on closing. `bounce` is Chipmunk's: the
 * elasticity times its speed of opening. A point that does not touch yet may close its gap, unless
 * it is about to bounce together with the other. It may also sink a little, or rounding would lift
 * a box that was put exactly on the floor, and end its contact. */
static inline double amc_closing_speed(double bounce, double elasticity, double separation,
                                       double slop, double hz) {
    double free_speed = (separation + 1e-4 * slop) * hz;
    return free_speed > 0 && !(bounce < -free_speed * elasticity) ? free_speed : bounce;
}

/* Gives two points their parts of the contact's friction impulse, by the load that each bears. */
static inline void amc_share_friction(struct cpContact points[2], double friction) {
    double load = points[0].jnAcc + points[1].jnAcc;
    points[0].jtAcc = load > 0 ? friction * (points[0].jnAcc / load) : 0;
    points[1].jtAcc = friction - points[0].jtAcc;
}

#endif
