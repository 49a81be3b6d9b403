#include <amc/internal/utf8.h>

/* The first byte of a character of N bytes has the marker of row N - 1, and the character is at
 * least that row's `least`. Each later byte holds six bits. */
static const struct {
    uint32_t marker, least;
} FORMS[AMC_UTF8_LONGEST] = {{0, 0}, {0xC0, 0x80}, {0xE0, 0x800}, {0xF0, 0x10000}};

static bool is_encodable(uint32_t character) {
    bool is_surrogate = character >= 0xD800 && character <= 0xDFFF;
    return character <= 0x10FFFF && !is_surrogate;
}

bool amc_is_printable(uint32_t character) {
    bool is_control = character < 0x20 || (character >= 0x7F && character <= 0x9F);
    return is_encodable(character) && !is_control;
}

uint32_t amc_utf8_decode(const char **text) {
    char first = *(*text)++;
    if (amc_utf8_continues(first)) return AMC_UTF8_INVALID;
    size_t form = AMC_UTF8_LONGEST - 1;
    while ((unsigned char)first < FORMS[form].marker) form--;

    uint32_t character = (unsigned char)first - FORMS[form].marker;
    for (size_t i = 0; i < form; i++) {
        if (!amc_utf8_continues(**text)) return AMC_UTF8_INVALID;
        character = character << 6 | ((unsigned char)*(*text)++ & 0x3Fu);
    }
    return character >= FORMS[form].least && is_encodable(character) ? character : AMC_UTF8_INVALID;
}

size_t amc_utf8_encode(uint32_t character, char bytes[AMC_UTF8_LONGEST]) {
    size_t form = AMC_UTF8_LONGEST - 1;
    while (character < FORMS[form].least) form--;
    for (size_t i = form; i > 0; i--, character >>= 6) bytes[i] = (char)(0x80 | (character & 0x3F));
    bytes[0] = (char)(FORMS[form].marker | character);
    return form + 1;
}
