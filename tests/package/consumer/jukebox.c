/* A program on the audio add-on and core alone. */
#include <amc/audio.h>
#include <amc/core.h>

#include <stdio.h>

static void initialize(void *user) {
    (void)user;
    static const float samples[4410] = {0.5f};
    amc_sound_load(&(amc_audio_desc){"click", .samples = samples, .sample_count = 4410});
    if (amc_sound_play("click", NULL).id) printf("%g seconds\n", amc_audio_duration("click"));
}

int main(int argc, char **argv) {
    return amc_run(&(amc_app_desc){.initialize = initialize, .argc = argc, .argv = argv});
}
