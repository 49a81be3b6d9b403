/* Synthesises the sound effects, and a tune for each theme. */
#include "art.h"

#include <string.h>

/* A voice is a sine wave whose phase a second one bends, by `brightness`, at `ratio` times its
 * pitch. It dies away at the rate `decay`, in each second. */
typedef struct voice {
    double volume, decay, brightness, ratio;
} voice;

static const voice BELL = {0.3, 7, 1.1, 3}, REED = {0.24, 2.5, 1.3, 2}, PLUCK = {0.1, 9, 1.5, 1};
static const voice BASS = {0.26, 4, 0.9, 1}, BLIP = {0.4, 9, 0.8, 1}, THUD = {0.5, 18, 2, 0.37};
static const voice TICK = {0.035, 70, 40, 1.4142};

/* Adds a note that slides between two pitches, which are in semitones with middle C at 60. What
 * passes the end of the track comes in at its start, so that a tune loops. */
static void play(track *out, voice kind, double start, double seconds, double from, double to) {
    size_t first = (size_t)(start * RATE), count = (size_t)(seconds * RATE);
    double phase = 0, step = 2 * AMC_PI * 440 * amc_pow(2, (from - 69) / 12) / RATE;
    double slide = amc_pow(2, (to - from) / 12 / (double)count);
    double level = 1, fade = amc_exp(-kind.decay / RATE);
    for (size_t i = 0; i < count; i++) {
        /* Both ends are ramps, so that neither clicks. */
        double ramp = fmin(fmin((double)i / 60, (double)(count - i) / 500), 1);
        double wave = amc_sin(phase + kind.brightness * level * amc_sin(kind.ratio * phase));
        out->samples[(first + i) % out->length] += kind.volume * level * ramp * wave;
        phase += step;
        step *= slide;
        level *= fade;
    }
}

typedef struct effect {
    const char *name;
    const voice *kind;
    /* Its notes start `gap` seconds apart. Each lasts `seconds`, and slides by `slide`. */
    double gap, seconds, slide, pitches[7];
} effect;

static const effect EFFECTS[EFFECT_COUNT] = {
    {"jump", &BLIP, 0, 0.14, 12, {62}},
    {"coin", &BELL, 0.05, 0.22, 0, {86, 93}},
    {"gem", &BELL, 0.06, 0.3, 0, {81, 85, 88, 93, 97}},
    {"stomp", &THUD, 0.05, 0.14, -14, {62, 69}},
    {"spring", &BLIP, 0.07, 0.22, 22, {48, 55}},
    {"hurt", &REED, 0.1, 0.18, -3, {70, 66, 61, 55}},
    {"flag", &REED, 0.08, 0.22, 0, {67, 74, 79}},
    {"star", &BELL, 0.1, 0.45, 0, {72, 79, 76, 84, 81, 88, 91}}};

void compose_effect(track *out, int index) {
    const effect *sound = &EFFECTS[index];
    int count = 0;
    while (count < 7 && sound->pitches[count] > 0) count++;
    out->name = sound->name;
    out->length = (size_t)(((count - 1) * sound->gap + sound->seconds) * RATE) + 1;
    for (int i = 0; i < count; i++)
        play(out, *sound->kind, i * sound->gap, sound->seconds, sound->pitches[i],
             sound->pitches[i] + sound->slide);
}

/* A tune has eight bars of eight steps, and a space after each bar. A digit or a letter is a degree
 * of the scale, '-' holds a note, and '.' is a rest. Each bar's chord is given by its root. */
typedef struct tune {
    const char *name, *melody, *chords;
    const voice *lead;
    double step_seconds;
    int key, scale[7];
} tune;

static const tune TUNES[THEME_COUNT] = {
    {"hills",
     "4-247-4. 5-357-5. 4-249-87 8--.6-4. 4-247-9. a-987-5. 4-786-48 7---..2.",
     "03040340",
     &REED,
     0.22,
     67,
     {0, 2, 4, 5, 7, 9, 11}},
    {"caves",
     "4..20..2 7--.5-4. 3..57..5 4---.... 4..79..8 7--.5-2. 3-5.4-1. 0---....",
     "05340530",
     &BELL,
     0.3,
     69,
     {0, 2, 3, 5, 7, 8, 10}},
    {"peaks",
     "7-478-9. 8-686-3. 7-57a-9. 8---4-6. 7-479-b. a-868-a. 9-758-6. 7---..4.",
     "06340630",
     &REED,
     0.19,
     62,
     {0, 2, 3, 5, 7, 9, 10}}};

static double pitch_of(const tune *song, int degree) {
    int octave = degree / 7;
    return song->key + 12 * octave + song->scale[degree % 7];
}

static void play_melody(track *out, const tune *song, double start, voice lead) {
    static const char DEGREES[] = "0123456789abcd";
    for (const char *note = song->melody; *note; note++) {
        if (*note == ' ') continue;
        const char *degree = strchr(DEGREES, *note);
        if (degree) {
            double seconds = (1.2 + (double)strspn(note + 1, "-")) * song->step_seconds;
            double pitch = pitch_of(song, (int)(degree - DEGREES));
            play(out, lead, start, seconds, pitch, pitch);
            lead.volume /= 4;
            play(out, lead, start + 1.5 * song->step_seconds, seconds, pitch, pitch);
            lead.volume *= 4;
        }
        start += song->step_seconds;
    }
}

/* The melody is played twice, and the second time has a bell or a reed in place of the other. */
void compose_tune(track *out, theme look) {
    static const int ARPEGGIO[] = {0, 2, 4, 7, 4, 2, 4, 2};
    const tune *song = &TUNES[look];
    double step = song->step_seconds;
    out->name = song->name;
    out->length = (size_t)(128 * step * RATE);
    play_melody(out, song, 0, *song->lead);
    play_melody(out, song, 64 * step, song->lead == &BELL ? REED : BELL);
    for (int i = 0; i < 128; i++) {
        int root = song->chords[i / 8 % 8] - '0';
        double low = pitch_of(song, root + (i % 4 ? 4 : 0)) - 24;
        double high = pitch_of(song, root + ARPEGGIO[i % 8]) - 12;
        if (i % 2 == 0)
            play(out, BASS, i * step, 1.7 * step, low, low);
        else
            play(out, TICK, i * step, 0.06, 100, 100);
        play(out, PLUCK, i * step, 1.5 * step, high, high);
    }
}
