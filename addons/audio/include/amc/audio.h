/* This header has all of amc::audio: sounds and streamed music, which are known by a string id.
 * amc/app.h gives the rules that every call follows. Playing counts as changing the world.
 *
 * Sound only goes out. Every function gives the same result with a device and without one, so none
 * tells whether something is still playing. */
#ifndef AMC_AUDIO_H
#define AMC_AUDIO_H

#include <amc/base.h>

AMC_BEGIN_DECLS

/** So many sounds play at once. One more replaces the oldest that is not an endless loop, and is
 *  not heard if all of them are. */
#define AMC_MAX_VOICES 64

/** A sound lasts at most so many seconds, and comes from at most so many bytes. */
#define AMC_MAX_SOUND_SECONDS 300
#define AMC_MAX_SOUND_SIZE 134217728

/** Music comes from at most so many bytes, and may be of any length. */
#define AMC_MAX_MUSIC_SIZE 1073741824

/** Set the `volume` of an amc_play_desc to this for silence, since zero means the default there. */
#define AMC_SILENT (-1.0)

/** This describes a sound or music to load. Give exactly one of `path`, `bytes` and `samples`. */
typedef struct amc_audio_desc {
    /** It is played by this id, which is copied. The default is `path`. Sounds and music share one
     *  set of ids. */
    const char *id;
    /** It is read from this WAV, Ogg Vorbis or MP3 file, whatever its extension. */
    const char *path;
    /** It is copied from these `size` bytes, which are those of such a file. */
    const void *bytes;
    size_t size;
    /** It is copied from these `sample_count` samples, which clip beyond -1 and 1. Stereo samples
     *  alternate, starting with the left, and the count includes both sides. */
    const float *samples;
    size_t sample_count;
    /** `samples` has so many channels, which is 1 or 2. The default is 1. */
    int channels;
    /** Each channel of `samples` has so many a second, from 1,000 to 384,000. The default is
     *  44,100. */
    int rate;
} amc_audio_desc;

/** This says how to play a sound or music. Any field may be left out. */
typedef struct amc_play_desc {
    /** The samples are scaled by this factor, which is at most 1, or is AMC_SILENT. The default
     *  is 1. */
    double volume;
    /** This runs from -1, which silences the right side, to 1, which silences the left. */
    double pan;
    /** The volume rises from silence over so many seconds, up to 3,600. */
    double fade;
    /** It plays so many times in a row, with no gap. The default is once. */
    int times;
    /** If this is set in place of `times`, it repeats until it is stopped. */
    bool loop;
    /** If this is set, the sound plays on when the game is paused. Music always does. */
    bool runs_while_paused;
} amc_play_desc;

/** This is a handle to one play of a sound. It stays valid until the Application closes, and calls
 *  on it do nothing once the sound has ended. */
typedef struct amc_voice {
    uint64_t id;
} amc_voice;

/** Loads a sound and decodes it, in place of anything with that id, which then stops. */
bool amc_sound_load(const amc_audio_desc *desc);

/** Loads music in the same way, but it is read and decoded as it plays. Its file stays open. */
bool amc_music_load(const amc_audio_desc *desc);

/** Stops a sound or music, and frees it. Fails if it is not loaded. */
bool amc_audio_unload(const char *id);

/** Returns whether a sound or music of that id is loaded. An unknown id logs no error. */
bool amc_audio_is_loaded(const char *id);

/** Returns how many seconds a sound or music lasts. For an MP3 that includes its encoder's padding.
 *  Fails if it is not loaded. */
double amc_audio_duration(const char *id);

/** Plays a sound, on top of any earlier plays of it. `desc` may be null. A pause of the game holds
 *  the sounds that began before it. */
amc_voice amc_sound_play(const char *id, const amc_play_desc *desc);

/** Fades every sound out over so many seconds, which may be zero, and ends it. */
bool amc_sound_stop_all(double seconds);

/** Moves the master volume of sounds, from 0 to 1, over so many seconds. It is 1 at first. */
bool amc_sound_set_volume(double volume, double seconds);

/** Moves the volume of one play, from 0 to 1, over so many seconds. */
bool amc_voice_set_volume(amc_voice voice, double volume, double seconds);

/** Moves the pan of one play, from -1 to 1, over so many seconds. */
bool amc_voice_set_pan(amc_voice voice, double pan, double seconds);

/** Fades one play out over so many seconds, and ends it. */
bool amc_voice_stop(amc_voice voice, double seconds);

/** Plays music from its start. `desc` may be null. Any music that is playing first fades out, over
 *  `fade` seconds too. */
bool amc_music_play(const char *id, const amc_play_desc *desc);

/** Fades the music out over so many seconds, and ends it. */
bool amc_music_stop(double seconds);

/** Holds the music where it is, or lets it go on. amc_music_play also ends the pause. */
bool amc_music_set_paused(bool paused);

/** Moves the master volume of music, from 0 to 1, over so many seconds. It is 1 at first. */
bool amc_music_set_volume(double volume, double seconds);

AMC_END_DECLS

#endif
