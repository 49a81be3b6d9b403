/* Runs an Application on SDL's disk driver, and reads back what it wrote.
 *
 * The driver runs freely, so a test cannot know how much silence comes between its calls. It waits
 * for frames to be written, never for time to pass, and measures from where a sound begins. */
#ifndef AMC_TESTS_AUDIO_LISTENER_H
#define AMC_TESTS_AUDIO_LISTENER_H

#include "support/files.h"
#include "support/fixture.h"

#include <amc/audio.h>

enum { RATE = 44100, LEFT = 0, RIGHT = 1 };

/* A sample of 0.5 is written as this. */
enum { HALF = 16384 };

/* The frames run from the first that is not silent to the last. They last until the next call. */
typedef struct heard {
    int16_t (*frames)[2];
    size_t count;
} heard;

/* Sets SDL_AUDIODRIVER. SDL finds no device under a name that it does not know. */
void choose_audio_driver(const char *name);

/* Opens a headless Application that has the disk driver as its device. */
void listen_begin(void);

/* Returns once at least so many frames have been mixed from now on, and written. */
void listen_for(size_t frames);

/* Listens for so many frames more, and closes the Application. */
heard listen_end(size_t frames);

/* Returns the first frame from `from` on whose left side is, or is not, that value; or the count.
 */
size_t first_at(heard sound, size_t from, int value);
size_t first_not_at(heard sound, size_t from, int value);

/* The sound must hold a sine at 440 Hz and half of full scale, on both sides, for about so many
 * frames. */
void assert_tone(heard sound, size_t frames, size_t tolerance);

typedef bool loader(const amc_audio_desc *desc);

/* Loads so many frames of one value, up to a second. */
void load_level(loader *load, const char *id, float value, size_t frames);

#endif
