#include "input/typing.h"

#include <amc/internal/utf8.h>

#include <string.h>

bool amc_is_typable(uint32_t character) {
    return character == '\b' || amc_is_printable(character);
}

/* The string must have room. Returns its new length. */
static size_t append(char *string, size_t length, const char *bytes, size_t size) {
    memcpy(string + length, bytes, size);
    string[length + size] = '\0';
    return length + size;
}

bool amc_typing_add(amc_heap *heap, amc_typing *typing, uint32_t character) {
    char bytes[AMC_UTF8_LONGEST];
    size_t size = amc_utf8_encode(character, bytes), room = typing->strokes.count + size + 1;
    if (!amc_array_reserve(heap, &typing->strokes, room) ||
        !amc_array_reserve(heap, &typing->text, room))
        return false;
    typing->strokes.count = append(typing->strokes.items, typing->strokes.count, bytes, size);
    if (character != '\b')
        typing->text.count = append(typing->text.items, typing->text.count, bytes, size);
    return true;
}

/* Returns the string's new length. */
static size_t erase_character(char *string, size_t length) {
    while (length && amc_utf8_continues(string[--length])) continue;
    string[length] = '\0';
    return length;
}

bool amc_typing_edit(const amc_typing *typing, char *field, size_t size) {
    if (!typing->strokes.count) return false;
    size_t length = strlen(field);
    bool changed = false;
    for (const char *next = typing->strokes.items; *next;) {
        const char *stroke = next;
        size_t before = length;
        if (amc_utf8_decode(&next) == '\b') {
            length = erase_character(field, length);
        } else if (length + (size_t)(next - stroke) < size) {
            length = append(field, length, stroke, (size_t)(next - stroke));
        }
        changed |= length != before;
    }
    return changed;
}

void amc_typing_free(amc_typing *typing) {
    amc_array_free(&typing->strokes);
    amc_array_free(&typing->text);
}
