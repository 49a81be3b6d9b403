/* Loads a map, gives its objects their behaviour by class, and has the effects that they share. */
#include "quest.h"

/* A lift goes back and forth, as far as the object that its property `to` refers to. */
static void add_lift(const amc_level_object *object, void *user) {
    (void)user;
    amc_controlee stop = amc_property_object(object->properties, "to");
    amc_tween_desc trip = {AMC_TWEEN_POSITION, .easing = AMC_EASE_IN_OUT_SINE, .rest = 1,
                           .back_and_forth = true, .repeats = AMC_FOREVER};
    trip.to = stop.id ? amc_controlee_position(stop) : object->position;
    trip.seconds = amc_property_number(object->properties, "seconds", 3);
    amc_tween_add(object->controlee, &trip);
}

static const amc_level_class CLASSES[] = {
    {"hero", add_hero}, {"beetle", add_beetle}, {"bat", add_bat}, {"lift", add_lift}, {0}};

/* The old level goes only once the new one has come, so the game is never without one. */
void load_level(quest *game, const char *path) {
    amc_controlee old_hero = game->hero;
    amc_manager level = amc_level_load(&(amc_level_desc){path, CLASSES, game, .smooth = true});
    if (game->hero.id == old_hero.id) {
        amc_fail(level.id ? "%s has no object of class \"hero\"" : "%s did not load", path);
        return;
    }
    if (game->level.id) amc_manager_remove(game->level);
    game->level = level;
    game->hearts = HEARTS;
    game->seconds_left = LEVEL_SECONDS;
    amc_level_info map = amc_level_describe(game->level);
    amc_renderer_set_background(map.background);
    amc_camera_set_bounds(map.bounds);
    amc_camera_set_position(amc_controlee_position(game->hero));
    amc_camera_follow(game->hero, 0.2);
    amc_camera_set_dead_zone(amc_v2(0, 3));
}

bool has_fallen(amc_controlee who) {
    amc_bounds map = amc_level_describe(amc_controlee_manager(who)).bounds;
    return amc_controlee_position(who).y < map.min.y - 1;
}

/* Spikes, water and lava are sensors, on a tile layer that has the property `hurts`. */
bool hurts(amc_controlee touched) {
    return amc_property_bool(amc_level_layer_of(touched).properties, "hurts", false);
}

void show(amc_controlee who, const char *tile_class) {
    amc_level_show_tile(who, amc_level_find_tile(amc_controlee_manager(who), tile_class));
}

/* A character's states have the same names as the tiles that show them. */
void show_state(amc_machine *machine) {
    show(machine->owner, machine->state->name);
}

static void vanish(amc_tween self) {
    amc_controlee_remove(amc_tween_owner(self));
}

/* Plays a sound, and throws out sparks that shrink away. */
void sparkle(amc_controlee at, amc_color color, const char *sound) {
    amc_sound_play(sound, NULL);
    amc_vec2 from = amc_controlee_position(at);
    amc_object_desc look = {from.x, from.y - 0.25, .height = 0.7, .color = color, .layer = 100};
    for (int i = 0; i < 6; i++) {
        amc_controlee spark = amc_object_add(amc_controlee_manager(at), &look);
        amc_sprite_set_texture(amc_sprite_of(spark), "things", SPARK);
        amc_vec2 to = amc_vec2_add(from, amc_vec2_rotate(amc_v2(1, 0), i + amc_random(0, 1)));
        amc_tween_add(spark, &(amc_tween_desc){AMC_TWEEN_POSITION, to, .seconds = 0.4,
                                               .easing = AMC_EASE_OUT_CUBIC});
        amc_tween_add(spark, &(amc_tween_desc){AMC_TWEEN_SCALE, .seconds = 0.4, .end = vanish});
    }
}
