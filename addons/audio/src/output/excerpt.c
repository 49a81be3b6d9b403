#include "output/excerpt.h"

enum { WAV_HEADER_SIZE = 44 };

/* The stream is `size` bytes in all: the header, and then those of `source` from `start` on. */
typedef struct excerpt {
    SDL_RWops stream;
    SDL_RWops *source;
    Sint64 start, size, position, header_size;
    uint8_t header[WAV_HEADER_SIZE];
    uint8_t copy[];
} excerpt;

static Sint64 SDLCALL size_of(SDL_RWops *stream) {
    return ((excerpt *)stream)->size;
}

static Sint64 SDLCALL seek(SDL_RWops *stream, Sint64 offset, int whence) {
    excerpt *self = (excerpt *)stream;
    Sint64 base = whence == RW_SEEK_SET ? 0 : whence == RW_SEEK_CUR ? self->position : self->size;
    return self->position = SDL_clamp(base + offset, 0, self->size);
}

static size_t SDLCALL read_items(SDL_RWops *stream, void *target, size_t item_size, size_t count) {
    excerpt *self = (excerpt *)stream;
    uint8_t *bytes = target;
    size_t wanted = SDL_min(item_size * count, (size_t)(self->size - self->position)), done = 0;
    while (done < wanted && self->position < self->header_size)
        bytes[done++] = self->header[self->position++];

    Sint64 offset = self->start + self->position - self->header_size;
    if (done < wanted && SDL_RWseek(self->source, offset, RW_SEEK_SET) == offset) {
        size_t more = SDL_RWread(self->source, bytes + done, 1, wanted - done);
        self->position += (Sint64)more;
        done += more;
    }
    return item_size ? done / item_size : 0;
}

static int SDLCALL close_stream(SDL_RWops *stream) {
    SDL_RWclose(((excerpt *)stream)->source);
    SDL_free(stream);
    return 0;
}

static void put_number(uint8_t *bytes, uint32_t number, size_t size) {
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)(number >> 8 * i);
}

/* When SDL_mixer streams samples that it must widen, it takes only a part of what the header says
 * is left. Near the end its reads would shrink until they split frames, and it would give up early.
 * So those streams declare more than they hold, and it stops where the bytes do. */
static uint32_t declared_size(const amc_sound_file *file, bool is_streamed) {
    bool is_widened = file->sample_size == 3 || file->encoding == AMC_WAV_A_LAW ||
                      file->encoding == AMC_WAV_MU_LAW;
    return is_streamed && is_widened ? INT32_MAX : (uint32_t)(file->end - file->start);
}

static void write_wav_header(uint8_t *header, const amc_sound_file *file, uint32_t size) {
    uint32_t frame_size = file->channels * file->sample_size;
    SDL_memcpy(header, "RIFF....WAVEfmt ....................data", WAV_HEADER_SIZE - 4);
    put_number(header + 4, WAV_HEADER_SIZE - 8 + size, 4);
    put_number(header + 16, 16, 4);
    put_number(header + 20, file->encoding, 2);
    put_number(header + 22, file->channels, 2);
    put_number(header + 24, file->rate, 4);
    put_number(header + 28, file->rate * frame_size, 4);
    put_number(header + 32, frame_size, 2);
    put_number(header + 34, 8 * file->sample_size, 2);
    put_number(header + 40, size, 4);
}

static excerpt *create(const amc_sound_file *file, size_t copied, bool is_streamed) {
    excerpt *self = SDL_malloc(sizeof *self + copied);
    if (!self) {
        SDL_OutOfMemory();
        return NULL;
    }
    Sint64 header_size = file->format == AMC_FORMAT_WAV ? WAV_HEADER_SIZE : 0;
    *self = (excerpt){
        .stream = {.size = size_of, .seek = seek, .read = read_items, .close = close_stream},
        .start = (Sint64)file->start,
        .size = header_size + (Sint64)(file->end - file->start),
        .header_size = header_size};
    if (header_size) write_wav_header(self->header, file, declared_size(file, is_streamed));
    SDL_memcpy(self->copy, file->bytes, copied);
    return self;
}

static SDL_RWops *finish(excerpt *self, SDL_RWops *source) {
    self->source = source;
    if (source) return &self->stream;
    SDL_free(self);
    return NULL;
}

SDL_RWops *amc_excerpt_of_bytes(const amc_sound_file *file) {
    excerpt *self = create(file, 0, false);
    return self ? finish(self, SDL_RWFromConstMem(file->bytes, (int)file->end)) : NULL;
}

SDL_RWops *amc_excerpt_of_copy(const amc_sound_file *file) {
    excerpt *self = create(file, file->end, true);
    return self ? finish(self, SDL_RWFromConstMem(self->copy, (int)file->end)) : NULL;
}

SDL_RWops *amc_excerpt_of_path(const amc_sound_file *file, const char *path) {
    excerpt *self = create(file, 0, true);
    return self ? finish(self, SDL_RWFromFile(path, "rb")) : NULL;
}
