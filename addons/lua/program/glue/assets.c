/* Textures and sounds, whose id is by default their path as the script wrote it. */
#include "read.h"

static void name_and_resolve(script_call *call, const char **id, const char **path) {
    if (!*id) *id = *path;
    if (*path) *path = script_resolve_path(call->lua, *path);
}

const char *script_texture_load(script_call *call, amc_texture_desc *desc) {
    if (desc->pixels) {
        lua_getfield(call->lua, call->given, "pixels");
        double wanted = 4.0 * desc->width * desc->height;
        if ((double)lua_rawlen(call->lua, -1) != wanted)
            script_refuse(call, &(script_place){.name = "pixels"},
                          "has %llu bytes, but %d by %d pixels need %.0f",
                          lua_rawlen(call->lua, -1), desc->width, desc->height, wanted);
    }
    name_and_resolve(call, &desc->id, &desc->path);
    amc_texture_load(desc);
    return desc->id;
}

const char *script_sound_load(script_call *call, amc_audio_desc *desc) {
    name_and_resolve(call, &desc->id, &desc->path);
    amc_sound_load(desc);
    return desc->id;
}

const char *script_music_load(script_call *call, amc_audio_desc *desc) {
    name_and_resolve(call, &desc->id, &desc->path);
    amc_music_load(desc);
    return desc->id;
}
