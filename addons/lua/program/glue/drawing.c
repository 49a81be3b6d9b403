/* The renderer, the camera, sprites and text. */
#include "handle.h"
#include "library.h"
#include "read.h"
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

void script_camera_set_bounds(script_call *call, amc_bounds area) {
    if (!script_was_omitted(call, 0) && area.min.x == area.max.x)
        script_refuse(call, &(script_place){.name = "area"},
                      "has no width; leave it out to free the camera");
    amc_camera_set_bounds(area);
}

/* Fills in the size, and returns whether the script gave a side of 0, which C would replace. */
static bool read_size(script_call *call, amc_sprite_desc *desc) {
    bool has_width = script_was_given(call, "width"), has_height = script_was_given(call, "height");
    if (script_was_given(call, "size")) {
        if (has_width || has_height)
            script_refuse(call, &(script_place){.name = "size"},
                          "is in place of width and height; give neither with it");
        return desc->size.x == 0 || desc->size.y == 0;
    }
    desc->size = amc_v2(script_given_number(call, "width"), script_given_number(call, "height"));
    return (has_width && desc->size.x == 0) || (has_height && desc->size.y == 0);
}

amc_sprite script_sprite_add(script_call *call, amc_controlee self, amc_sprite_desc *desc) {
    bool is_empty = read_size(call, desc);
    amc_sprite sprite = amc_sprite_add(self, desc);
    if (sprite.id && is_empty) amc_sprite_set_size(sprite, desc->size);
    return sprite;
}

void script_draw_sprite(script_call *call, amc_sprite_desc *desc, amc_vec2 position, double angle) {
    if (read_size(call, desc)) desc->color = AMC_TRANSPARENT;
    amc_draw_sprite(desc, position, angle);
}

static void finish_round(amc_sprite sprite, uint64_t rounds) {
    script_notify(
        (script_event){&script_type_Sprite, sprite.id, "finish", &script_type_u64, &rounds});
}

void script_sprite_play(script_call *call, amc_sprite self, amc_animation_desc *desc) {
    if (script_was_given(call, "finish")) desc->end = finish_round;
    if (amc_sprite_play(self, desc)) script_adopt(call, &script_type_Sprite, self.id);
}

static bool has_no_size(const script_call *call, const amc_text_desc *desc) {
    return desc->size == 0 && script_was_given(call, "size");
}

void script_draw_text(script_call *call, const char *text, amc_text_desc *desc) {
    amc_draw_text(desc, "%s", has_no_size(call, desc) ? "" : text);
}

amc_vec2 script_text_measure(script_call *call, const char *text, amc_text_desc *desc) {
    amc_vec2 size = amc_text_measure(desc, "%s", text);
    return has_no_size(call, desc) ? amc_v2(0, 0) : size;
}
