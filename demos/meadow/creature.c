/* A rabbit: a body, legs that steer it from the physics thread, a metabolism, and a machine that
 * decides what to do. Rates are per second, so neither --hz nor --fps changes its life. */
#include "meadow.h"

static const double HUNGER_RATE = 1.6, HEALING_RATE = 3, STARVING_RATE = 6, AGEING_RATE = 8;
static const double BERRY = 30, HUNGRY = 45, COST_OF_A_BIRTH = 20, BREEDS_BELOW = 35;
static const double GROWN_AT = 20, BREEDING_PAUSE = 22, SIGHT = 3, LOOK_EVERY = 0.5;

enum { CROWD = 5 };

static const amc_state WANDER, REST, SEEK, EAT, COURT, BREED, STARVE, DIE;

static const amc_keyframe SITTING[] = {{NULL, SIT, 1.1}, {NULL, BLINK, 0.15}};
static const amc_keyframe HOPPING[] = {
    {NULL, CROUCH, 0.14}, {NULL, LEAP, 0.14}, {NULL, LAND, 0.12}};
static const amc_keyframe NIBBLING[] = {{NULL, NIBBLE, 0.16}, {NULL, CHEW, 0.16}};
static const amc_keyframe LIMPING[] = {{NULL, DROOP, 0.3}, {NULL, DROOP_STEP, 0.3}};
static const amc_keyframe FALLING[] = {{NULL, DROOP, 0.3}, {NULL, DEAD, 0.1}};

#define PLAY(machine, frames, ...)                                                             \
    amc_sprite_play(amc_sprite_of((machine)->owner),                                           \
                    &(amc_animation_desc){.keyframes = frames,                                 \
                                          .keyframe_count = sizeof(frames) / sizeof *(frames), \
                                          __VA_ARGS__})

amc_color creature_fur(const creature *self) {
    static const amc_color wheel[] = {AMC_WHITE,  0xFFE2B8FF, 0xF2B27CFF, 0xC99672FF,
                                      0xC4BECCFF, 0xFFD6E0FF, AMC_WHITE};
    double place = (self->hue - floor(self->hue)) * 6;
    int index = (int)place % 6;
    return amc_color_mix(wheel[index], wheel[index + 1], place - index);
}

/* Eases the body towards the velocity that the main thread asks for. Setting that velocity outright
 * would hide every jostle. This runs on the physics thread. */
static void steer(amc_tick *tick) {
    const amc_vec2 *wanted = amc_tick_input(tick);
    if (!amc_tick_has_body(tick)) return;
    cpBody *body = amc_tick_body(tick);
    double share = -expm1(-10 * amc_tick_dt(tick));
    cpBodySetVelocity(body, cpvlerp(cpBodyGetVelocity(body), amc_to_cpv(*wanted), share));
}

/* Asks the legs to carry the rabbit towards its goal, and returns the distance that is left. */
static double head_for_goal(const amc_machine *machine, double speed) {
    const creature *self = machine->user;
    amc_vec2 way = amc_vec2_sub(self->goal, amc_controlee_position(machine->owner));
    amc_vec2 velocity = amc_vec2_scale(amc_vec2_normalize(way), speed);
    amc_control_set_input(self->legs, &velocity, sizeof velocity);
    return amc_vec2_length(way);
}

static void choose_a_stroll(const amc_machine *machine) {
    creature *self = machine->user;
    amc_vec2 here = amc_controlee_position(machine->owner);
    /* Each draw has a statement of its own, since C leaves the order of arguments to the compiler.
     */
    double heading = amc_random(-AMC_PI, AMC_PI);
    amc_vec2 way = amc_vec2_rotate(amc_v2(amc_random(1.5, 4), 0), heading);
    if (fabs(here.x + way.x) > world.corner.x - 1) way.x = copysign(way.x, -here.x);
    if (fabs(here.y + way.y) > world.corner.y - 1) way.y = copysign(way.y, -here.y);
    self->goal = amc_vec2_add(here, way);
}

/* Heads for the nearest thing of a category, and strolls on if there is none in sight. */
static void chase(const amc_machine *machine, uint32_t category, double speed) {
    creature *self = machine->user;
    bool arrived = head_for_goal(machine, speed) < 0.3;
    if (self->age < self->next_look) return;
    self->next_look = self->age + LOOK_EVERY;
    amc_query_filter filter = {
        .categories = category, .skip_body = amc_body_of(machine->owner), .sensors = true};
    amc_hit hit = amc_query_nearest(amc_controlee_position(machine->owner), SIGHT, &filter);
    if (hit.body.id) {
        self->goal = amc_controlee_position(hit.controlee);
    } else if (arrived || amc_random(0, 1) < 0.2) {
        choose_a_stroll(machine);
    }
}

static void begin_hopping(amc_machine *machine) {
    choose_a_stroll(machine);
    PLAY(machine, HOPPING, .speed = machine->state == &WANDER ? 1 : 1.4);
}

static void begin_sitting(amc_machine *machine) {
    head_for_goal(machine, 0);
    PLAY(machine, SITTING, .start = amc_random(0, 1));
}

static void wander(amc_machine *machine, double dt) {
    (void)dt;
    if (head_for_goal(machine, 1.1) < 0.3 || machine->seconds > 3)
        amc_machine_change(machine, &REST);
}

/* Returns whether the rabbit is ready to breed. A crowded one is not, which holds the population
 * near what the bushes can feed, so that it does not boom and bust. */
static bool is_broody(const amc_machine *machine) {
    const creature *self = machine->user;
    if (self->age < self->breeding_age || self->hunger >= BREEDS_BELOW) return false;
    amc_vec2 here = amc_controlee_position(machine->owner);
    amc_bounds nearby = amc_rect(here.x - SIGHT, here.y - SIGHT, 2 * SIGHT, 2 * SIGHT);
    return amc_query_box(nearby, &(amc_query_filter){.categories = CREATURE}, NULL, 0) < CROWD;
}

static void rest(amc_machine *machine, double dt) {
    const creature *self = machine->user;
    if (amc_random(0, 1) > -expm1(-dt / 1.5)) return;
    amc_machine_change(machine, self->hunger > HUNGRY ? &SEEK
                                : is_broody(machine)  ? &COURT
                                                      : &WANDER);
}

static void seek(amc_machine *machine, double dt) {
    (void)dt;
    const creature *self = machine->user;
    chase(machine, RIPE_BUSH, machine->state == &STARVE ? 0.9 : 1.9);
    if (self->bush.id && bush_take_berry(self->bush)) {
        amc_machine_change(machine, &EAT);
    } else if (self->hunger >= 100) {
        amc_machine_change(machine, &STARVE);
    }
}

static void begin_starving(amc_machine *machine) {
    PLAY(machine, LIMPING, .speed = 1);
}

static void begin_eating(amc_machine *machine) {
    creature *self = machine->user;
    self->hunger = fmax(self->hunger - BERRY, 0);
    head_for_goal(machine, 0);
    PLAY(machine, NIBBLING, .speed = 1);
}

static void eat(amc_machine *machine, double dt) {
    (void)dt;
    const creature *self = machine->user;
    if (machine->seconds > 1.4) amc_machine_change(machine, self->hunger > BERRY ? &SEEK : &REST);
}

static void court(amc_machine *machine, double dt) {
    (void)dt;
    chase(machine, CREATURE, 1.7);
    if (machine->seconds > 5) amc_machine_change(machine, &WANDER);
}

static void breed(amc_machine *machine, double dt) {
    (void)dt;
    creature *self = machine->user;
    if (machine->seconds < 1.8) return;
    if (self->expecting) {
        self->expecting = false;
        self->hunger += COST_OF_A_BIRTH;
        self->breeding_age = self->age + BREEDING_PAUSE;
        world.births++;
        amc_vec2 beside = amc_vec2_scale(amc_controlee_position(machine->owner), 0.999);
        creature_add(beside, 0, self->hue + amc_random(-0.08, 0.08));
    }
    amc_machine_change(machine, &WANDER);
}

static void begin_dying(amc_machine *machine) {
    amc_body_remove(amc_body_of(machine->owner));
    PLAY(machine, FALLING, .mode = AMC_ANIMATION_ONCE);
}

static void fade_away(amc_machine *machine, double dt) {
    (void)dt;
    amc_color pale = amc_color_mix(creature_fur(machine->user), 0xB8C4D6FF, machine->seconds);
    amc_sprite_set_color(amc_sprite_of(machine->owner),
                         amc_color_fade(pale, 2.5 - machine->seconds));
    if (machine->seconds < 2.5) return;
    world.deaths++;
    amc_controlee_remove(machine->owner);
}

static const amc_state WANDER = {"wandering", begin_hopping, wander};
static const amc_state REST = {"resting", begin_sitting, rest};
static const amc_state SEEK = {"seeking food", begin_hopping, seek};
static const amc_state EAT = {"eating", begin_eating, eat};
static const amc_state COURT = {"courting", begin_hopping, court};
static const amc_state BREED = {"breeding", begin_sitting, breed};
static const amc_state STARVE = {"starving", begin_starving, seek};
static const amc_state DIE = {"dying", begin_dying, fade_away};

static const amc_state *dies_without_health(const amc_machine *machine) {
    const creature *self = machine->user;
    return self->health <= 0 ? &DIE : NULL;
}

static void meet(amc_control control, const amc_contact *contact) {
    amc_machine *machine = amc_machine_of(amc_control_owner(control));
    creature *self = machine->user;
    if (contact->sensor) self->bush = contact->other;

    amc_machine *mate = machine->state == &COURT ? amc_machine_of(contact->other) : NULL;
    if (!mate || ((creature *)mate->user)->age < GROWN_AT ||
        (mate->state != &WANDER && mate->state != &REST && mate->state != &COURT)) {
        return;
    }
    self->expecting = true;
    amc_machine_change(machine, &BREED);
    amc_machine_change(mate, &BREED);
}

static void part(amc_control control, const amc_contact *contact) {
    creature *self = amc_controlee_data(amc_control_owner(control));
    if (contact->other.id == self->bush.id) self->bush.id = 0;
}

static void show(amc_controlee owner) {
    const creature *self = amc_controlee_data(owner);
    amc_transform now = amc_controlee_transform(owner);
    double size = 0.55 + 0.45 * fmin(self->age / GROWN_AT, 1),
           ahead = self->goal.x - now.position.x;
    amc_controlee_set_scale(owner,
                            amc_v2(copysign(size, fabs(ahead) > 0.2 ? ahead : now.scale.x), size));
    amc_sprite_set_layer(amc_sprite_of(owner), land_layer_at(now.position.y));
}

static void live(amc_control control, double dt) {
    amc_controlee owner = amc_control_owner(control);
    creature *self = amc_controlee_data(owner);
    if (self->health <= 0) return;
    self->age += dt;
    self->hunger = fmin(self->hunger + HUNGER_RATE * dt, 100);
    double harm =
        (self->hunger >= 100 ? STARVING_RATE : 0) + (self->age > self->lifespan ? AGEING_RATE : 0);
    self->health = fmin(fmax(self->health + (harm > 0 ? -harm : HEALING_RATE) * dt, 0), 100);
    show(owner);
}

static void draw_signs(amc_control control) {
    amc_controlee owner = amc_control_owner(control);
    const creature *self = amc_controlee_data(owner);
    amc_transform at = amc_controlee_transform(owner);
    if (self->health <= 0) return;

    const double width = 0.66, height = 0.07, rim = 0.025;
    double x = at.position.x - width / 2, y = at.position.y + 1.12 * at.scale.y;
    amc_draw_in_world(BAR_LAYER);
    amc_draw_rect(amc_rect(x - rim, y - rim, width + 2 * rim, 2 * height + 3 * rim), 0x1E3A28A0);
    amc_draw_rect(amc_rect(x, y, width * self->hunger / 100, height), 0xFFC04AFF);
    amc_draw_rect(amc_rect(x, y + height + rim, width * self->health / 100, height),
                  amc_color_mix(0xFF5A5AFF, 0xA6F59AFF, self->health / 50 - 0.6));

    const amc_machine *machine = amc_machine_of(owner);
    if (machine->state != &BREED) return;
    amc_sprite_desc heart = {
        .texture = "decor", .frame = HEART, .size.x = 0.45 + 0.06 * sin(9 * machine->seconds)};
    amc_draw_sprite(&heart, amc_v2(at.position.x, y + 0.4 + 0.2 * machine->seconds), 0);
}

void creature_add(amc_vec2 position, double age, double hue) {
    creature life = {.number = (int)amc_manager_count(world.herd) + world.deaths + 1,
                     .health = 100,
                     .age = age,
                     .hue = hue};
    life.hunger = amc_random(10, 60);
    life.lifespan = amc_random(110, 170);
    life.breeding_age = fmax(GROWN_AT, age + amc_random(0, BREEDING_PAUSE));
    amc_controlee owner = amc_controlee_add(
        world.herd, &(amc_controlee_desc){.position = position, .data = {&life, sizeof life}});
    creature *self = amc_controlee_data(owner);
    if (!self) return;

    amc_body_add(owner, &(amc_body_desc){.shape = amc_circle(0.34),
                                         .fixed_rotation = true,
                                         .filter.categories = CREATURE});
    amc_sprite_add(owner, &(amc_sprite_desc){.texture = "rabbit",
                                             .size.x = 1.25,
                                             .pivot = {0, -0.38},
                                             .color = creature_fur(self)});
    amc_sprite_add(owner, &(amc_sprite_desc){.texture = "spot",
                                             .size = {1.2, 0.5},
                                             .color = 0x1E4A2878,
                                             .layer = SHADOW_LAYER});
    self->legs = amc_control_add(
        owner,
        &(amc_control_desc){.name = "legs", .refresh = steer, .input = AMC_ZEROED(amc_vec2)});
    amc_control_add(owner, &(amc_control_desc){.name = "life",
                                               .update = live,
                                               .draw = draw_signs,
                                               .contact_begin = meet,
                                               .contact_end = part});
    amc_machine_add(owner, &(amc_machine_desc){.state = &WANDER, .rule = dies_without_health});
    show(owner);
}
