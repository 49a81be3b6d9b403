/* Text, in the same batch as the sprites. The built-in font has ASCII and needs no file; a TrueType
 * font has whatever its file does. */
#ifndef AMC_TEXT_H
#define AMC_TEXT_H

#include <amc/painter.h>

AMC_BEGIN_DECLS

/** In one call, after formatting. */
#define AMC_MAX_TEXT_BYTES 65536

typedef struct amc_text_desc {
    amc_vec2 position;
    /** The point of the text that lies at `position`, in fractions of its size from its top left
     *  corner: (0.5, 0.5) centres it. `anchor.x` also aligns its lines. */
    amc_vec2 anchor;
    /** The height of a line. Default: 24 on the screen, 0.6 in the world. */
    double size;
    /** Default: white. */
    amc_color color;
    /** The id of a loaded font. Default: the built-in one. */
    const char *font;
} amc_text_desc;

/** A TrueType or OpenType file that you trust, of at most 256 MiB, kept until the Application
 *  closes. Fails if the id is taken. */
bool amc_font_load(const char *id, const char *path);

/** UTF-8, with "\n" between lines. In a draw hook: see amc/draw.h. */
bool amc_draw_text(const amc_text_desc *desc, const char *format, ...) AMC_PRINTF(2, 3);

/** The width and height that it would take, in the units of `size`, which here defaults to 24. Not
 *  only in draw hooks. */
amc_vec2 amc_text_measure(const amc_text_desc *desc, const char *format, ...) AMC_PRINTF(2, 3);

AMC_END_DECLS

#endif
