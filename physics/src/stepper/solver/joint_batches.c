#include "stepper/solver/joint_batches.h"

#include "stepper/simd/prefetch.h"

/* A batch takes about as long as this many joints take Chipmunk. */
enum { MIN_LANES = 3 };

void amc_joint_batches_free(amc_joint_batches *packed) {
    amc_array_free(&packed->storage);
    amc_array_free(&packed->contents);
    amc_array_free(&packed->groups);
}

static uint32_t assign_level(amc_table_entry *a, amc_table_entry *b) {
    uint32_t level = a->joint_level > b->joint_level ? a->joint_level : b->joint_level;
    if (a->write_id != AMC_SINK_BODY) a->joint_level = level + 1;
    if (b->write_id != AMC_SINK_BODY) b->joint_level = level + 1;
    return level;
}

static amc_joint_packing sort_into_groups(amc_joint_batches *packed, amc_body_table *table,
                                          const cpArray *joints) {
    size_t count = (size_t)joints->num;
    if (!amc_array_resize(AMC_SCRATCH, &packed->contents, count) ||
        !amc_array_reserve(AMC_SCRATCH, &packed->groups, 2 * count))
        return AMC_JOINTS_OUT_OF_MEMORY;
    packed->groups.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (i + AMC_FAR_AHEAD < count) {
            __builtin_prefetch(joints->arr[i + AMC_FAR_AHEAD]);
            const cpConstraint *soon = joints->arr[i + AMC_AHEAD];
            __builtin_prefetch(&soon->a->sleeping);
            __builtin_prefetch(&soon->b->sleeping);
        }
        const cpConstraint *joint = joints->arr[i];
        amc_joint_kind kind = amc_joint_kind_of(&packed->classes, joint);
        if (kind == AMC_KIND_UNKNOWN || amc_is_asleep(joint->a) || amc_is_asleep(joint->b))
            return AMC_JOINTS_UNSUITED;
        uint32_t a = amc_body_table_add(table, joint->a), b = amc_body_table_add(table, joint->b);
        uint32_t level = assign_level(&table->all.items[a], &table->all.items[b]);
        uint32_t group = 2 * level + amc_joint_kind_is_point(kind);
        while (packed->groups.count <= group) packed->groups.items[packed->groups.count++] = 0;
        packed->groups.items[group]++;
        packed->contents.items[i] = (amc_packed_joint){a, b, group, kind};
    }
    return AMC_JOINTS_PACKED;
}

static uint32_t batches_for(uint32_t joints) {
    return (joints + AMC_LANES - 1) / AMC_LANES;
}

static amc_joint_packing lay_out_batches(amc_joint_batches *packed, const amc_body_table *table) {
    size_t needed = 0;
    for (size_t group = 0; group < packed->groups.count; group++)
        needed += batches_for(packed->groups.items[group]);
    if (needed * MIN_LANES > packed->contents.count) return AMC_JOINTS_UNSUITED;
    if (!amc_array_reserve(AMC_SCRATCH, &packed->storage, needed + 1))
        return AMC_JOINTS_OUT_OF_MEMORY;
    packed->batches = amc_align_to_cache_line(packed->storage.items);

    for (size_t group = 0; group < packed->groups.count; group++) {
        uint32_t size = packed->groups.items[group];
        packed->groups.items[group] = (uint32_t)packed->count * AMC_LANES;
        for (uint32_t i = 0; i < batches_for(size); i++) {
            amc_joint_batch *batch = &packed->batches[packed->count++];
            batch->is_point = group % 2;
            batch->limited = false;
        }
        for (uint32_t lane = size % AMC_LANES; lane % AMC_LANES != 0; lane++)
            amc_body_table_fill_lane(table, &packed->batches[packed->count - 1].ids, lane,
                                     AMC_ZERO_BODY, AMC_ZERO_BODY);
    }
    return AMC_JOINTS_PACKED;
}

static amc_joint_packing fill_batches(amc_joint_batches *packed, const amc_body_table *table,
                                      const cpSpace *space) {
    const cpArray *joints = space->constraints;
    for (int i = 0; i < joints->num; i++) {
        if (i + AMC_AHEAD < joints->num)
            amc_prefetch(joints->arr[i + AMC_AHEAD], sizeof(cpPivotJoint));
        amc_packed_joint *item = &packed->contents.items[i];
        item->location = packed->groups.items[item->location]++;
        amc_joint_batch *batch = &packed->batches[item->location / AMC_LANES];
        amc_body_table_fill_lane(table, &batch->ids, item->location % AMC_LANES, item->a, item->b);
        if (!amc_joint_row_fill(batch, item->location % AMC_LANES, joints->arr[i], item->kind,
                                space->curr_dt))
            return AMC_JOINTS_UNSUITED;
    }
    return AMC_JOINTS_PACKED;
}

amc_joint_packing amc_joint_batches_pack(amc_joint_batches *packed, amc_body_table *table,
                                         const cpSpace *space) {
    size_t bodies_before = table->all.count;
    packed->count = 0;
    amc_joint_packing result = sort_into_groups(packed, table, space->constraints);
    if (result == AMC_JOINTS_PACKED) result = lay_out_batches(packed, table);
    if (result == AMC_JOINTS_PACKED) result = fill_batches(packed, table, space);
    if (result != AMC_JOINTS_PACKED) {
        amc_body_table_truncate(table, bodies_before);
        packed->count = 0;
    }
    return result;
}

void amc_joint_batches_unpack(const amc_joint_batches *packed, const cpSpace *space) {
    for (size_t i = 0; i < packed->contents.count; i++) {
        amc_packed_joint item = packed->contents.items[i];
        amc_joint_row_read(&packed->batches[item.location / AMC_LANES], item.location % AMC_LANES,
                           space->constraints->arr[i], item.kind);
    }
}
