/* Containing bodies whose numbers have left amc's limits. Every cycle ends with a check of the
 * active bodies, and a step moves them by those velocities, so no wild number is integrated. */
#include "physics.h"

void amc_contain(amc_engine *engine, amc_resident *resident, amc_body_entry *entry) {
    if (cpSpaceIsLocked(engine->space)) {
        /* Inside a step its pose is still finite, and cannot be put back until later. */
        amc_cp_body_stop(resident->cp);
    } else {
        amc_cp_body_stop_at(resident->cp, resident->motion.pose);
        cpSpaceReindexShapesForBody(engine->space, resident->cp);
    }
    amc_cp_body_read(resident->cp, &entry->motion, &entry->sleeping);
    if (!resident->diverged) amc_engine_report(engine, amc_deliver_divergence, resident->record);
    resident->diverged = engine->any_diverged = true;
}

static bool is_sound(const cpBody *body) {
    amc_body_entry entry;
    return amc_cp_body_read(body, &entry.motion, &entry.sleeping);
}

static void check(amc_engine *engine, amc_resident *resident) {
    if (!is_sound(resident->cp)) amc_contain(engine, resident, &(amc_body_entry){0});
}

void amc_check_body(amc_engine *engine, const cpBody *body) {
    amc_resident *resident = amc_activate_body(engine, body);
    if (resident) check(engine, resident);
}

void amc_suspect(amc_engine *engine, amc_resident *resident) {
    amc_activate(engine, resident);
    resident->suspect = engine->any_suspect = true;
}

void amc_check_suspects(amc_engine *engine) {
    for (size_t i = 0; engine->any_suspect && i < engine->active.count; i++) {
        amc_resident *resident = amc_active_at(engine, i);
        if (resident->suspect) check(engine, resident);
        resident->suspect = false;
    }
    engine->any_suspect = false;
}

static void stop_if_infected(cpBody *body, void *unused) {
    (void)unused;
    if (!is_sound(body)) amc_cp_body_stop(body);
}

/* An infinite impulse times a zero inverse mass spoils the velocity even of a static body. */
void amc_contain_the_rest(amc_engine *engine) {
    cpBody *world = cpSpaceGetStaticBody(engine->space);
    if (!is_sound(world)) amc_cp_body_stop_at(world, (amc_pose){0});
    if (engine->any_diverged) cpSpaceEachBody(engine->space, stop_if_infected, NULL);
    engine->any_diverged = false;
}
