section("Sound", [[
Sounds and music share one set of ids, which snapshots do not hold. A change takes `seconds`, or by default no time. See
[Audio](audio.md).]])

handle("Voice", "amc_voice")

record("AudioDesc", "amc_audio_desc", "Give one of `path`, `bytes` and `samples`. A string alone is the `path`.", {
    {"id: string", "The default is the path, as it is written."},
    {"path: string", "This is a WAV, Ogg Vorbis or MP3 file, relative to the script."},
    {"bytes: bytes", "These are the bytes of such a file.", count = "size"},
    {"samples: float[]", "These run from -1 to 1. Stereo ones alternate, from the left.", count = "sample_count",
        nonzero = true},
    {"channels: integer", "`samples` has 1 or 2. The default is 1.", nonzero = true},
    {"rate: integer", "`samples` has so many a second. The default is 44,100.", nonzero = true},
}, {shorthand = "path"})
record("PlayDesc", "amc_play_desc", nil, {
    {"volume: number", "This is from 0 to 1, which is the default.", if_zero = "volume = AMC_SILENT"},
    {"pan: number", "This is from -1 on the left to 1 on the right."},
    {"fade: number", "The volume rises over so many seconds."},
    {"times: integer", "It plays so many times in a row. The default is once.", nonzero = true},
    {"loop: boolean", "It repeats until it is stopped."},
    {"runs_while_paused: boolean", "A sound plays on in a pause, as music does."},
})

local heard = {is_output = true}
func("amc.sound.load(desc: AudioDesc) -> string", "Loads and decodes a sound, and returns its id.", {glue = true})
func("amc.music.load(desc: AudioDesc) -> string", "Loads music, which is decoded as it plays, and returns its id.",
    {glue = true})
func("amc.audio.unload(id: string)", "Stops a sound or music, and frees it.", heard)
func("amc.audio.is_loaded(id: string) -> boolean", "Returns whether a sound or music is loaded.")
func("amc.audio.duration(id: string) -> number", "Returns how many seconds a sound or music lasts.")
func("amc.sound.play(id: string, desc?: PlayDesc) -> Voice", "Plays a sound, on top of any earlier plays.", heard)
func("amc.sound.stop_all(seconds?: number)", "Fades every sound out.", heard)
func("amc.sound.set_volume(volume: number, seconds?: number)", "Moves the master volume of sounds.", heard)
func("Voice:set_volume(volume: number, seconds?: number)", "Moves the volume of one play.", heard)
func("Voice:set_pan(pan: number, seconds?: number)", "Moves the pan of one play.", heard)
func("Voice:stop(seconds?: number)", "Fades one play out.", heard)
func("amc.music.play(id: string, desc?: PlayDesc)", "Plays music from its start, in place of any other.", heard)
func("amc.music.stop(seconds?: number)", "Fades the music out.", heard)
func("amc.music.set_paused(paused: boolean)", "Holds the music where it is, or lets it go on.", heard)
func("amc.music.set_volume(volume: number, seconds?: number)", "Moves the master volume of music.", heard)
