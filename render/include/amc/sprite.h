/* Sprites: Controls that draw an image at their Controlee's transform. */
#ifndef AMC_SPRITE_H
#define AMC_SPRITE_H

#include <amc/handles.h>
#include <amc/painter.h>

AMC_BEGIN_DECLS

/** Layers run from minus this to this, and higher ones cover lower ones. The screen has layers of
 *  its own, above all of the world's. */
#define AMC_MAX_LAYER 10000

typedef struct amc_sprite {
    uint64_t id;
} amc_sprite;

typedef struct amc_sprite_desc {
    /** The id of a loaded texture. Default: a plain rectangle. */
    const char *texture;
    int frame;
    /** Before the Controlee's scale. A side left out follows from the other and the texture's
     *  proportions; with both left out it is one unit high. */
    amc_vec2 size;
    /** The point that sits at the Controlee's position, and that it turns and mirrors about: from
     *  the middle, in fractions of the size. In the world, (0, -0.5) stands it on its feet. */
    amc_vec2 pivot;
    /** Multiplies the texture. Default: white. */
    amc_color color;
    /** Within a layer, things are drawn in the order that they update. */
    int layer;
    /** In place of a texture: the disc or ellipse that fills `size`. */
    bool round;
    /** Its transform and size are in window units, with y down, and the camera is ignored. */
    bool on_screen;
} amc_sprite_desc;

/** A Controlee may have any number. A null `desc` gives the defaults. */
amc_sprite amc_sprite_add(amc_controlee owner, const amc_sprite_desc *desc);
bool amc_sprite_remove(amc_sprite sprite);

/** The Controlee's first live sprite; or null, without an error. */
amc_sprite amc_sprite_of(amc_controlee controlee);
amc_controlee amc_sprite_owner(amc_sprite sprite);

/** False, without an error, for a null, removed or stale handle. */
bool amc_sprite_is_alive(amc_sprite sprite);

/** Keeps the size, and stops any animation. A null `texture` makes it plain. */
bool amc_sprite_set_texture(amc_sprite sprite, const char *texture, int frame);
bool amc_sprite_set_size(amc_sprite sprite, amc_vec2 size);
bool amc_sprite_set_pivot(amc_sprite sprite, amc_vec2 pivot);

/** Here zero is a real colour, and draws nothing. */
bool amc_sprite_set_color(amc_sprite sprite, amc_color color);
bool amc_sprite_set_layer(amc_sprite sprite, int layer);

/** As it is now, with the defaults filled in. `texture` lasts until the sprite next changes. */
amc_sprite_desc amc_sprite_describe(amc_sprite sprite);

typedef struct amc_object_desc {
    /** Of its middle. */
    double x, y;
    double width, height;
    const char *texture;
    amc_color color;
    int layer;
    const char *name;
    amc_data data;
} amc_object_desc;

/** A Controlee with a sprite, in one call. The fields are as in their two descriptors. */
amc_controlee amc_object_add(amc_manager manager, const amc_object_desc *desc);

AMC_END_DECLS

#endif
