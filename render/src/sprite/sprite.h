/* A sprite is a Control of amc_sprite_class, whose data is an amc_sprite_data. Sprites and their
 * animations are state. */
#ifndef AMC_SPRITE_SPRITE_H
#define AMC_SPRITE_SPRITE_H

#include "sprite/appearance.h"

#include <amc/internal/node.h>
#include <amc/internal/pool.h>

/* An Application has one of these, which all its sprites share. */
typedef struct amc_sprites {
    /* The pool's items are amc_sprite_data, and its heap is the Application's. */
    amc_pool pool;
    const amc_textures *textures;
} amc_sprites;

typedef struct amc_sprite_data {
    uint64_t pool_id;
    amc_appearance appearance;
    amc_sprites *shared;
    amc_sprite handle;
    /* The sprite is in its Controlee's `sprites` by this link, until it is removed. */
    amc_link link;
    /* This is the Control that plays its animations. It is null until the first one is played. */
    amc_node *animation;
} amc_sprite_data;

extern const amc_class amc_sprite_class;

/* Adds a sprite to a Controlee, or logs an error and returns the null handle. */
amc_sprite amc_sprite_create(const char *function, amc_sprites *sprites, amc_controlee owner,
                             const amc_appearance *appearance);

/* Changes the frame that a sprite shows, and leaves its animation playing. */
void amc_sprite_show(amc_sprite_data *sprite, amc_texture *texture, int frame);

/* Stops the sprite's animation, if it has one. */
void amc_animation_stop(const amc_sprite_data *sprite);

#endif
