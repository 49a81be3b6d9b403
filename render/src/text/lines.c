#include "text/lines.h"

#include <amc/internal/utf8.h>

#include <string.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD, BYTE_ORDER_MARK = 0xFEFF, SPACES_PER_TAB = 4 };

/* Rounding may put the pen this far past a tab stop, or past a width that was measured. */
static const double TOLERANCE = 1e-9;

static uint32_t decode(const char **text) {
    uint32_t character = amc_utf8_decode(text);
    return character == AMC_UTF8_INVALID ? REPLACEMENT_CHARACTER : character;
}

uint32_t amc_line_take(amc_line *line) {
    while (line->start < line->end) {
        uint32_t character = decode(&line->start);
        if (character != '\r' && character != BYTE_ORDER_MARK) return character;
    }
    return 0;
}

double amc_pen_advance(const amc_font *font, double pen, uint32_t character, uint32_t next) {
    if (character != '\t') return pen + amc_font_advance(font, character, next);
    double tab = SPACES_PER_TAB * fmax(amc_font_advance(font, ' ', 0), 0.1);
    return (floor(pen / tab + TOLERANCE) + 1) * tab;
}

/* Returns the line from `start` to `end`. The blanks after it belong to no line, and nor does a
 * newline that follows them. */
static amc_line break_at(const char *start, const char *end) {
    const char *rest = end + strspn(end, " \t\r");
    return (amc_line){start, end, *rest == '\n' ? rest + 1 : *rest ? rest : NULL};
}

static bool is_blank(uint32_t character) {
    return character == ' ' || character == '\t';
}

/* Returns the longest line that fits, without the blanks at its end. It reads no further than the
 * first character that does not fit, so a long paragraph takes linear time. */
static amc_line wrap(const amc_paragraphs *text, const char *start) {
    const char *at = start, *word_end = NULL;
    uint32_t last = 0;
    /* The pen is at the start of the last character. */
    double pen = 0;
    while (*at && *at != '\n') {
        const char *before = at;
        uint32_t character = decode(&at);
        if (character == '\r' || character == BYTE_ORDER_MARK) continue;
        if (last) {
            if (is_blank(character) && !is_blank(last)) word_end = before;
            pen = amc_pen_advance(text->font, pen, last, character);
            if (amc_pen_advance(text->font, pen, character, 0) > text->wrap_width + TOLERANCE)
                return break_at(start, word_end ? word_end : before);
        }
        last = character;
    }
    return break_at(start, is_blank(last) && word_end ? word_end : at);
}

amc_line amc_line_at(const amc_paragraphs *text, const char *start) {
    if (!start) return (amc_line){0};
    return text->wrap_width > 0 ? wrap(text, start) : break_at(start, start + strcspn(start, "\n"));
}

double amc_line_width(const amc_font *font, amc_line line) {
    double pen = 0;
    for (uint32_t character = amc_line_take(&line), next; character; character = next) {
        next = amc_line_take(&line);
        pen = amc_pen_advance(font, pen, character, next);
    }
    return pen;
}

int amc_line_count(const amc_paragraphs *text) {
    int count = 0;
    for (const char *start = text->characters; start; start = amc_line_at(text, start).next)
        count++;
    return count;
}

amc_vec2 amc_text_extent(const amc_paragraphs *text) {
    amc_vec2 extent = {0, 0};
    for (amc_line line = amc_line_at(text, text->characters); line.start;
         line = amc_line_at(text, line.next))
        extent = amc_v2(fmax(extent.x, amc_line_width(text->font, line)), extent.y + 1);
    return extent;
}
