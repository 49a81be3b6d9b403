#include "output/alsa_messages.h"

#include <SDL.h>
#include <stdarg.h>

/* These are ALSA's snd_local_error_handler_t, and the type of its snd_lib_error_set_local. */
typedef void handler(const char *file, int line, const char *function, int error,
                     const char *format, va_list arguments);
typedef handler *handler_setter(handler *replacement);

static void drop(const char *file, int line, const char *function, int error, const char *format,
                 va_list arguments) {
    (void)file, (void)line, (void)function, (void)error, (void)format, (void)arguments;
}

const char *amc_call_without_alsa_messages(const char *(*function)(void)) {
    /* SDL may load ALSA only as it runs, so the add-on cannot link it. */
    void *library = SDL_LoadObject("libasound.so.2");
    union {
        void *address;
        handler_setter *call;
    } setter = {library ? SDL_LoadFunction(library, "snd_lib_error_set_local") : NULL};

    handler *before = setter.address ? setter.call(drop) : NULL;
    const char *result = function();
    if (setter.address) setter.call(before);
    SDL_UnloadObject(library);
    return result;
}
