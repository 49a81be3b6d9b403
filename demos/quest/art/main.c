/* amc-quest-art FOLDER writes the game's pictures and sounds there. The tunes are WAV files too,
 * which `oggenc -q -1` makes into the small ones that the game has. */
#include "art.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static const char *folder;

static const char *path_of(const char *name, const char *ending) {
    static char path[4096];
    snprintf(path, sizeof path, "%s/%s%s", folder, name, ending);
    return path;
}

static void check(bool worked, const char *what) {
    if (worked) return;
    perror(what);
    exit(EXIT_FAILURE);
}

static canvas blank(int width, int height) {
    canvas picture = {calloc((size_t)width * (size_t)height, 4), width, width, height};
    check(picture.pixels != NULL, "amc-quest-art");
    return picture;
}

static FILE *create(const char *path) {
    FILE *file = fopen(path, "wb");
    check(file != NULL, path);
    return file;
}

static void finish(FILE *file, const char *path) {
    bool failed = ferror(file);
    check(fclose(file) == 0 && !failed, path);
}

static void put_chunk(FILE *file, const char *type, const uint8_t *bytes, uLong size) {
    uLong sum = crc32(crc32(0, (const uint8_t *)type, 4), bytes, (uInt)size);
    for (int shift = 24; shift >= 0; shift -= 8) putc((int)(size >> shift & 255), file);
    fputs(type, file);
    fwrite(bytes, 1, size, file);
    for (int shift = 24; shift >= 0; shift -= 8) putc((int)(sum >> shift & 255), file);
}

/* Writes a picture as a PNG file, and frees it. zlib packs these into a third of what stb would. */
static void write_picture(canvas picture, const char *name, const char *ending) {
    size_t width = 4 * (size_t)picture.width, height = (size_t)picture.height;
    uLong size = (uLong)((1 + width) * height), packed_size = compressBound(size);
    uint8_t *rows = calloc(1, size + packed_size);
    check(rows != NULL, name);
    /* Each row begins with a zero, which says that it is not filtered. */
    for (size_t row = 0; row < height; row++)
        memcpy(rows + row * (1 + width) + 1, picture.pixels + row * width, width);
    check(compress(rows + size, &packed_size, rows, size) == Z_OK, name);

    /* The header has the width and the height, and says that pixels are RGBA of 8 bits each. */
    uint8_t header[13] = {[2] = (uint8_t)(picture.width >> 8),
                          (uint8_t)picture.width,
                          [6] = (uint8_t)(picture.height >> 8),
                          (uint8_t)picture.height,
                          8,
                          6};
    const char *path = path_of(name, ending);
    FILE *file = create(path);
    fputs("\x89PNG\r\n\x1A\n", file);
    put_chunk(file, "IHDR", header, sizeof header);
    put_chunk(file, "IDAT", rows + size, packed_size);
    put_chunk(file, "IEND", header, 0);
    finish(file, path);
    free(rows);
    free(picture.pixels);
}

static void put_number(FILE *file, uint32_t value, int bytes) {
    for (int i = 0; i < bytes; i++) putc((int)(value >> 8 * i & 255), file);
}

/* Writes a track as 16-bit PCM, and clears it. */
static void write_sound(track *sound) {
    const char *path = path_of(sound->name, ".wav");
    uint32_t size = 2 * (uint32_t)sound->length;
    FILE *file = create(path);
    fputs("RIFF", file);
    put_number(file, 36 + size, 4);
    fputs("WAVEfmt ", file);
    /* These are the chunk's size, the format with the channels, two rates, and two sizes. */
    const uint32_t format[] = {16, 1 | 1 << 16, RATE, 2 * RATE, 2 | 16 << 16};
    for (int i = 0; i < 5; i++) put_number(file, format[i], 4);
    fputs("data", file);
    put_number(file, size, 4);
    for (size_t i = 0; i < sound->length; i++)
        put_number(file, (uint32_t)lround(32767 * fmin(fmax(sound->samples[i], -1), 1)), 2);
    finish(file, path);
    memset(sound->samples, 0, sound->length * sizeof *sound->samples);
}

static void write_theme(theme look, const char *name) {
    canvas tiles = blank(8 * TILE, 10 * TILE), sky = blank(1152, 648), far = blank(960, 648);
    canvas near = blank(1152, look == CAVES ? 900 : 340);
    paint_tiles(&tiles, look);
    paint_plants(&tiles, look);
    write_picture(tiles, name, ".png");
    paint_sky(&sky, look);
    write_picture(sky, name, "-sky.png");
    paint_far(&far, look);
    write_picture(far, name, "-far.png");
    paint_near(&near, look);
    write_picture(near, name, "-near.png");
}

int main(int argc, char **argv) {
    static track sound;
    if (argc != 2 || argv[1][0] == '-') {
        fputs("usage: amc-quest-art FOLDER\n", stderr);
        return 2;
    }
    folder = argv[1];
    canvas things = blank(8 * 72, 6 * 72), lift = blank(3 * TILE, 36);
    paint_things(&things);
    write_picture(things, "things", ".png");
    paint_lift(&lift);
    write_picture(lift, "lift", ".png");
    for (int effect = 0; effect < EFFECT_COUNT; effect++) {
        compose_effect(&sound, effect);
        write_sound(&sound);
    }
    for (theme look = HILLS; look < THEME_COUNT; look++) {
        compose_tune(&sound, look);
        write_theme(look, sound.name);
        write_sound(&sound);
    }
    return 0;
}
