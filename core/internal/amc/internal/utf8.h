/* These functions convert between UTF-8 and characters, which are Unicode code points. */
#ifndef AMC_INTERNAL_UTF8_H
#define AMC_INTERNAL_UTF8_H

#include <amc/base.h>

AMC_BEGIN_DECLS

/* A character takes at most this many bytes. */
enum { AMC_UTF8_LONGEST = 4 };

/* This stands for bytes that are not UTF-8. It is no character. */
#define AMC_UTF8_INVALID UINT32_MAX

/* Returns whether a byte is the second or a later one of its character. */
static inline bool amc_utf8_continues(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* Returns whether UTF-8 can hold the character, and it is not a control character. */
bool amc_is_printable(uint32_t character);

/* Reads one character of a string, and moves past it. It always moves by at least a byte. */
uint32_t amc_utf8_decode(const char **text);

/* Writes a valid character, with no terminator, and returns how many bytes it took. */
size_t amc_utf8_encode(uint32_t character, char bytes[AMC_UTF8_LONGEST]);

AMC_END_DECLS

#endif
