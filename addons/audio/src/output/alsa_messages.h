/* On a machine with no sound card, ALSA prints many lines on stderr as SDL tries it. The add-on
 * says the same in one line, so it keeps them back meanwhile. Where there is no ALSA this does
 * nothing. */
#ifndef AMC_OUTPUT_ALSA_MESSAGES_H
#define AMC_OUTPUT_ALSA_MESSAGES_H

/* Returns what `function` returns. Only the calling thread's messages are dropped. */
const char *amc_call_without_alsa_messages(const char *(*function)(void));

#endif
