#include "stage.h"

#include "renderer.h"
#include "support/program.h"

static const char FONT_FILE[] = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";

static amc_text_desc style;
static const char *words;
static shot earlier;

static void draw_words(void) {
    assert_true(amc_draw_text(&style, "%s", words));
}

static void shoot(amc_text_desc desc, const char *text) {
    style = desc;
    words = text;
    stage.draw = draw_words;
    stage_shoot();
}

static amc_bounds inked_box(void) {
    amc_bounds box = {{STAGE_SIZE, STAGE_SIZE}, {0, 0}};
    for (int y = 0; y < STAGE_SIZE; y++) {
        for (int x = 0; x < STAGE_SIZE; x++) {
            if (stage.seen.rows[y][x] == AMC_BLACK) continue;
            box = (amc_bounds){{fmin(box.min.x, x), fmin(box.min.y, y)},
                               {fmax(box.max.x, x + 1), fmax(box.max.y, y + 1)}};
        }
    }
    return box;
}

static void every_ascii_character_has_a_glyph_of_its_own_within_its_line(void **state) {
    (void)state;
    uint64_t hashes[128] = {0};
    for (int character = '!'; character <= 127; character++) {
        shoot((amc_text_desc){.size = 40}, (char[]){(char)character, 0});
        amc_bounds box = inked_box();
        assert_true(box.max.x > box.min.x && box.min.y >= MIDDLE && box.max.y <= MIDDLE + 40);
        for (int y = MIDDLE; y < MIDDLE + 40; y++) {
            for (int x = MIDDLE; x < MIDDLE + 40; x++)
                hashes[character] = hashes[character] * 31 + stage.seen.rows[y][x];
        }
        for (int other = '!'; other < character; other++)
            assert_true(hashes[other] != hashes[character]);
    }
}

static void it_fills_what_was_measured_about_its_anchor(void **state) {
    (void)state;
    assert_true(amc_font_load("sans", FONT_FILE));
    const double sizes[] = {12, 30, 70};
    for (size_t i = 0; i < 6; i++) {
        amc_text_desc desc = {
            .anchor = {0.5, 0.5}, .size = sizes[i / 2], .font = i % 2 ? "sans" : NULL};
        amc_vec2 size = amc_text_measure(&desc, "%s\n%s", "Hd", "ygyg");
        assert_near(size.y, 2 * desc.size, 1e-9);
        shoot(desc, "Hd\nygyg");
        amc_bounds box = inked_box();
        double slack = 0.1 * desc.size + 1;
        assert_near(box.min.x, MIDDLE - size.x / 2, slack);
        assert_near(box.max.x, MIDDLE + size.x / 2, slack);
        assert_near(box.min.y, MIDDLE - size.y / 2 + slack, slack);
        assert_near(box.max.y, MIDDLE + size.y / 2, slack);
    }
}

static void assert_look_alike(const char *font, const char *one, const char *other, bool alike) {
    shoot((amc_text_desc){{-90, 0}, .size = 24, .font = font}, one);
    earlier = stage.seen;
    shoot(style, other);
    assert_int_equal(stage_differences(&earlier, 0) == 0, alike);
}

static void a_font_file_gives_the_rest_of_unicode(void **state) {
    (void)state;
    assert_true(amc_font_load("sans", FONT_FILE));
    assert_look_alike(NULL, "ß", "\U0001F600", true);
    assert_look_alike("sans", "ß", "Ω", false);
    assert_look_alike("sans", "€", "\U0001F600", false);
    assert_look_alike("sans", "a\xE2\x82z\xFF\xC0\x80", "a\uFFFDz\uFFFD\uFFFD", true);
    assert_look_alike("sans", "\uFEFFone\r\ntwo", "one\ntwo", true);
    assert_look_alike(NULL, "i\tx", "i\t\tx", false);
}

static void bad_fonts_and_text_are_refused(void **state) {
    (void)state;
    static uint8_t start[100000];
    const char *cut = scratch_path("cut.ttf");
    save_bytes(cut, start, load_bytes(FONT_FILE, start, sizeof start));
    assert_refused(amc_font_load("sans", cut), "cut.ttf: it is cut short");
    assert_refused(amc_font_load("sans", IMAGES "rgb.png"), "not a TrueType or OpenType font");
    assert_refused(amc_font_load("sans", IMAGES "absent.ttf"), "No such file");
    assert_refused(amc_text_measure(&(amc_text_desc){.font = "sans"}, "x").x > 0,
                   "no font has the id");
    assert_true(amc_font_load("sans", FONT_FILE));
    assert_refused(amc_font_load("sans", FONT_FILE), "is taken");
    assert_refused(amc_text_measure(&(amc_text_desc){0}, "%70000d", 1).x > 0, "at most 65536");
}

static void text_at_any_zoom_keeps_its_place(void **state) {
    (void)state;
    for (int power = -12; power <= 12; power++) {
        amc_camera_set_zoom(pow(10, power / 2.0));
        /* The middle of this glyph's bar stays in the middle, as the bar grows to fill the
         * picture. */
        shoot((amc_text_desc){.anchor = {0.5, 0.5}, .size = 1}, "|");
        if (power >= 4) assert_pixel(MIDDLE, MIDDLE, AMC_WHITE);
        if (power <= 0) assert_true(stage_ink(0) < 1);
    }
}

static void glyphs_that_pile_up_are_forgotten(void **state) {
    (void)state;
    assert_true(amc_font_load("sans", FONT_FILE));
    const amc_glyph_cache *glyphs = &amc_renderer_of(amc_current_app())->glyphs;
    shoot((amc_text_desc){.size = 24}, "kept");
    earlier = stage.seen;
    size_t most = 0;
    for (int character = 0x100; glyphs->area >= most; character++) {
        assert_true(character < 0x500);
        most = glyphs->area;
        shoot((amc_text_desc){.size = 190, .font = "sans"},
              (char[]){(char)(0xC0 | character >> 6), (char)(0x80 | (character & 0x3F)), 0});
    }
    shoot((amc_text_desc){.size = 24}, "kept");
    assert_int_equal(stage_differences(&earlier, 0), 0);
}

/* Wraps at the width of `widest`, which must give the same as breaking the lines by hand. */
static void assert_wraps_as(const char *font, const char *text, const char *widest,
                            const char *broken) {
    for (int halves = 0; halves <= 2; halves++) {
        amc_text_desc desc = {.anchor = {halves / 2.0, halves / 2.0}, .size = 14, .font = font};
        amc_vec2 size = amc_text_measure(&desc, "%s", broken);
        shoot(desc, broken);
        earlier = stage.seen;
        desc.wrap_width = amc_text_measure(&desc, "%s", widest).x;
        shoot(desc, text);
        assert_int_equal(stage_differences(&earlier, 0), 0);
        assert_near(amc_text_measure(&desc, "%s", text).x, size.x, 0);
        assert_near(amc_text_measure(&desc, "%s", text).y, size.y, 0);
    }
}

static void lines_wrap_at_spaces_and_long_words_between_characters(void **state) {
    (void)state;
    assert_true(amc_font_load("sans", FONT_FILE));
    for (int i = 0; i < 2; i++) {
        const char *font = i ? "sans" : NULL;
        assert_wraps_as(font, "To AVA or not     many", "To AVA or", "To AVA or\nnot\nmany");
        assert_wraps_as(font, "one two   \r\n\n  six\tseventeen ", "seventeen",
                        "one two\n\n  six\nseventeen");
        assert_wraps_as(font, "a ééééééé b", "ééé", "a\nééé\nééé\né b");
        assert_wraps_as(font, "WM", "i", "W\nM");
    }
    assert_refused(amc_text_measure(&(amc_text_desc){.wrap_width = -1}, "x").x > 0,
                   "wrap_width is -1");
}

static void an_outline_surrounds_the_letters_and_covers_none_of_them(void **state) {
    (void)state;
    assert_true(amc_font_load("sans", FONT_FILE));
    for (int i = 0; i < 4; i++) {
        amc_text_desc desc = {.anchor = {0.5, 0.5},
                              .size = i & 2 ? 90 : 40,
                              .color = PURE_RED,
                              .font = i & 1 ? "sans" : NULL};
        shoot(desc, "Hill");
        amc_bounds plain = inked_box();
        double ink = stage_ink(0);
        int solid = stage_count(PURE_RED);
        desc.outline = desc.size / 10;
        desc.outline_color = PURE_BLUE;
        shoot(desc, "Hill");
        assert_near(stage_ink(0), ink, 0);
        assert_int_equal(stage_count(PURE_RED), solid);
        amc_bounds grown = stage_box(PURE_BLUE);
        assert_near(grown.min.x, plain.min.x - desc.outline + 1, 1.5);
        assert_near(grown.max.x, plain.max.x + desc.outline - 1, 1.5);
        assert_near(grown.min.y, plain.min.y - desc.outline + 1, 1.5);
        assert_near(grown.max.y, plain.max.y + desc.outline - 1, 1.5);
    }
    assert_refused(amc_text_measure(&(amc_text_desc){.outline = 7}, "x").x > 0, "outline is 7");
}

static void an_outline_is_black_by_default_and_fades_with_its_text(void **state) {
    (void)state;
    stage_add(amc_v2(0, 0), &(amc_sprite_desc){.size.x = 200, .layer = -1});
    shoot((amc_text_desc){.size = 40, .outline = 10}, "|");
    assert_true(stage_count(AMC_BLACK) > 400);
    shoot((amc_text_desc){.size = 40, .color = 0xFFFFFF80, .outline = 10}, "|");
    assert_true(stage_count(0x7F7F7FFF) > 400);
}

static void text_turns_counter_clockwise_about_its_anchor(void **state) {
    (void)state;
    shoot((amc_text_desc){.size = 60}, "He");
    amc_bounds level = inked_box();
    shoot((amc_text_desc){.size = 60, .angle = AMC_PI / 2}, "He");
    amc_bounds turned = inked_box();
    assert_near(turned.min.x, level.min.y, 1);
    assert_near(turned.max.x, level.max.y, 1);
    assert_near(MIDDLE - turned.min.y, level.max.x - MIDDLE, 1);
    assert_refused(amc_text_measure(&(amc_text_desc){.angle = (double)NAN}, "x").x > 0, "angle");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(text_turns_counter_clockwise_about_its_anchor),
        stage_test(every_ascii_character_has_a_glyph_of_its_own_within_its_line),
        stage_test(it_fills_what_was_measured_about_its_anchor),
        stage_test(a_font_file_gives_the_rest_of_unicode),
        stage_test(bad_fonts_and_text_are_refused),
        stage_test(text_at_any_zoom_keeps_its_place),
        stage_test(glyphs_that_pile_up_are_forgotten),
        stage_test(lines_wrap_at_spaces_and_long_words_between_characters),
        stage_test(an_outline_surrounds_the_letters_and_covers_none_of_them),
        stage_test(an_outline_is_black_by_default_and_fades_with_its_text),
    };
    return run_in_software(tests);
}
