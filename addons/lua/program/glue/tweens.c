/* Tweens and timers. One that has run to its end has `has_ended` among its hooks, for amc.wait. */
#include "call.h"
#include "handle.h"
#include "library.h"
#include "run.h"

static void change(amc_tween self, double value) {
    script_notify_update(&script_type_Tween, self.id, "change", value);
}

static void mark_ended(lua_State *lua, void *data) {
    const amc_tween *tween = data;
    script_push_hooks(lua, &script_type_Tween, tween->id);
    lua_pushboolean(lua, true);
    lua_setfield(lua, -2, "has_ended");
}

static void finish(amc_tween self) {
    script_run(&script.main, mark_ended, &self);
    script_notify((script_event){&script_type_Tween, self.id, "finish"});
}

static void fire(amc_tween self) {
    if (!amc_tween_is_alive(self)) script_run(&script.main, mark_ended, &self);
    script_notify((script_event){&script_type_Tween, self.id, "fire"});
}

static amc_tween_property choose_property(script_call *call) {
    static const char *const targets[] = {
        [AMC_TWEEN_NUMBER] = "to",   [AMC_TWEEN_POSITION] = "position", [AMC_TWEEN_ANGLE] = "angle",
        [AMC_TWEEN_SCALE] = "scale", [AMC_TWEEN_COLOR] = "color",
    };
    int count = 0;
    amc_tween_property chosen = AMC_TWEEN_NUMBER;
    for (amc_tween_property property = AMC_TWEEN_NUMBER; property <= AMC_TWEEN_COLOR; property++) {
        if (!script_was_given(call, targets[property])) continue;
        chosen = property;
        count++;
    }
    if (count != 1)
        script_raise(call->lua,
                     "%s: a tween has one of `position`, `angle`, `scale`, `color` and `to`, but "
                     "this has %d",
                     call->path, count);
    if (chosen == AMC_TWEEN_NUMBER && !script_was_given(call, "change"))
        script_raise(call->lua, "%s: `to` needs a `change` hook, which is given each new value",
                     call->path);
    if (chosen != AMC_TWEEN_NUMBER &&
        (script_was_given(call, "from") || script_was_given(call, "change")))
        script_raise(call->lua, "%s: `from` and `change` go only with `to`, and not with `%s`",
                     call->path, targets[chosen]);
    if (chosen != AMC_TWEEN_COLOR && script_was_given(call, "sprite"))
        script_raise(call->lua, "%s: `sprite` goes only with `color`", call->path);
    return chosen;
}

amc_tween script_tween_add(script_call *call, amc_controlee self, amc_tween_desc *desc) {
    desc->property = choose_property(call);
    desc->end = finish;
    if (script_was_given(call, "change")) desc->change = change;
    amc_tween tween = amc_tween_add(self, desc);
    script_adopt(call, &script_type_Tween, tween.id);
    return tween;
}

amc_tween script_timer_add(script_call *call, amc_controlee self, amc_timer_desc *desc) {
    desc->fire = fire;
    amc_tween timer = amc_timer_add(self, desc);
    script_adopt(call, &script_type_Tween, timer.id);
    return timer;
}
