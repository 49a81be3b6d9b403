amc_add_tests(audio amc::audio amc::physics PkgConfig::amc_SDL2_mixer)
# Each file there is a quarter of a second of a sine at 440 Hz and half of full scale, as oggenc, lame
# or opusenc encodes it. stereo-8k.mp3 lacks the frame that counts the others.
target_compile_definitions(test-audio PUBLIC "TONES=\"${CMAKE_CURRENT_SOURCE_DIR}/tones/\"")
