/* Chipmunk objects that a Control makes for itself, and that amc must leave valid whatever else is
 * removed. */
#include "monkey.h"

enum { MOST_OWNERS = 256 };

/* These are the blocks that hold any object. Snapshots need not hold the list, which is empty
 * whenever one is kept or restored. */
static belongings *owners[MOST_OWNERS];
static size_t owner_count;

static bool has_any(const belongings *own) {
    return own->shape || own->tether;
}

belongings_state survey_belongings(void) {
    for (size_t i = 0; i < owner_count; i++) {
        const belongings *own = owners[i];
        if ((own->body && cpBodyGetSpace(own->body)) ||
            (own->shape && cpShapeGetSpace(own->shape)) ||
            (own->tether && cpConstraintGetSpace(own->tether)))
            return IN_THE_SPACE;
    }
    return owner_count ? OUT_OF_THE_SPACE : NO_BELONGINGS;
}

static void float_up(cpBody *body, cpVect gravity, cpFloat damping, cpFloat dt) {
    cpBodyUpdateVelocity(body, cpvneg(gravity), damping, dt);
}

static void make_shape(belongings *own, cpSpace *space, cpBody *host, cpVect spot) {
    int kind = amc_random_int(0, 2);
    if (kind == 0) {
        host = own->body = cpSpaceAddBody(space, cpBodyNew(1, 1));
        cpBodySetPosition(host, spot);
        if (amc_random_int(0, 1)) cpBodySetVelocityUpdateFunc(host, float_up);
    }
    bool on_world = !host || kind == 1;
    own->shape = on_world ? cpCircleShapeNew(cpSpaceGetStaticBody(space), 0.8, spot)
                          : cpBoxShapeNew(host, 1.5, 0.5, 0.1);
    cpShapeSetSensor(own->shape, amc_random_int(0, 3) == 0);
    cpSpaceAddShape(space, own->shape);
}

static void make_some(amc_tick *tick, belongings *own) {
    cpSpace *space = amc_tick_space(tick);
    cpBody *host = amc_tick_has_body(tick) ? amc_tick_body(tick) : NULL;
    if (host && !cpBodyGetSpace(host)) host = NULL;
    cpVect spot = cpv(amc_random(-6, 6), amc_random(-6, 6));
    if (amc_random_int(0, 4) == 0) make_shape(own, space, host, spot);

    if (!host || amc_random_int(0, own->body ? 1 : 7)) return;
    if (!own->body && cpBodyGetType(host) != CP_BODY_TYPE_DYNAMIC) return;
    cpBody *post = own->body ? own->body : cpSpaceGetStaticBody(space);
    own->tether = cpSpaceAddConstraint(space, cpSlideJointNew(post, host, spot, cpvzero, 0, 9));
}

void belongings_make(amc_tick *tick) {
    if (!monkey_of_ticks()->has_belongings || owner_count == MOST_OWNERS) return;
    belongings *own = amc_tick_local(tick);
    make_some(tick, own);
    if (has_any(own)) owners[owner_count++] = own;
}

void belongings_free(amc_tick *tick) {
    belongings *own = amc_tick_local(tick);
    if (!has_any(own)) return;
    size_t index = 0;
    while (owners[index] != own) index++;
    owners[index] = owners[--owner_count];

    cpSpace *space = amc_tick_space(tick);
    if (own->tether && cpConstraintGetSpace(own->tether))
        cpSpaceRemoveConstraint(space, own->tether);
    if (own->shape && cpShapeGetSpace(own->shape)) cpSpaceRemoveShape(space, own->shape);
    if (own->body && cpBodyGetSpace(own->body)) cpSpaceRemoveBody(space, own->body);
    cpConstraintFree(own->tether);
    cpShapeFree(own->shape);
    cpBodyFree(own->body);
    *own = (belongings){0};
}

void belongings_renew(amc_tick *tick) {
    belongings_free(tick);
    belongings_make(tick);
}
