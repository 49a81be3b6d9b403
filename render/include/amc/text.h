/* Text, drawn in the same batch as the sprites. The built-in font has ASCII and needs no file, and
 * a loaded font has whatever its file does. Call these functions from the main thread. */
#ifndef AMC_TEXT_H
#define AMC_TEXT_H

#include <amc/painter.h>

AMC_BEGIN_DECLS

/** The text of one call has at most this many bytes, after formatting. */
#define AMC_MAX_TEXT_BYTES 65536

/** This describes where and how text is drawn, in the units of the draw hook's space. Any field may
 *  be left out. */
typedef struct amc_text_desc {
    /** The text's anchor is drawn here. */
    amc_vec2 position;
    /** The anchor is a point of the text, in fractions of its size from its top left corner, so
     *  (0.5, 0.5) centres it. `anchor.x` also aligns the lines with each other. */
    amc_vec2 anchor;
    /** This is the height of a line. The default is 24 on the screen, and 0.6 in the world. */
    double size;
    /** The text has this colour. The default is white. */
    amc_color color;
    /** This is the id of a loaded font. The default is the built-in one. */
    const char *font;
    /** If this is given, lines are broken so that none is wider. They break at spaces and tabs, and
     *  within a word only if it is too wide by itself. */
    double wrap_width;
    /** The letters get an outline this thick, up to a quarter of `size`. It does not move them, and
     *  is not measured. */
    double outline;
    /** The outline has this colour. The default is black, with the alpha of `color`. */
    amc_color outline_color;
    /** The text is turned about its anchor by so many radians, the same way as a sprite. */
    double angle;
} amc_text_desc;

/** Loads a TrueType or OpenType file under an id, and keeps it until the Application closes. Load
 *  only files that you trust, since their outlines are not checked. Fails if the id is taken, or if
 *  the file cannot be read, is not a font or is larger than 256 MiB. */
bool amc_font_load(const char *id, const char *path);

/** Formats UTF-8 text as printf does, and draws it. "\n" starts a new line. It belongs in a draw
 *  hook, under the rules of amc/draw.h. */
bool amc_draw_text(const amc_text_desc *desc, const char *format, ...) AMC_PRINTF(2, 3);

/** Returns the width and height that amc_draw_text would fill, in the units of `size`, which
 *  defaults to 24 here. It also works outside draw hooks. */
amc_vec2 amc_text_measure(const amc_text_desc *desc, const char *format, ...) AMC_PRINTF(2, 3);

AMC_END_DECLS

#endif
