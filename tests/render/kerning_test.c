/* Kerning in real fonts, and in small tables that hold each form which the specification allows. */
#include "stage.h"

#include "text/kerning.h"

#define FONTS "/usr/share/fonts/truetype/"
#define TAG(a, b, c, d) ((a) << 8 | (b)), ((c) << 8 | (d))

/* The tables are 16-bit words. Offsets are in bytes, from the start of the part that holds them. */
// clang-format off
static const int GPOS[] = {
    /* 0: a header of version 1.1. */
    1, 1, 14, 44, 70, 0, 0,
    /* 14: two scripts that share one default language, which has both features. */
    2, TAG('D', 'F', 'L', 'T'), 14, TAG('l', 'a', 't', 'n'), 14,
    4, 0, 0, 0xFFFF, 2, 0, 1, 0,
    /* 44: the features. Only 'kern' applies, with lookups 0 and 1. */
    2, TAG('c', 'p', 's', 'p'), 18, TAG('k', 'e', 'r', 'n'), 18,
    0, 0, 0, 2, 0, 1,
    /* 70: the lookups. The third is in no feature. */
    3, 8, 64, 64,
    /* 78: an extension, whose pairs have a placement before the advance, and a second value. */
    9, 0, 1, 8,
    1, 2, 0, 8,
    1, 12, 0x5, 0x4, 1, 18,
    1, 1, 10,
    2, 20, 1, -30, 2, 21, 3, -40, 4, 0, 0,
    /* 134: a pair that is an exception, and then classes. */
    2, 0, 2, 10, 34,
    1, 12, 0x4, 0, 1, 18, 1, 1, 11, 1, 22, 0,
    2, 24, 0x4, 0, 34, 44, 2, 2, 0, 0, 0, -7,
    2, 1, 10, 12, 0,
    1, 10, 2, 1, 1,
    2, 1, 21, 22, 1,
};

/* This table has a vertical subtable, and then two horizontal ones of which the first has a wrong
 * length. */
static const int KERN[] = {
    0, 3,
    0, 20, 0, 1, 0, 0, 0, 10, 20, -99,
    0, 4, 1, 2, 0, 0, 0, 10, 20, -5, 11, 20, -6,
    0, 20, 1, 1, 0, 0, 0, 12, 20, 8,
};
// clang-format on

/* No table is at offset zero, since that offset means that there is no table. */
enum { GPOS_AT = 2, KERN_AT = GPOS_AT + 2 * SDL_arraysize(GPOS) };

static uint8_t bytes[KERN_AT + 2 * SDL_arraysize(KERN)];

static amc_whole_file assemble(void) {
    for (size_t at = GPOS_AT; at < sizeof bytes; at += 2) {
        int word = at < KERN_AT ? GPOS[(at - GPOS_AT) / 2] : KERN[(at - KERN_AT) / 2];
        bytes[at] = (uint8_t)((unsigned)word >> 8);
        bytes[at + 1] = (uint8_t)word;
    }
    return (amc_whole_file){bytes, sizeof bytes};
}

static void the_lookups_of_the_kern_feature_add_up_once(void **state) {
    (void)state;
    amc_kerning kerning = amc_kerning_read(assemble(), GPOS_AT, KERN_AT);
    assert_int_equal(kerning.feature_count, 1);
    const int pairs[][3] = {{10, 20, -30}, {10, 21, -47}, {10, 22, -7}, {11, 21, -7}, {11, 22, 0},
                            {11, 20, 0},   {12, 21, 0},   {9, 21, 0},   {10, 23, 0}};
    for (size_t i = 0; i < SDL_arraysize(pairs); i++)
        assert_int_equal(
            amc_kerning_between(&kerning, (uint32_t)pairs[i][0], (uint32_t)pairs[i][1]),
            pairs[i][2]);
}

static void every_horizontal_subtable_of_a_kern_table_is_read(void **state) {
    (void)state;
    amc_kerning kerning = amc_kerning_read(assemble(), 0, KERN_AT);
    assert_int_equal(amc_kerning_between(&kerning, 10, 20), -5);
    assert_int_equal(amc_kerning_between(&kerning, 11, 20), -6);
    assert_int_equal(amc_kerning_between(&kerning, 12, 20), 8);
    assert_int_equal(amc_kerning_between(&kerning, 12, 21), 0);
}

static void damaged_tables_are_not_read_past_the_end_of_the_file(void **state) {
    (void)state;
    amc_rng rng = {7};
    for (int round = 0; round < 2000; round++) {
        amc_whole_file file = assemble();
        file.size = 1 + amc_rng_bits(&rng) % file.size;
        bytes[amc_rng_bits(&rng) % file.size] = (uint8_t)amc_rng_bits(&rng);
        int amounts[2];
        for (int i = 0; i < 2; i++) {
            memset(bytes + file.size, i, sizeof bytes - file.size);
            amc_kerning kerning = amc_kerning_read(file, GPOS_AT, KERN_AT);
            amounts[i] = amc_kerning_between(&kerning, 10, 21);
        }
        assert_int_equal(amounts[0], amounts[1]);
    }
}

static double width_of(const char *font, double units_per_line, const char *text) {
    return amc_text_measure(&(amc_text_desc){.font = font, .size = units_per_line}, "%s", text).x;
}

/* The amounts are HarfBuzz's, in the fonts' units. */
static void real_fonts_are_kerned_whichever_table_holds_the_pairs(void **state) {
    (void)state;
    const struct {
        const char *path;
        double units_per_line, between_a_and_v;
    } fonts[] = {{FONTS "open-sans/OpenSans-Regular.ttf", 2789, -82},
                 {FONTS "dejavu/DejaVuSans.ttf", 2384, -131}};
    for (size_t i = 0; i < SDL_arraysize(fonts); i++) {
        const char *font = fonts[i].path;
        double size = fonts[i].units_per_line;
        assert_true(amc_font_load(font, font));
        assert_near(width_of(font, size, "AV") - width_of(font, size, "A") -
                        width_of(font, size, "V"),
                    fonts[i].between_a_and_v, 1e-6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lookups_of_the_kern_feature_add_up_once),
        cmocka_unit_test(every_horizontal_subtable_of_a_kern_table_is_read),
        cmocka_unit_test(damaged_tables_are_not_read_past_the_end_of_the_file),
        stage_test(real_fonts_are_kerned_whichever_table_holds_the_pairs),
    };
    return run_in_software(tests);
}
