/* A sprite is a Control of amc_sprite_class, whose data is a record in the renderer's pool. */
#ifndef AMC_SPRITE_SPRITE_H
#define AMC_SPRITE_SPRITE_H

#include "renderer.h"

#include <amc/sprite.h>

/* A descriptor, checked and with its defaults filled in. */
typedef struct amc_look {
    /* Null if it is plain. A sprite holds it. */
    amc_texture *texture;
    amc_vec2 size, pivot;
    amc_color color;
    int frame, layer;
    bool round, on_screen;
} amc_look;

typedef struct amc_sprite_record {
    uint64_t pool_id;
    amc_look look;
    amc_sprite handle;
    /* The link is in its Controlee's `sprites` until it is removed. */
    amc_link link;
    /* The Control that plays its animations, from the first one on; or null. */
    amc_node *animator;
} amc_sprite_record;

extern const amc_class amc_sprite_class;

/* False, with the error logged. */
bool amc_look_of(const char *function, const amc_renderer *renderer, const amc_sprite_desc *desc,
                 amc_look *look);

void amc_sprite_show(amc_renderer *renderer, amc_sprite_record *sprite, amc_texture *texture,
                     int frame);
void amc_sprite_draw(amc_renderer *renderer, const amc_sprite_record *sprite,
                     const amc_controlee_node *owner);

void amc_animation_stop(const amc_sprite_record *sprite);

#endif
