/* Sprites: Controls that draw an image at their Controlee's transform. Call these functions from
 * the main thread. */
#ifndef AMC_SPRITE_H
#define AMC_SPRITE_H

#include <amc/handles.h>
#include <amc/painter.h>

AMC_BEGIN_DECLS

/** Layers run from minus this number to this number, and higher ones cover lower ones. The screen
 *  has layers of its own, above all of the world's. */
#define AMC_MAX_LAYER 10000

/** This is a handle to a sprite. A zeroed one is null. */
typedef struct amc_sprite {
    uint64_t id;
} amc_sprite;

/** This describes how a sprite looks. Any field may be left out. */
typedef struct amc_sprite_desc {
    /** This is the id of a loaded texture. By default the sprite is a plain rectangle. */
    const char *texture;
    /** The sprite shows this frame of the texture, counting from 0. */
    int frame;
    /** The sprite has this size, before its Controlee's scale. A side that is left out follows from
     *  the other and the texture's proportions. With both left out, it is one unit high. */
    amc_vec2 size;
    /** This point of the sprite sits at the Controlee's position, and it turns and mirrors about
     *  it. The point is measured from the middle, in fractions of the size. In the world, (0, -0.5)
     *  stands the sprite on its bottom edge. */
    amc_vec2 pivot;
    /** This colour multiplies the texture, or fills a plain sprite. The default is white. */
    amc_color color;
    /** The sprite is on this layer. Within a layer, things are drawn in the order that they
     *  update. */
    int layer;
    /** If this is set, the sprite is the ellipse that fills `size`. It cannot be given with a
     *  texture. */
    bool round;
    /** If this is set, the transform and the size are in window units with y down, and the camera
     *  is ignored. */
    bool on_screen;
    /** If this is set, the sprite adds its light to what is behind it, as a glow or a spark does,
     *  and hides nothing. */
    bool additive;
    /** The sprite's colours go this fraction of the way to white, from 0 to 1. Its alpha stays. */
    double flash;
} amc_sprite_desc;

/** Adds a sprite to a Controlee, which may have any number of them. A null `desc` gives the
 *  defaults. Fails if the texture is not loaded, or has no such frame. */
amc_sprite amc_sprite_add(amc_controlee owner, const amc_sprite_desc *desc);

/** Removes a sprite, and its animation with it. */
bool amc_sprite_remove(amc_sprite sprite);

/** Returns the Controlee's first live sprite. If there is none it returns the null handle, and logs
 *  no error. */
amc_sprite amc_sprite_of(amc_controlee controlee);

/** Returns the Controlee that the sprite belongs to. */
amc_controlee amc_sprite_owner(amc_sprite sprite);

/** Returns whether the sprite is live. A null, removed or stale handle logs no error. */
bool amc_sprite_is_alive(amc_sprite sprite);

/** Shows another texture or frame at the same size, and stops any animation. Between frames of one
 *  texture that differ in size, it keeps its scale instead. A null `texture`, with frame 0, makes
 *  the sprite plain. Fails if the texture is not loaded, or has no such frame. */
bool amc_sprite_set_texture(amc_sprite sprite, const char *texture, int frame);

/** Sets the sprite's size. A side of zero is a real value here, and draws nothing. */
bool amc_sprite_set_size(amc_sprite sprite, amc_vec2 size);

/** Sets the sprite's pivot, measured from the middle in fractions of the size. */
bool amc_sprite_set_pivot(amc_sprite sprite, amc_vec2 pivot);

/** Sets the sprite's colour. Zero is a real colour here, and draws nothing. */
bool amc_sprite_set_color(amc_sprite sprite, amc_color color);

/** Sets how far the sprite's colours go towards white, from 0 to 1. */
bool amc_sprite_set_flash(amc_sprite sprite, double flash);

/** Moves the sprite to another layer. Fails past AMC_MAX_LAYER either way. */
bool amc_sprite_set_layer(amc_sprite sprite, int layer);

/** Returns a descriptor of the sprite as it is now, with the defaults filled in. Its `texture`
 *  string lasts until the sprite next changes. */
amc_sprite_desc amc_sprite_describe(amc_sprite sprite);

/** This describes a Controlee and its sprite for amc_object_add. Any field may be left out. */
typedef struct amc_object_desc {
    /** The middle of the object is here, in world units. */
    double x, y;
    /** These are the sprite's `size`, in world units. */
    double width, height;
    /** These three are as in amc_sprite_desc. */
    const char *texture;
    amc_color color;
    int layer;
    /** These two are as in amc_controlee_desc. */
    const char *name;
    amc_data data;
} amc_object_desc;

/** Adds a Controlee with one sprite to a Manager. If it fails, neither is added. */
amc_controlee amc_object_add(amc_manager manager, const amc_object_desc *desc);

AMC_END_DECLS

#endif
