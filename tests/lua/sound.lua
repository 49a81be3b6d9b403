-- These are the cases of sound_test.sh, which has SDL write what is heard to a file. Each sound is one steady level, so
-- the last sample of the file says what is playing.
local check = require "check"
local case, equal = check.case, check.equal
local sound, music = amc.sound, amc.music

local function last_levels()
    local file <close> = assert(io.open(os.getenv("SDL_DISKAUDIOFILE"), "rb"))
    local size = file:seek("end") // 4 * 4
    if size == 0 then return 0, 0 end
    file:seek("set", size - 4)
    local left, right = string.unpack("<i2i2", file:read(4))
    return left / 32768, right / 32768
end

-- The device keeps its own time, so this waits for it. It gives up only after a long while.
local function hear(left, right)
    local start = os.clock()
    repeat
        amc.wait()
        local heard_left, heard_right = last_levels()
        if math.abs(heard_left - left) < 0.01 and math.abs(heard_right - right) < 0.01 then return end
    until os.clock() - start > 30
    error(("expected to hear %s and %s, but heard %s and %s"):format(left, right, last_levels()), 2)
end

local steady = {}
for index = 1, 4410 do steady[index] = 0.5 end

case("sounds_load_from_samples_files_and_bytes", function()
    equal(sound.load{id = "steady", samples = steady}, "steady")
    equal(amc.audio.duration("steady"), 0.1)
    music.load{id = "drone", samples = steady, channels = 2}
    equal(amc.audio.duration("drone"), 0.05)
    local id = sound.load("../audio/tones/mono.ogg")
    sound.load{id = "copy", bytes = assert(io.open(amc.path(id), "rb")):read("a")}
    equal(amc.audio.duration("copy"), amc.audio.duration("../audio/tones/mono.ogg"))
    equal(amc.audio.is_loaded(id), true)
    amc.audio.unload(id)
    equal(amc.audio.is_loaded(id), false)
end)

case("a_voice_is_heard_at_its_volume_and_pan", function()
    local voice = sound.play("steady", {loop = true, volume = 0.5, pan = -1})
    hear(0.25, 0)
    voice:set_pan(1)
    voice:set_volume(1, 0.01)
    hear(0, 0.5)
    sound.set_volume(0.5)
    hear(0, 0.25)
    voice:stop()
    hear(0, 0)
    sound.set_volume(1)
end)

case("a_volume_of_zero_is_silence", function()
    sound.play("steady", {loop = true, volume = 0})
    sound.play("steady", {loop = true, volume = 0.2})
    hear(0.1, 0.1)
    sound.stop_all()
    hear(0, 0)
end)

case("music_plays_pauses_and_stops", function()
    music.set_volume(0.5)
    music.play("drone", {loop = true})
    hear(0.25, 0.25)
    music.set_paused(true)
    hear(0, 0)
    music.set_paused(false)
    hear(0.25, 0.25)
    music.stop()
    hear(0, 0)
end)

check.run()
