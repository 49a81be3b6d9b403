/* Typing is the text that one side has been given since its last frame or tick. */
#ifndef AMC_INPUT_TYPING_H
#define AMC_INPUT_TYPING_H

#include <amc/internal/array.h>

/* A zeroed one is empty. */
typedef struct amc_typing {
    /* Both are UTF-8, and a zero byte follows any that is not empty. `strokes` has each Backspace
     * in its place, as '\b', and `text` leaves those out. */
    AMC_ARRAY(char) strokes, text;
} amc_typing;

/* Returns whether an event may have this character. */
bool amc_is_typable(uint32_t character);

/* Returns false when out of memory. */
bool amc_typing_add(amc_heap *heap, amc_typing *typing, uint32_t character);

static inline void amc_typing_clear(amc_typing *typing) {
    typing->strokes.count = typing->text.count = 0;
}

static inline const char *amc_typing_text(const amc_typing *typing) {
    return typing->text.count ? typing->text.items : "";
}

/* Does as amc_input_edit, to a field whose string ends within `size` bytes. */
bool amc_typing_edit(const amc_typing *typing, char *field, size_t size);

void amc_typing_free(amc_typing *typing);

#endif
