/* The decoders allocate whatever a header claims, and make up what a truncated file lacks. So each
 * file is first scanned for its size and its end. */
#include "asset/image_file.h"

#include "asset/asset_file.h"
#include "asset/stb_config.h"

#include <amc/internal/error.h>
#include <amc/texture.h>

#include <SDL_error.h>
#include <limits.h>
#include <stb_image.h>
#include <string.h>

typedef struct image_summary {
    uint32_t width, height;
    bool complete;
    /* This is Exif's orientation, where 2 to 8 are the ways to mirror and rotate. */
    uint32_t orientation;
} image_summary;

static uint32_t big_endian_at(const amc_whole_file *file, size_t offset, size_t size) {
    return amc_asset_number(file, offset, size, true);
}

static uint32_t little_endian_at(const amc_whole_file *file, size_t offset, size_t size) {
    return amc_asset_number(file, offset, size, false);
}

static image_summary scan_png(const amc_whole_file *file) {
    image_summary found = {0};
    /* A chunk is its length, its type, its data and a checksum. */
    for (size_t at = 8; at + 12 <= file->size && !found.complete;
         at += 12 + (size_t)big_endian_at(file, at, 4)) {
        if (amc_asset_has(file, at + 4, "IHDR") && !found.width) {
            found.width = big_endian_at(file, at + 8, 4);
            found.height = big_endian_at(file, at + 12, 4);
        }
        found.complete = amc_asset_has(file, at + 4, "IEND");
    }
    return found;
}

static uint32_t exif_orientation(const amc_whole_file *file, size_t tiff) {
    enum { ENTRY_SIZE = 12, ORIENTATION_TAG = 0x112 };
    bool big_endian = amc_asset_has(file, tiff, "MM");
    size_t directory = tiff + amc_asset_number(file, tiff + 4, 4, big_endian);
    size_t entries = amc_asset_number(file, directory, 2, big_endian);
    for (size_t at = directory + 2; entries--; at += ENTRY_SIZE) {
        if (amc_asset_number(file, at, 2, big_endian) == ORIENTATION_TAG)
            return amc_asset_number(file, at + 8, 2, big_endian);
    }
    return 0;
}

static image_summary scan_jpeg(const amc_whole_file *file) {
    enum { FIRST_FRAME = 0xC0, LAST_FRAME = 0xC3, RESTART = 0xD0, END = 0xD9, EXIF = 0xE1 };
    image_summary found = {0};
    for (size_t at = 2; at + 2 <= file->size && !found.complete;) {
        uint8_t marker = file->bytes[at + 1];
        /* These bytes are compressed data or padding, and do not begin a segment. */
        if (file->bytes[at] != 0xFF || marker == 0 || marker == 0xFF ||
            (marker >= RESTART && marker < END)) {
            at++;
            continue;
        }
        if (marker >= FIRST_FRAME && marker <= LAST_FRAME && !found.width) {
            found.height = big_endian_at(file, at + 5, 2);
            found.width = big_endian_at(file, at + 7, 2);
        }
        if (marker == EXIF && amc_asset_has(file, at + 4, "Exif"))
            found.orientation = exif_orientation(file, at + 10);
        found.complete = marker == END;
        at += 2 + big_endian_at(file, at + 2, 2);
    }
    return found;
}

static image_summary scan_bmp(const amc_whole_file *file) {
    enum { OLD_HEADER_SIZE = 12, RLE8 = 1, RLE4 = 2 };
    size_t field = little_endian_at(file, 14, 4) == OLD_HEADER_SIZE ? 2 : 4;
    image_summary found = {little_endian_at(file, 18, field),
                           little_endian_at(file, 18 + field, field)};
    /* A negative height means that the rows run from the top. */
    if (found.height > INT32_MAX) found.height = 0 - found.height;

    uint32_t compression = field == 4 ? little_endian_at(file, 30, 4) : 0;
    uint64_t row_bits = (uint64_t)found.width * little_endian_at(file, 20 + 2 * field, 2);
    uint64_t size = compression == RLE8 || compression == RLE4
                        ? little_endian_at(file, 34, 4)
                        : (row_bits + 31) / 32 * 4 * found.height;
    found.complete = file->size > 26 && little_endian_at(file, 10, 4) + size <= file->size;
    return found;
}

/* Returns null, or what is wrong. */
static const char *decode_with_stb(const amc_whole_file *file, amc_image *image) {
    int width = 0, height = 0, channels = 0;
    void *pixels =
        stbi_load_from_memory(file->bytes, (int)file->size, &width, &height, &channels, 4);
    if (!pixels) {
        const char *reason = stbi_failure_reason() ? stbi_failure_reason() : "it is damaged";
        return strcmp(reason, "outofmem") == 0 ? "out of memory" : reason;
    }
    *image = amc_image_of(pixels, width, height);
    image->decoded = pixels;
    return NULL;
}

/* Returns null, or what is wrong. SDL decodes these, because stb_image cannot read the run-length
 * encoded kinds. */
static const char *decode_bmp(const amc_whole_file *file, amc_image *image) {
    SDL_Surface *stored = SDL_LoadBMP_RW(SDL_RWFromConstMem(file->bytes, (int)file->size), 1);
    SDL_Surface *surface =
        stored ? SDL_ConvertSurfaceFormat(stored, SDL_PIXELFORMAT_RGBA32, 0) : NULL;
    SDL_FreeSurface(stored);
    if (!surface) return SDL_GetError();
    *image = amc_image_of(surface->pixels, surface->w, surface->h);
    image->down = surface->pitch;
    image->surface = surface;
    return NULL;
}

static void set_upright(amc_image *image, uint32_t orientation) {
    if (orientation < 2 || orientation > 8) return;
    if (orientation >= 5) {
        amc_image stored = *image;
        image->width = stored.height;
        image->height = stored.width;
        image->across = stored.down;
        image->down = stored.across;
    }
    uint32_t mirroring = (orientation - 1) % 4;
    if (mirroring == 1 || mirroring == 2) {
        image->top_left += (image->width - 1) * image->across;
        image->across = -image->across;
    }
    if (mirroring >= 2) {
        image->top_left += (image->height - 1) * image->down;
        image->down = -image->down;
    }
}

/* Unless `decodes` is set, the image gets its size alone. */
static bool read_bytes(const char *function, const char *path, const amc_whole_file *file,
                       bool decodes, amc_image *image) {
    bool png = amc_asset_has(file, 0, "\x89PNG"), bmp = amc_asset_has(file, 0, "BM");
    if (!png && !bmp && !amc_asset_has(file, 0, "\xFF\xD8"))
        return amc_refuse(function, "%s is not a PNG, JPEG or BMP image", path);

    image_summary found = png ? scan_png(file) : bmp ? scan_bmp(file) : scan_jpeg(file);
    if (found.width > AMC_MAX_TEXTURE_SIZE || found.height > AMC_MAX_TEXTURE_SIZE) {
        return amc_refuse(function, "%s is %u by %u pixels; each side must be at most %d", path,
                          found.width, found.height, AMC_MAX_TEXTURE_SIZE);
    }
    if (!found.complete) return amc_refuse(function, "%s is cut short", path);
    if (!decodes && found.width && found.height) {
        bool sideways = found.orientation >= 5 && found.orientation <= 8;
        *image = (amc_image){.width = (int)(sideways ? found.height : found.width),
                             .height = (int)(sideways ? found.width : found.height)};
        return true;
    }

    const char *problem = bmp ? decode_bmp(file, image) : decode_with_stb(file, image);
    if (problem) return amc_refuse(function, "cannot decode %s: %s", path, problem);
    set_upright(image, found.orientation);
    return true;
}

static bool read_file(const char *function, const char *path, bool decodes, amc_image *image) {
    amc_whole_file file;
    /* The decoders take a size as an int. */
    if (!amc_whole_file_read(function, path, INT_MAX, &file)) return false;
    bool read = read_bytes(function, path, &file, decodes, image);
    amc_whole_file_free(&file);
    return read;
}

bool amc_image_read(const char *function, const char *path, amc_image *image) {
    return read_file(function, path, true, image);
}

bool amc_image_measure(const char *function, const char *path, amc_image *image) {
    return read_file(function, path, false, image);
}

void amc_image_free(amc_image *image) {
    stbi_image_free(image->decoded);
    SDL_FreeSurface(image->surface);
}
