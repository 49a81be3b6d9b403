/* Breaking UTF-8 text into lines, and measuring them. Lengths are in line heights. */
#ifndef AMC_TEXT_LINES_H
#define AMC_TEXT_LINES_H

#include "text/font.h"

typedef struct amc_paragraphs {
    const char *characters;
    const amc_font *font;
    /* No line is wider than this, unless it is zero or the line has a single character. */
    double wrap_width;
} amc_paragraphs;

typedef struct amc_line {
    /* The line has the bytes from `start` up to `end`. Past the last line, `start` is null. */
    const char *start, *end;
    /* The following line starts here. This is null in the last one. */
    const char *next;
} amc_line;

/* Returns the line that begins at `start`, which may be null. */
amc_line amc_line_at(const amc_paragraphs *text, const char *start);

/* Takes the first character off a line. Returns zero if there is none left. */
uint32_t amc_line_take(amc_line *line);

/* Returns where the pen is after a character, which `next` follows unless it is zero. Both
 * positions are from the start of the line. */
double amc_pen_advance(const amc_font *font, double pen, uint32_t character, uint32_t next);

double amc_line_width(const amc_font *font, amc_line line);
int amc_line_count(const amc_paragraphs *text);

/* Returns the width of the widest line, and the number of lines. */
amc_vec2 amc_text_extent(const amc_paragraphs *text);

#endif
