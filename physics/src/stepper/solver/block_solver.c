/* This does what kernel_contacts.h does, for one contact and in double precision. */
#include "stepper/solver/block_solver.h"

typedef struct manifold_rows {
    cpBody *a, *b;
    cpVect normal;
    double lever_a[2], lever_b[2], mass[2];
    double k12, schur_mass;
} manifold_rows;

/* This points at a body's real velocity, or at its bias velocity. */
typedef struct velocity {
    cpVect *linear;
    double *spin;
} velocity;

static manifold_rows rows_of(const cpArbiter *arbiter) {
    const struct cpContact *points = arbiter->contacts;
    cpBody *a = arbiter->body_a, *b = arbiter->body_b;
    cpVect normal = arbiter->n;
    manifold_rows rows = {a,
                          b,
                          normal,
                          {cpvcross(points[0].r1, normal), cpvcross(points[1].r1, normal)},
                          {cpvcross(points[0].r2, normal), cpvcross(points[1].r2, normal)},
                          {points[0].nMass, points[1].nMass}};
    rows.k12 = a->m_inv + b->m_inv + a->i_inv * rows.lever_a[0] * rows.lever_a[1] +
               b->i_inv * rows.lever_b[0] * rows.lever_b[1];
    double coupled = rows.k12 * rows.mass[0] * rows.k12 * rows.mass[1];
    rows.schur_mass = rows.mass[1] / cpfmax(1 - coupled, AMC_MIN_SCHUR_RATIO);
    return rows;
}

static inline void solve_normal(const manifold_rows *rows, velocity a, velocity b,
                                const double targets[2], double *first, double *second) {
    double normal_velocity = cpvdot(cpvsub(*b.linear, *a.linear), rows->normal), errors[2];
    for (int i = 0; i < 2; i++)
        errors[i] = targets[i] - normal_velocity -
                    (*b.spin * rows->lever_b[i] - *a.spin * rows->lever_a[i]);

    double estimate =
        cpfmax((errors[1] - rows->k12 * rows->mass[0] * errors[0]) * rows->schur_mass, -*second);
    double change1 = cpfmax((errors[0] - rows->k12 * estimate) * rows->mass[0], -*first);
    double change2 = cpfmax((errors[1] - rows->k12 * change1) * rows->mass[1], -*second);
    *first += change1;
    *second += change2;

    cpVect push = cpvmult(rows->normal, change1 + change2);
    *a.linear = cpvsub(*a.linear, cpvmult(push, rows->a->m_inv));
    *b.linear = cpvadd(*b.linear, cpvmult(push, rows->b->m_inv));
    *a.spin -= rows->a->i_inv * (rows->lever_a[0] * change1 + rows->lever_a[1] * change2);
    *b.spin += rows->b->i_inv * (rows->lever_b[0] * change1 + rows->lever_b[1] * change2);
}

static void solve_friction(cpArbiter *arbiter) {
    struct cpContact *points = arbiter->contacts;
    cpBody *a = arbiter->body_a, *b = arbiter->body_b;
    cpVect tangent = cpvperp(arbiter->n);
    cpVect arm_a = cpvlerp(points[0].r1, points[1].r1, 0.5);
    cpVect arm_b = cpvlerp(points[0].r2, points[1].r2, 0.5);
    double slip =
        cpvdot(cpvadd(relative_velocity(a, b, arm_a, arm_b), arbiter->surface_vr), tangent);
    double mass = 1 / (k_scalar_body(a, arm_a, tangent) + k_scalar_body(b, arm_b, tangent));

    double max_impulse = arbiter->u * (points[0].jnAcc + points[1].jnAcc);
    double before = points[0].jtAcc + points[1].jtAcc;
    double after = cpfclamp(before - slip * mass, -max_impulse, max_impulse);
    amc_share_friction(points, after);
    apply_impulses(a, b, arm_a, arm_b, cpvmult(tangent, after - before));
}

void amc_prepare_arbiter(cpArbiter *arbiter, double dt, double slop, double bias) {
    cpArbiterPreStep(arbiter, dt, slop, bias);
    if (arbiter->count < 2) return;
    cpVect between = cpvsub(arbiter->body_b->p, arbiter->body_a->p);
    for (struct cpContact *point = arbiter->contacts; point < arbiter->contacts + 2; point++) {
        double separation = cpvdot(cpvadd(cpvsub(point->r2, point->r1), between), arbiter->n);
        point->bounce = amc_closing_speed(point->bounce, arbiter->e, separation, slop, 1 / dt);
    }
}

void amc_solve_arbiter(cpArbiter *arbiter) {
    if (arbiter->count < 2) {
        cpArbiterApplyImpulse(arbiter);
        return;
    }
    struct cpContact *points = arbiter->contacts;
    cpBody *a = arbiter->body_a, *b = arbiter->body_b;
    manifold_rows rows = rows_of(arbiter);
    double surface_normal = cpvdot(arbiter->surface_vr, arbiter->n);
    double biases[] = {points[0].bias, points[1].bias};
    double targets[] = {-points[0].bounce - surface_normal, -points[1].bounce - surface_normal};

    solve_normal(&rows, (velocity){&a->v_bias, &a->w_bias}, (velocity){&b->v_bias, &b->w_bias},
                 biases, &points[0].jBias, &points[1].jBias);
    solve_normal(&rows, (velocity){&a->v, &a->w}, (velocity){&b->v, &b->w}, targets,
                 &points[0].jnAcc, &points[1].jnAcc);
    solve_friction(arbiter);
}
