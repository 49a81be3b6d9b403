/* The monkey's calls on tweens and timers. */
#include "monkey.h"

#include <amc/tween.h>

static void change(amc_tween self, double value) {
    CHECK(amc_tween_is_alive(self) && isfinite(value), "a change to %g was not due", value);
    observe(monkey_here(), "a tween's value", value);
    touch_block(monkey_here(), "a tween's data", amc_tween_data(self));
    take_turn(TWEEN_CHANGE);
}

static void end(amc_tween self) {
    CHECK(!amc_tween_is_alive(self) && amc_controlee_is_alive(amc_tween_owner(self)),
          "a tween's end was not due");
    take_turn(TWEEN_END);
}

static void fire(amc_tween self) {
    CHECK(amc_controlee_is_alive(amc_tween_owner(self)), "a timer outlived its Controlee");
    take_turn(TIMER_FIRE);
}

static amc_tween any_predecessor(monkey *m) {
    return (amc_tween){odds_of(m, 400) ? any_handle(m, TWEENS) : 0};
}

static int any_repeats(monkey *m) {
    return odds_of(m, 600) ? 0 : any_int(m, AMC_FOREVER, 3);
}

/* Returns whether to fill in a field, which a spiteful monkey does where it does not apply. */
static bool fills(monkey *m, bool applies) {
    return applies || is_spiteful(m);
}

static amc_tween_desc any_tween_desc(monkey *m) {
    amc_tween_property property = (amc_tween_property)any_int(m, 0, AMC_TWEEN_COLOR);
    amc_tween_desc desc = {property, .end = end};
    if (fills(m, property == AMC_TWEEN_POSITION || property == AMC_TWEEN_SCALE))
        desc.to = any_vector(m, 6);
    if (fills(m, property == AMC_TWEEN_ANGLE)) desc.to_angle = any_number(m, -7, 7);
    if (fills(m, property != AMC_TWEEN_COLOR)) desc.relative = odds_of(m, 300);
    if (fills(m, property == AMC_TWEEN_COLOR)) {
        desc.to_color = any_color(m);
        desc.sprite = (size_t)any_int(m, 0, 0);
    }
    if (fills(m, property == AMC_TWEEN_NUMBER)) {
        desc.to_number = any_number(m, -9, 9);
        desc.number = odds_of(m, 500) ? &m->tweened : NULL;
        desc.from_number = fills(m, !desc.number) ? any_optional(m, -9, 9) : 0;
        desc.change = odds_of(m, 800) ? change : NULL;
    }
    desc.seconds = odds_of(m, 100) ? 0 : any_number(m, 0, 0.3);
    desc.easing = (amc_easing)any_int(m, 0, AMC_EASE_IN_OUT_BOUNCE);
    desc.after = any_predecessor(m);
    desc.delay = any_optional(m, 0, 0.2);
    desc.repeats = any_repeats(m);
    desc.back_and_forth = odds_of(m, 300);
    desc.rest = any_optional(m, 0, 0.1);
    desc.data = any_bytes(m);
    return desc;
}

/* Returns a Controlee, which is often one with a body or a sprite. */
static amc_controlee any_owner(monkey *m) {
    amc_controlee owner = {any_handle(m, CONTROLEES)};
    amc_body body = {any_handle(m, BODIES)};
    TRY(100, CHANGE, amc_body_set_type(body, AMC_BODY_KINEMATIC));
    LOOK(400, READ, !(owner = amc_body_owner(body)).id);
    LOOK(200, READ, !(owner = amc_sprite_owner((amc_sprite){any_handle(m, SPRITES)})).id);
    return owner;
}

void call_tweens(monkey *m) {
    amc_controlee owner = any_owner(m);
    for (int i = 0; i < 3; i++) {
        amc_tween_desc desc = any_tween_desc(m);
        ADD(500, TWEENS, amc_tween_add(owner, is_spiteful(m) ? NULL : &desc));
    }
    amc_timer_desc timer = {any_number(m, 0, 0.3), odds_of(m, 900) ? fire : NULL, any_repeats(m),
                            any_predecessor(m), any_bytes(m)};
    ADD(200, TWEENS, amc_timer_add(owner, is_spiteful(m) ? NULL : &timer));

    amc_tween tween = {any_handle(m, TWEENS)};
    TRY(200, CHANGE, amc_tween_remove(tween));
    TRY(100, CHANGE,
        amc_tween_remove_all(owner, (amc_tween_property)any_int(m, 0, AMC_TWEEN_COLOR)));
    TRY(200, READ, amc_tween_owner(tween).id);
    LOOK(200, READ, amc_tween_is_alive(tween));
    LOOK(200, READ, !amc_tween_data(tween));
    amc_easing easing = (amc_easing)any_int(m, 0, AMC_EASE_IN_OUT_BOUNCE);
    LOOK(200, ANY_SIDE, amc_ease(easing, any_number(m, 0, 1) + m->tweened / 100));
}
