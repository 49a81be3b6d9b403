/* Tweens, which take a value to a target over time, and timers, which call a hook when time has
 * passed. Both belong to a Controlee: they keep its Manager's time, and are removed with it.
 *
 * Call these functions from the main thread, except amc_ease. */
#ifndef AMC_TWEEN_H
#define AMC_TWEEN_H

#include <amc/handles.h>
#include <amc/painter.h>

AMC_BEGIN_DECLS

/** As `repeats`, this goes on until the tween or timer is removed. */
#define AMC_FOREVER (-1)

/** This is a handle to a tween or a timer. It is live until that ends or is removed. */
typedef struct amc_tween {
    uint64_t id;
} amc_tween;

/** An easing shapes a tween's speed. IN starts gently, OUT ends gently, and IN_OUT does both. BACK
 *  and ELASTIC overshoot. */
/* clang-format off */
typedef enum amc_easing {
    AMC_EASE_LINEAR,
    AMC_EASE_IN_SINE,    AMC_EASE_OUT_SINE,    AMC_EASE_IN_OUT_SINE,
    AMC_EASE_IN_QUAD,    AMC_EASE_OUT_QUAD,    AMC_EASE_IN_OUT_QUAD,
    AMC_EASE_IN_CUBIC,   AMC_EASE_OUT_CUBIC,   AMC_EASE_IN_OUT_CUBIC,
    AMC_EASE_IN_EXPO,    AMC_EASE_OUT_EXPO,    AMC_EASE_IN_OUT_EXPO,
    AMC_EASE_IN_CIRC,    AMC_EASE_OUT_CIRC,    AMC_EASE_IN_OUT_CIRC,
    AMC_EASE_IN_BACK,    AMC_EASE_OUT_BACK,    AMC_EASE_IN_OUT_BACK,
    AMC_EASE_IN_ELASTIC, AMC_EASE_OUT_ELASTIC, AMC_EASE_IN_OUT_ELASTIC,
    AMC_EASE_IN_BOUNCE,  AMC_EASE_OUT_BOUNCE,  AMC_EASE_IN_OUT_BOUNCE
} amc_easing;
/* clang-format on */

/** A property is what a tween changes. */
typedef enum amc_tween_property {
    /** The tween takes a number of the program's own to `to_number`. */
    AMC_TWEEN_NUMBER,
    /** The tween takes its Controlee's position to `to`. A body must be kinematic, and glides. */
    AMC_TWEEN_POSITION,
    /** The tween takes its Controlee's angle to `to_angle`. A body must be kinematic, and glides.
     */
    AMC_TWEEN_ANGLE,
    /** The tween takes its Controlee's scale to `to`. */
    AMC_TWEEN_SCALE,
    /** The tween takes the colour of one of its Controlee's sprites to `to_color`. */
    AMC_TWEEN_COLOR
} amc_tween_property;

/** This describes a tween for amc_tween_add. Fields that are for another property must be zero. */
typedef struct amc_tween_desc {
    amc_tween_property property;
    /** This is the target of a position or a scale. */
    amc_vec2 to;
    /** This is the target of an angle, in radians. Angles are not wrapped, so 4π is two turns. */
    double to_angle;
    /** This is the target of a colour. Zero is transparent black. */
    amc_color to_color;
    /** This is the target of a number. */
    double to_number;
    /** If this is set, the target is added to the value that the tween starts from, and each repeat
     *  goes on from where the last ended. A colour cannot be relative. */
    bool relative;

    /** One *leg*, from the start to the target, takes this long. By default it takes no time. */
    double seconds;
    /** The default is AMC_EASE_LINEAR. */
    amc_easing easing;
    /** The tween waits for this tween or timer to end, and is removed if that is. Both must be in
     *  one Manager. With a handle that is null or no longer live, it does not wait. */
    amc_tween after;
    /** The tween then waits this many seconds more, before it starts. */
    double delay;
    /** The tween plays this many more times after the first, or AMC_FOREVER. */
    int repeats;
    /** If this is set, each play has a second leg, which goes back to the start. */
    bool back_and_forth;
    /** The tween stands still for this many seconds between one leg and the next. */
    double rest;

    /** A colour is that of this sprite, counting from 0 among the Controlee's live sprites in the
     *  order added. */
    size_t sprite;
    /** A number is read from here at the start, and written here in each frame. It must stay at
     *  this address while the tween lives, as the Controlee's own data does. */
    double *number;
    /** Without `number`, a number starts from this value. */
    double from_number;
    /** This is given each new value of a number. A number needs this hook, `number`, or both. */
    void (*change)(amc_tween self, double value);

    /** This runs once the last leg has ended, and never for a tween that was removed. `self` is no
     *  longer live, but can be read. */
    void (*end)(amc_tween self);
    /** amc_tween_data returns this data, or amc's copy of it. */
    amc_data data;
} amc_tween_desc;

/** This describes a timer for amc_timer_add. */
typedef struct amc_timer_desc {
    /** The timer's period is this long. If it repeats, that must be at least 0.001. */
    double seconds;
    /** This runs at the end of each period, so a long frame may call it several times. In the last
     *  call `self` is no longer live, but can be read. */
    void (*fire)(amc_tween self);
    /** The timer runs for this many more periods after the first, or AMC_FOREVER. */
    int repeats;
    /** These are as in amc_tween_desc. */
    amc_tween after;
    amc_data data;
} amc_timer_desc;

/** Adds a tween to a Controlee. It starts from the value that it finds when it starts, and then
 *  removes any tween that was already changing that value. `desc` must not be null. */
amc_tween amc_tween_add(amc_controlee owner, const amc_tween_desc *desc);

/** Adds a timer to a Controlee. It is a tween that changes nothing, so the functions below and
 *  `after` take its handle. `desc` must not be null. */
amc_tween amc_timer_add(amc_controlee owner, const amc_timer_desc *desc);

/** Removes a tween, and all that wait for it. The value stays where it is. */
bool amc_tween_remove(amc_tween tween);

/** Removes each of a Controlee's tweens of one property, whether it has started or not. Timers have
 *  no property. */
bool amc_tween_remove_all(amc_controlee owner, amc_tween_property property);

/** Returns whether the tween is waiting or playing. A null or stale handle logs no error. */
bool amc_tween_is_alive(amc_tween tween);

/** Returns the Controlee that the tween belongs to. */
amc_controlee amc_tween_owner(amc_tween tween);

/** Returns the data that the tween's descriptor gave it. */
void *amc_tween_data(amc_tween tween);

/** Returns how much of the way an easing has gone when `t` of the time has passed. That is exactly
 *  0 for a `t` up to 0 or NaN, and exactly 1 from 1 on. It needs no Application, works on any
 *  thread, and gives the same bits on every platform. An unknown easing logs an error and gives 0.
 */
double amc_ease(amc_easing easing, double t);

AMC_END_DECLS

#endif
