/* amc-quest is a platformer. The maps in data/ say what is where, how it looks and what it collides
 * with, and this code says what it does. A unit of the world is one tile. */
#ifndef QUEST_H
#define QUEST_H

#include "rewind/rewind.h"

#include <amc/audio.h>
#include <amc/core.h>
#include <amc/level.h>
#include <amc/physics.h>
#include <amc/render.h>

#include <stdio.h>
#include <string.h>

/* The build defines QUEST_DATA as the folder of the maps, pictures and sounds. */
#define DATA(file) QUEST_DATA "/" file

enum { WIDTH = 1152, HEIGHT = 648, HEARTS = 5, LEVEL_SECONDS = 200, HIGH_SCORES = 5 };

/* These are frames of things.png. The characters' animations are in things.tsx, by class. */
enum { HEART = 14, SPARK = 15, SPRING = 30, COIN = 32 };

typedef struct score {
    int32_t points;
    char name[12];
} score;

/* This is the data of the Manager "Quest". All that a rewind takes back is in amc's objects. */
typedef struct quest {
    amc_machine screen;
    /* This item of the screen's menu is chosen. */
    int choice;
    const char *first_map;
    amc_manager level;
    amc_controlee hero, checkpoint;
    /* The hero is shown as the tile of this class. */
    const char *pose;
    int hearts;
    double seconds_left;
    score player, best[HIGH_SCORES];
} quest;

static inline quest *the_quest(void) {
    return amc_manager_data(amc_manager_find("Quest"));
}

/* Each group below is in a file of its own: screens.c, level.c, hero.c, and so on. */
extern const amc_state TITLE, PLAYING, PAUSED, WON, LOST, SCORES;
void draw_screen(amc_manager self);

void load_level(quest *game, const char *path);
bool has_fallen(amc_controlee who);
bool hurts(amc_controlee touched);
void show(amc_controlee who, const char *tile_class);
void show_state(amc_machine *machine);
void sparkle(amc_controlee at, amc_color color, const char *sound);

extern const amc_state ALIVE, HURT, CHEERING;
void add_hero(const amc_level_object *object, void *user);

void add_beetle(const amc_level_object *object, void *user);
void add_bat(const amc_level_object *object, void *user);

bool read_scores(score *best);
void add_score(score *best, score player);

void autoplay(amc_manager self, double dt);

#endif
