/* An excerpt is a stream that shows SDL_mixer the checked part of a file and no more. It has no
 * tags, and a WAV file gets the plainest header, since the mixer's readers of the rest trust sizes
 * that a file may get wrong. */
#ifndef AMC_OUTPUT_EXCERPT_H
#define AMC_OUTPUT_EXCERPT_H

#include "file/sound_file.h"

#include <SDL.h>

/* Each of these returns null, with SDL's error set, if it fails. */

/* This one is for a sound. It reads `file->bytes`, which must outlast it. */
SDL_RWops *amc_excerpt_of_bytes(const amc_sound_file *file);

/* These are for music. The first keeps a copy of the bytes, and the second reads the disk. */
SDL_RWops *amc_excerpt_of_copy(const amc_sound_file *file);
SDL_RWops *amc_excerpt_of_path(const amc_sound_file *file, const char *path);

#endif
