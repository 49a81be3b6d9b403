#include "stepper/soft_solver/soft_solver.h"

#include "stepper/collision/tolerances.h"
#include "stepper/simd/denormals.h"
#include "stepper/soft_solver/contacts.h"
#include "stepper/soft_solver/forces.h"

#include <amc/geometry.h>

/* These springs' frequencies are in cycles for each sub-step: 40 Hz and 60 Hz, with four sub-steps
 * at 60 Hz. A contact with an immovable body can be stiffer, as nothing else upsets that side. */
typedef struct spring {
    double frequency, damping_ratio;
} spring;
static const spring CONTACT = {1.0 / 6, 10}, FIXED_CONTACT = {1.0 / 4, 10}, JOINT = {1.0 / 4, 2};

/* One sub-step passes a hit along at least this many elastic contacts. */
enum { MAX_BOUNCE_ROUNDS = 6 };

/* A landing has no impulse to start from, so it is solved this many more times. A box that came
 * down flat on several tiles would otherwise be tipped by whichever was solved first. */
enum { LANDING_ROUNDS = 3 };

void amc_soft_solver_free(amc_soft_solver *solver) {
    amc_body_table_free(&solver->table);
    amc_array_free(&solver->forces);
    amc_array_free(&solver->pushed);
    amc_array_free(&solver->landings);
    amc_colouring_free(&solver->contacts);
    amc_soft_joints_free(&solver->joints);
    amc_array_free(&solver->contact_storage);
    amc_array_free(&solver->joint_storage);
}

static amc_softness softness_of(spring like, double h) {
    double turn = 2 * AMC_PI * like.frequency, sum = 2 * like.damping_ratio + turn;
    return (amc_softness){(float)(turn / sum / h), (float)(turn * sum / (1 + turn * sum))};
}

/* With more than four sub-steps a contact is stiffer, but undoes an overlap no faster. The overlaps
 * that a step starts with do not shrink with more sub-steps, and would throw a pile apart. */
static amc_softness contact_softness_of(spring like, const amc_schedule *steps) {
    like.damping_ratio *= cpfmax(steps->substeps / 4.0, 1);
    return softness_of(like, steps->h);
}

/* Returns false when out of memory, with no body left in the table. */
static bool plan(amc_soft_solver *solver, const amc_collision *collision, double h) {
    size_t ends = 2 * collision->lists->contacts.count, shapes = collision->proxies->live_count;
    size_t bodies =
        (ends < shapes ? ends : shapes) + 2 * (size_t)collision->space->constraints->num;
    if (!amc_body_table_reset(&solver->table, bodies) ||
        !amc_array_reserve(AMC_SCRATCH, &solver->forces, AMC_FIRST_BODY + bodies))
        return false;
    if (amc_soft_joints_plan(&solver->joints, &solver->table, collision->space, h,
                             softness_of(JOINT, h)) &&
        amc_soft_contacts_plan(solver, collision) &&
        amc_array_reserve(AMC_SCRATCH, &solver->contact_storage,
                          solver->contacts.plans.count + 1) &&
        amc_array_reserve(AMC_SCRATCH, &solver->joint_storage,
                          solver->joints.colouring.plans.count + 1))
        return true;
    amc_body_table_truncate(&solver->table, AMC_FIRST_BODY);
    return false;
}

static void bounce(const amc_soft_solver *solver, const amc_soft_work *work, int substep) {
    size_t count = solver->contacts.plans.count;
    for (int round = 0; round < MAX_BOUNCE_ROUNDS; round++)
        if (!solver->kernel->bounce(work, 0, count, substep, round)) return;
    solver->kernel->bounce(work, 0, count, substep, -1);
}

/* Contacts come last, since what is solved last is met best. */
static void run_pass(const amc_soft_solver *solver, const amc_soft_work *work, double h,
                     amc_soft_pass pass) {
    solver->kernel->run_joints(work, 0, solver->joints.colouring.plans.count, pass);
    amc_soft_joints_run_own(&solver->joints, &solver->table, h, pass);
    solver->kernel->run_contacts(work, 0, solver->contacts.plans.count, pass);
    if (pass == AMC_PASS_WARM_START || !solver->landings.count) return;
    amc_soft_work repeat = *work;
    repeat.is_repeat = true;
    for (int round = 0; round < LANDING_ROUNDS; round++) {
        for (size_t i = 0; i < solver->landings.count; i++) {
            size_t place = work->contact_places[solver->landings.items[i]];
            solver->kernel->run_contacts(&repeat, place, place + 1, pass);
        }
    }
}

static void run_substeps(const amc_soft_solver *solver, const amc_soft_work *work, int substeps,
                         double h) {
    size_t body_end = solver->table.all.count;
    amc_float_mode mode = amc_flush_denormals();
    solver->kernel->load_joints(work, 0, solver->joints.colouring.plans.count);
    solver->kernel->load_contacts(work, 0, solver->contacts.plans.count);
    for (int substep = 0; substep < substeps; substep++) {
        if (solver->has_elastic) bounce(solver, work, substep);
        if (substep > 0 && work->accelerated) {
            amc_forces_accelerate_and_repeat(work, AMC_FIRST_BODY, body_end);
        } else {
            amc_forces_accelerate(work, AMC_FIRST_BODY, body_end);
            run_pass(solver, work, h, AMC_PASS_WARM_START);
        }
        run_pass(solver, work, h, AMC_PASS_SOLVE);
        amc_forces_move(work, AMC_FIRST_BODY, body_end);
        run_pass(solver, work, h, AMC_PASS_RELAX);
    }
    amc_set_float_mode(mode);
}

bool amc_soft_solver_run(amc_soft_solver *solver, const amc_collision *collision,
                         const amc_schedule *steps, amc_last_solve *last) {
    double h = steps->h;
    if (!plan(solver, collision, h)) return false;
    amc_soft_joints *joints = &solver->joints;
    amc_soft_joints_ask_springs(joints, h);
    amc_forces_load(collision, steps, &solver->pushed, &solver->table, solver->forces.items);

    float ratio = last->h != 0 && !last->has_diverged ? (float)(h / last->h) : 0;
    amc_soft_work work = {
        .bodies = solver->table.bodies,
        .forces = solver->forces.items,
        .accelerated = solver->has_elastic || collision->space->constraints->num
                           ? NULL
                           : solver->table.starts.items,
        .contact_plans = solver->contacts.plans.items,
        .joint_plans = joints->colouring.plans.items,
        .contact_order = solver->contacts.order.items,
        .contact_places = solver->contacts.places.items,
        .joint_places = joints->colouring.places.items,
        .joint_order = joints->colouring.order.items,
        .contact_batches = amc_align_to_cache_line(solver->contact_storage.items),
        .joint_batches = amc_align_to_cache_line(solver->joint_storage.items),
        .contacts = collision->table->contacts.items,
        .joints = joints->rows.items,
        .h = (float)h,
        .count = (float)steps->substeps,
        .contact_ratio = last->h != 0 ? ratio : 1,
        .joint_ratio = ratio,
        .contact_softness = {contact_softness_of(CONTACT, steps),
                             contact_softness_of(FIXED_CONTACT, steps)},
        .touching_gap = (float)(AMC_TOUCHING_GAP * collision->slop),
        .has_elastic = solver->has_elastic,
    };
    run_substeps(solver, &work, steps->substeps, h);

    *last =
        (amc_last_solve){h, amc_forces_store(collision, &solver->table), joints->has_kinematic_end};
    amc_soft_joints_store(joints, work.joint_batches, 1, joints->listed.count);
    if (amc_soft_contacts_store(collision, &work, 0, collision->lists->contacts.count))
        amc_soft_contacts_drop_missed(collision);
    return true;
}
