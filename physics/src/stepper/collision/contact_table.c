#include "stepper/collision/contact_table.h"

/* Any more would overflow, and the solve would then be thrown away without a sign. */
#define MAX_ELASTICITY 1e20

void amc_contact_table_begin_step(amc_contact_table *table) {
    /* A new slot was last used in step zero, which must not count as the last step. */
    table->now = table->now ? table->now + 1 : 2;
    table->cursor = AMC_NO_CONTACT + 1;
    table->used_before = table->kept + table->taken;
    table->kept = table->taken = 0;
}

static bool is_free(const amc_contact_table *table, size_t slot) {
    return table->now - table->last_used.items[slot] >= 2;
}

/* Arbiters last as long as their space, so even one that has ended since the last step can be read.
 */
static void follow_points(const amc_contact_table *table, uintptr_t old_address) {
    for (uint32_t slot = AMC_NO_CONTACT + 1; slot < table->contacts.count; slot++) {
        cpArbiter *arbiter = is_free(table, slot) ? NULL : table->contacts.items[slot].arbiter;
        struct cpContact *points = amc_points_at(table, slot);
        uintptr_t offset = (uintptr_t)points - (uintptr_t)table->points.items;
        if (arbiter && (uintptr_t)arbiter->contacts == old_address + offset)
            arbiter->contacts = points;
    }
}

bool amc_contact_table_reserve(amc_contact_table *table, amc_heap *heap, size_t count) {
    size_t total = AMC_NO_CONTACT + 1 + table->used_before + table->taken + count;
    if (total <= table->contacts.count) return true;
    uintptr_t old_address = (uintptr_t)table->points.items;
    if (total > UINT32_MAX || !amc_array_reserve(heap, &table->contacts, total) ||
        !amc_array_reserve(heap, &table->last_used, total) ||
        !amc_array_reserve(heap, &table->points, CP_MAX_CONTACTS_PER_ARBITER * total))
        return false;
    if ((uintptr_t)table->points.items != old_address) follow_points(table, old_address);
    table->contacts.count = total;
    return true;
}

uint32_t amc_contact_table_take(amc_contact_table *table) {
    while (!is_free(table, table->cursor)) table->cursor++;
    AMC_ASSERT(table->cursor < table->contacts.count);
    table->last_used.items[table->cursor] = table->now;
    table->taken++;
    return table->cursor++;
}

void amc_contact_table_snapshot_used(const amc_contact_table *table) {
    size_t end = table->contacts.count;
    while (end > AMC_NO_CONTACT + 1 && is_free(table, end - 1)) end--;
    amc_snapshot_only_start(table->contacts.items, end * sizeof(amc_soft_contact));
    amc_snapshot_only_start(table->points.items,
                            end * CP_MAX_CONTACTS_PER_ARBITER * sizeof(struct cpContact));
}

void amc_contact_table_free(amc_contact_table *table) {
    amc_array_free(&table->contacts);
    amc_array_free(&table->points);
    amc_array_free(&table->last_used);
    *table = (amc_contact_table){0};
}

void amc_contact_read_material(amc_soft_contact *contact) {
    const cpArbiter *arbiter = contact->arbiter;
    contact->rows.friction = (float)arbiter->u;
    contact->rows.elasticity = (float)cpfmin(arbiter->e, MAX_ELASTICITY);
    contact->rows.tangent.speed = (float)-cpvcross(arbiter->n, arbiter->surface_vr);
}

void amc_contact_measure(amc_soft_contact *contact, int point_count, const amc_shape_state *a,
                         const amc_shape_state *b, double turn_a, double turn_b) {
    const cpArbiter *arbiter = contact->arbiter;
    cpVect normal = arbiter->n;
    contact->offset = cpvsub(b->centre, a->centre);
    contact->angle_a = a->angle + turn_a;
    contact->angle_b = b->angle + turn_b;
    contact->is_new = true;
    contact->point_count = (uint8_t)point_count;
    contact->shown_count = (uint8_t)arbiter->count;

    amc_contact_rows *rows = &contact->rows;
    rows->normal_x = (float)normal.x;
    rows->normal_y = (float)normal.y;
    amc_contact_read_material(contact);
    rows->tangent.lever_a = (float)cpvdot(arbiter->contacts->r1, normal);
    rows->tangent.lever_b = (float)cpvdot(arbiter->contacts->r2, normal);
    for (int i = 0; i < point_count; i++) {
        const struct cpContact *point = &arbiter->contacts[i];
        double lever_a = cpvcross(point->r1, normal), lever_b = cpvcross(point->r2, normal);
        double separation = cpvdot(cpvadd(cpvsub(point->r2, point->r1), contact->offset), normal);
        contact->separations[i] = (float)separation;
        rows->points[i].lever_a = (float)lever_a;
        rows->points[i].lever_b = (float)lever_b;
        rows->points[i].separation = (float)(separation - lever_b * turn_b + lever_a * turn_a);
    }
}
