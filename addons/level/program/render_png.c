#include "render_png.h"

#include <SDL_endian.h>

static void put(png_writer *png, const void *bytes, size_t size) {
    png->failed |= size && SDL_RWwrite(png->file, bytes, 1, size) != size;
}

static void put_number(png_writer *png, unsigned long number) {
    png->failed |= !SDL_WriteBE32(png->file, (Uint32)number);
}

static void put_chunk(png_writer *png, const char *type, const void *data, uInt size) {
    put_number(png, size);
    put(png, type, 4);
    put(png, data, size);
    put_number(png, crc32(crc32(0, (const Bytef *)type, 4), data, size));
}

static void put_pixels(png_writer *png, const uint8_t *bytes, uInt size, int flush) {
    uint8_t packed[16384];
    png->stream.next_in = bytes;
    png->stream.avail_in = size;
    do {
        png->stream.next_out = packed;
        png->stream.avail_out = sizeof packed;
        deflate(&png->stream, flush);
        uInt made = (uInt)sizeof packed - png->stream.avail_out;
        if (made) put_chunk(png, "IDAT", packed, made);
    } while (png->stream.avail_out == 0);
}

bool png_begin(png_writer *png, const char *path, int width, int height) {
    enum { BITS = 8, RGBA = 6 };
    *png = (png_writer){0};
    if (deflateInit(&png->stream, Z_BEST_SPEED) != Z_OK) return SDL_OutOfMemory() == 0;
    png->file = SDL_RWFromFile(path, "wb");
    if (!png->file) {
        deflateEnd(&png->stream);
        return false;
    }
    uint8_t header[13] = {[8] = BITS, [9] = RGBA};
    Uint32 size[] = {SDL_SwapBE32((Uint32)width), SDL_SwapBE32((Uint32)height)};
    SDL_memcpy(header, size, sizeof size);
    put(png, "\x89PNG\r\n\x1A\n", 8);
    put_chunk(png, "IHDR", header, sizeof header);
    return true;
}

void png_add_row(png_writer *png, const uint8_t *pixels, int width) {
    const uint8_t no_filter = 0;
    put_pixels(png, &no_filter, 1, Z_NO_FLUSH);
    put_pixels(png, pixels, 4 * (uInt)width, Z_NO_FLUSH);
}

bool png_end(png_writer *png) {
    put_pixels(png, NULL, 0, Z_FINISH);
    put_chunk(png, "IEND", "", 0);
    deflateEnd(&png->stream);
    return SDL_RWclose(png->file) == 0 && !png->failed;
}
