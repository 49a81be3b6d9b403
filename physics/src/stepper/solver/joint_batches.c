#include "stepper/solver/joint_batches.h"

#include "stepper/simd/prefetch.h"

/* A batch takes about as long as this many joints take Chipmunk. */
enum { FEWEST_LANES = 3 };

void amc_joint_batches_free(amc_joint_batches *packed) {
    amc_array_free(&packed->storage);
    amc_array_free(&packed->seats);
    amc_array_free(&packed->groups);
}

static uint32_t take_level(amc_slot *a, amc_slot *b) {
    uint32_t level = a->joint_level > b->joint_level ? a->joint_level : b->joint_level;
    if (a->write_to != AMC_SLOT_SINK) a->joint_level = level + 1;
    if (b->write_to != AMC_SLOT_SINK) b->joint_level = level + 1;
    return level;
}

static bool sort_into_groups(amc_joint_batches *packed, amc_slots *slots, const cpArray *joints) {
    size_t count = (size_t)joints->num;
    if (!amc_array_resize(AMC_SCRATCH, &packed->seats, count) ||
        !amc_array_reserve(AMC_SCRATCH, &packed->groups, 2 * count))
        return false;
    packed->groups.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (i + AMC_FAR_AHEAD < count) {
            __builtin_prefetch(joints->arr[i + AMC_FAR_AHEAD]);
            const cpConstraint *soon = joints->arr[i + AMC_AHEAD];
            __builtin_prefetch(&soon->a->sleeping);
            __builtin_prefetch(&soon->b->sleeping);
        }
        const cpConstraint *joint = joints->arr[i];
        amc_joint_form form = amc_joint_form_of(&packed->classes, joint);
        if (form == AMC_FORM_UNKNOWN || joint->a->sleeping.root || joint->b->sleeping.root)
            return false;
        uint32_t a = amc_slots_enrol(slots, joint->a), b = amc_slots_enrol(slots, joint->b);
        uint32_t level = take_level(&slots->all.items[a], &slots->all.items[b]);
        uint32_t group = 2 * level + amc_joint_form_holds_point(form);
        while (packed->groups.count <= group) packed->groups.items[packed->groups.count++] = 0;
        packed->groups.items[group]++;
        packed->seats.items[i] = (amc_joint_seat){a, b, group, form};
    }
    return true;
}

static uint32_t batches_for(uint32_t joints) {
    return (joints + AMC_BATCH - 1) / AMC_BATCH;
}

static bool lay_out_batches(amc_joint_batches *packed, const amc_slots *slots) {
    size_t needed = 0;
    for (size_t group = 0; group < packed->groups.count; group++)
        needed += batches_for(packed->groups.items[group]);
    if (needed * FEWEST_LANES > packed->seats.count ||
        !amc_array_reserve(AMC_SCRATCH, &packed->storage, needed + 1))
        return false;
    packed->batches = amc_line_start(packed->storage.items);

    for (size_t group = 0; group < packed->groups.count; group++) {
        uint32_t size = packed->groups.items[group];
        packed->groups.items[group] = (uint32_t)packed->count * AMC_BATCH;
        for (uint32_t i = 0; i < batches_for(size); i++) {
            amc_joint_batch *batch = &packed->batches[packed->count++];
            batch->holds_points = group % 2;
            batch->limited = false;
        }
        for (uint32_t lane = size % AMC_BATCH; lane % AMC_BATCH != 0; lane++)
            amc_slots_fill_ends(slots, &packed->batches[packed->count - 1].ends, lane,
                                AMC_SLOT_ZERO, AMC_SLOT_ZERO);
    }
    return true;
}

static bool fill_batches(amc_joint_batches *packed, const amc_slots *slots, const cpSpace *space) {
    const cpArray *joints = space->constraints;
    for (int i = 0; i < joints->num; i++) {
        if (i + AMC_AHEAD < joints->num)
            amc_prefetch(joints->arr[i + AMC_AHEAD], sizeof(cpPivotJoint));
        amc_joint_seat *seat = &packed->seats.items[i];
        seat->place = packed->groups.items[seat->place]++;
        amc_joint_batch *batch = &packed->batches[seat->place / AMC_BATCH];
        amc_slots_fill_ends(slots, &batch->ends, seat->place % AMC_BATCH, seat->a, seat->b);
        if (!amc_joint_row_fill(batch, seat->place % AMC_BATCH, joints->arr[i], seat->form,
                                space->curr_dt))
            return false;
    }
    return true;
}

bool amc_joint_batches_pack(amc_joint_batches *packed, amc_slots *slots, const cpSpace *space) {
    size_t slots_before = slots->all.count;
    packed->count = 0;
    if (sort_into_groups(packed, slots, space->constraints) && lay_out_batches(packed, slots) &&
        fill_batches(packed, slots, space))
        return true;
    amc_slots_withdraw(slots, slots_before);
    packed->count = 0;
    return false;
}

void amc_joint_batches_unpack(const amc_joint_batches *packed, const cpSpace *space) {
    for (size_t i = 0; i < packed->seats.count; i++) {
        amc_joint_seat seat = packed->seats.items[i];
        amc_joint_row_read(&packed->batches[seat.place / AMC_BATCH], seat.place % AMC_BATCH,
                           space->constraints->arr[i], seat.form);
    }
}
