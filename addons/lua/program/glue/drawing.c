/* The renderer, animations and text. */
#include "call.h"
#include "handle.h"
#include "library.h"
#include "run.h"

void script_need_renderer(void) {
    if (script.has_renderer) return;
    script.has_renderer = true;
    amc_renderer_add(NULL);
}

amc_manager script_renderer_add(script_call *call, amc_renderer_desc *desc) {
    if (script.has_renderer)
        script_raise(call->lua,
                     "%s: the window is open already. Call this once, by the end of "
                     "amc.initialize and before the first sprite, texture or use of the camera",
                     call->path);
    amc_manager manager = amc_renderer_add(desc);
    script.has_renderer = manager.id;
    return manager;
}

static void finish_round(amc_sprite sprite, uint64_t rounds) {
    script_notify(
        (script_event){&script_type_Sprite, sprite.id, "finish", &script_type_u64, &rounds});
}

void script_sprite_play(script_call *call, amc_sprite self, amc_animation_desc *desc) {
    if (script_was_given(call, "finish")) desc->end = finish_round;
    if (amc_sprite_play(self, desc)) script_adopt(call, &script_type_Sprite, self.id);
}

void script_draw_text(script_call *call, const char *text, amc_text_desc *desc) {
    (void)call;
    amc_draw_text(desc, "%s", text);
}

amc_vec2 script_text_measure(script_call *call, const char *text, amc_text_desc *desc) {
    (void)call;
    return amc_text_measure(desc, "%s", text);
}
