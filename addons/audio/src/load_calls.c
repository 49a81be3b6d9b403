/* The public calls that load, unload and describe sounds and music. */
#include "audio_data.h"

#include <math.h>

typedef struct load_request {
    const char *function;
    amc_audio_data *audio;
    /* The defaults have been filled in. */
    amc_audio_desc desc;
    bool is_music;
} load_request;

static size_t size_limit(const load_request *request) {
    return request->is_music ? AMC_MAX_MUSIC_SIZE : AMC_MAX_SOUND_SIZE;
}

static bool store(const load_request *request, const amc_sound_file *file) {
    if (!request->is_music && file->seconds > AMC_MAX_SOUND_SECONDS) {
        return amc_addon_refuse(request->function,
                                "%s lasts %g seconds; a sound may last %d, so load it as music",
                                file->name, file->seconds, AMC_MAX_SOUND_SECONDS);
    }
    amc_audio_data *audio = request->audio;
    amc_catalog_entry *entry = amc_catalog_insert(&audio->catalog, request->desc.id);
    if (!entry) return amc_addon_refuse(request->function, "out of memory");
    entry->seconds = file->seconds;
    entry->is_music = request->is_music;
    if (audio->device) {
        amc_audio_clip_free(audio->device, entry->clip);
        entry->clip = request->is_music ? amc_audio_clip_of_music(file, request->desc.path)
                                        : amc_audio_clip_of_sound(file);
    }
    return true;
}

static bool load_bytes(const void *bytes, size_t size, void *user) {
    const load_request *request = user;
    const amc_audio_desc *desc = &request->desc;
    amc_sound_file file = {request->function, desc->path ? desc->path : desc->id, bytes, size};
    if (size < 1 || size > size_limit(request)) {
        return amc_addon_refuse(request->function, "%s has %zu bytes; it must have 1 to %zu",
                                file.name, size, size_limit(request));
    }
    return amc_sound_file_scan(&file) && store(request, &file);
}

static bool check_samples(const char *function, const amc_audio_desc *desc, size_t most) {
    if (!amc_addon_check_range(function, "channels", desc->channels, 1, 2) ||
        !amc_addon_check_range(function, "rate", desc->rate, AMC_LOWEST_RATE, AMC_HIGHEST_RATE)) {
        return false;
    }
    size_t count = desc->sample_count;
    if (count < 1 || count > most)
        return amc_addon_refuse(function, "sample_count is %zu; it must be 1 to %zu", count, most);
    if (count % (size_t)desc->channels)
        return amc_addon_refuse(function, "sample_count is %zu; in stereo it must be even", count);
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(desc->samples[i])) {
            return amc_addon_refuse(function, "samples[%zu] is %g; it must be finite", i,
                                    (double)desc->samples[i]);
        }
    }
    return true;
}

/* Samples are treated as the data of a WAV file, which is little-endian as amc's platforms are. */
static bool load_samples(const load_request *request) {
    const amc_audio_desc *desc = &request->desc;
    if (!check_samples(request->function, desc, size_limit(request) / sizeof(float))) return false;
    size_t size = desc->sample_count * sizeof(float);
    amc_sound_file file = {.function = request->function,
                           .name = desc->id,
                           .bytes = (const uint8_t *)desc->samples,
                           .size = size,
                           .format = AMC_FORMAT_WAV,
                           .end = size,
                           .rate = (uint32_t)desc->rate,
                           .channels = (uint32_t)desc->channels,
                           .seconds = (double)desc->sample_count / desc->channels / desc->rate,
                           .encoding = AMC_WAV_FLOAT,
                           .sample_size = sizeof(float)};
    return store(request, &file);
}

static amc_audio_desc with_defaults(amc_audio_desc desc) {
    if (!desc.id) desc.id = desc.path;
    if (!desc.channels) desc.channels = 1;
    if (!desc.rate) desc.rate = 44100;
    return desc;
}

static bool load(const char *function, const amc_audio_desc *desc, bool is_music) {
    amc_audio_data *audio = amc_audio_get(function, AMC_ADDON_CHANGE);
    if (!audio) return false;
    if (!desc) return amc_addon_refuse(function, "desc is null");
    if (!!desc->path + !!desc->bytes + !!desc->samples != 1)
        return amc_addon_refuse(function, "exactly one of path, bytes and samples must be given");
    if (!desc->samples && (desc->channels || desc->rate))
        return amc_addon_refuse(function, "channels and rate are for samples; a file has its own");

    load_request request = {function, audio, with_defaults(*desc), is_music};
    if (!request.desc.id) return amc_addon_refuse(function, "id is null");
    if (desc->path)
        return amc_addon_read_file(function, desc->path, size_limit(&request), load_bytes,
                                   &request);
    return desc->bytes ? load_bytes(desc->bytes, desc->size, &request) : load_samples(&request);
}

bool amc_sound_load(const amc_audio_desc *desc) {
    return load(__func__, desc, false);
}

bool amc_music_load(const amc_audio_desc *desc) {
    return load(__func__, desc, true);
}

bool amc_audio_unload(const char *id) {
    amc_audio_data *audio = amc_audio_get(__func__, AMC_ADDON_CHANGE);
    amc_catalog_entry *entry = audio ? amc_audio_get_entry(__func__, audio, id) : NULL;
    if (!entry) return false;
    amc_catalog_remove(&audio->catalog, audio->device, entry);
    return true;
}

bool amc_audio_is_loaded(const char *id) {
    const amc_audio_data *audio = amc_audio_get(__func__, AMC_ADDON_READ);
    if (!audio) return false;
    return id ? amc_catalog_find(&audio->catalog, id) != NULL
              : amc_addon_refuse(__func__, "id is null");
}

double amc_audio_duration(const char *id) {
    const amc_audio_data *audio = amc_audio_get(__func__, AMC_ADDON_READ);
    const amc_catalog_entry *entry = audio ? amc_audio_get_entry(__func__, audio, id) : NULL;
    return entry ? entry->seconds : 0;
}
