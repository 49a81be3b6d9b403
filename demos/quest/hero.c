/* The hero is steered on the physics thread, and meets the level's things on the main thread. */
#include "quest.h"

/* Speeds are in tiles a second, and the hero gains or loses at most GRIP of that in a second. */
static const double RUN_SPEED = 7, JUMP_SPEED = 16.5, HOP_SPEED = 12, SPRING_SPEED = 25;
static const double GRIP = 60;
/* A jump still works this many seconds after leaving the ground, or before landing on it. */
static const double GRACE = 0.12;

typedef struct jump {
    /* These count down from GRACE, since the ground was left and since the key was pressed. */
    double allowed, wanted;
    bool rising;
} jump;

static void steer(amc_tick *tick) {
    amc_body body = amc_tick_own_body(tick);
    amc_vec2 velocity = amc_tick_velocity(tick, body);
    double dt = amc_tick_dt(tick);
    double run = RUN_SPEED * (amc_action_value("right") - amc_action_value("left"));
    velocity.x = fmin(fmax(run, velocity.x - GRIP * dt), velocity.x + GRIP * dt);

    jump *leap = amc_tick_local(tick);
    leap->allowed = amc_tick_mover(tick, body).on_ground ? GRACE : leap->allowed - dt;
    leap->wanted = amc_action_pressed("jump") ? GRACE : leap->wanted - dt;
    if (leap->allowed > 0 && leap->wanted > 0 && velocity.y < JUMP_SPEED) {
        *leap = (jump){.rising = true};
        velocity.y = JUMP_SPEED;
        amc_tick_send(tick, NULL, 0); /* Only the main thread can play the sound. */
    }
    /* Letting go of the key cuts the jump short. */
    if (leap->rising && (velocity.y <= 0 || !amc_action_held("jump"))) {
        leap->rising = false;
        velocity.y /= 2;
    }
    if (amc_action_pressed("down")) amc_tick_drop_through(tick, body);
    amc_tick_set_velocity(tick, body, velocity);
}

static void jumped(amc_control self, const void *bytes, size_t size) {
    (void)self, (void)bytes, (void)size;
    amc_sound_play("jump", NULL);
}

static void raise_flag(quest *game, amc_controlee flag) {
    show(flag, "raised flag");
    sparkle(flag, AMC_WHITE, "flag");
    game->checkpoint = flag;
}

static void bounce(amc_controlee hero, amc_controlee spring) {
    const amc_keyframe stretch[] = {{"things", SPRING + 1, 0.15}, {"things", SPRING, 0.1}};
    amc_sprite_play(amc_sprite_of(spring), &(amc_animation_desc){stretch, 2, AMC_ANIMATION_ONCE});
    sparkle(spring, AMC_WHITE, "spring");
    amc_body_set_velocity_y(amc_body_of(hero), SPRING_SPEED);
}

static void take(amc_controlee thing, int points, const char *sound) {
    the_quest()->player.points += points;
    sparkle(thing, AMC_YELLOW, sound);
    amc_controlee_remove(thing);
}

static void touch(amc_control self, const amc_contact *contact) {
    quest *game = the_quest();
    amc_controlee hero = amc_control_owner(self), other = contact->other;
    amc_level_object thing = amc_level_object_of(other);
    bool is_enemy = amc_machine_of(other) != NULL, from_above = contact->normal.y < -0.5;

    if (strcmp(thing.class_name, "treasure") == 0) {
        take(other, amc_property_int(thing.properties, "points", 10),
             amc_property_string(thing.properties, "sound", "coin"));
    } else if (strcmp(thing.class_name, "star") == 0) {
        take(other, 5 * (int)game->seconds_left, "star");
        amc_machine_change(amc_machine_of(hero), &CHEERING);
    } else if (strcmp(thing.class_name, "flag") == 0 && game->checkpoint.id != other.id) {
        raise_flag(game, other);
    } else if (strcmp(thing.class_name, "spring") == 0 && from_above) {
        bounce(hero, other);
    } else if (is_enemy && from_above) {
        take(other, 50, "stomp");
        amc_body_set_velocity_y(amc_body_of(hero), HOP_SPEED);
    } else if (is_enemy || hurts(other)) {
        amc_machine_change(amc_machine_of(hero), &HURT);
    }
}

/* The hero has this Control only while it is ALIVE. */
static const amc_control_desc CONTROLS = {"controls", .message = jumped, .contact_begin = touch,
                                          .refresh = steer, .local = AMC_ZEROED(jump)};

static void take_controls(amc_machine *machine) {
    amc_control_add(machine->owner, &CONTROLS);
    the_quest()->pose = "";
}

static void live(amc_machine *machine, double dt) {
    (void)dt;
    amc_body body = amc_body_of(machine->owner);
    amc_vec2 velocity = amc_body_velocity(body);
    const char *pose = fabs(velocity.x) > 0.5 ? "running" : "standing";
    if (!amc_body_mover(body).on_ground) pose = velocity.y > 0 ? "rising" : "falling";
    if (strcmp(pose, the_quest()->pose) != 0) show(machine->owner, pose);
    the_quest()->pose = pose;
    if (fabs(velocity.x) > 0.5)
        amc_controlee_set_scale(machine->owner, amc_v2(copysign(1, velocity.x), 1));
    amc_camera_set_offset(amc_v2(0.45 * velocity.x, 1));
    if (has_fallen(machine->owner) || amc_body_mover(body).crushed)
        amc_machine_change(machine, &HURT);
}

static void hop(amc_machine *machine) {
    amc_control_remove(amc_control_find(machine->owner, "controls"));
    amc_body_set_velocity(amc_body_of(machine->owner), amc_v2(0, HOP_SPEED));
    show_state(machine);
}

/* Without its shape, the hero falls out of the picture. */
static void lose_heart(amc_machine *machine) {
    hop(machine);
    amc_body_set_shape_enabled(amc_body_of(machine->owner), 0, false);
    sparkle(machine->owner, AMC_RED, "hurt");
    amc_camera_shake(0.3, 0.4);
    the_quest()->hearts--;
}

static void recover(amc_machine *machine, double dt) {
    (void)dt;
    if (machine->seconds < 1 || the_quest()->hearts == 0) return;
    amc_controlee_set_position(machine->owner,
                               amc_level_object_of(the_quest()->checkpoint).position);
    amc_body_set_velocity(amc_body_of(machine->owner), amc_v2(0, 0));
    amc_body_set_shape_enabled(amc_body_of(machine->owner), 0, true);
    amc_machine_change(machine, &ALIVE);
}

const amc_state ALIVE = {"alive", .enter = take_controls, .update = live};
const amc_state HURT = {"hurt", .enter = lose_heart, .update = recover};
const amc_state CHEERING = {"cheering", .enter = hop};

void add_hero(const amc_level_object *object, void *user) {
    quest *game = user;
    game->hero = game->checkpoint = object->controlee;
    amc_machine_add(game->hero, &(amc_machine_desc){.state = &ALIVE});
}
