section("The Application", "A script defines the hooks that it needs, and amc calls them on the main thread.")

hook("initialize()", "Runs once, after the script's own lines. Build the world here.")
hook("update(dt: number)", "Runs in every frame, paused or not, before any Manager.")
hook("draw()", [[
    Runs for every picture, before any Manager draws. It may read and draw, but change nothing. A headless run has only
    the picture that `--screenshot` asks for.]])
hook("restored(value: any)",
    "Runs before the first update after `amc.snapshot.restore`, with the value that was given to that.")
hook("closing()", "Runs after the last tick, while every object is still there.")

constant("world: Manager", "A Manager that is there from the start, for scripts that need no other.")
constant("version: string", "amc's version, such as `\"1.1.0\"`.")

enum("LogLevel", "amc_log_level", "AMC_LOG_", "note warning error")
enum("ClockMode", "amc_clock_mode", "AMC_CLOCK_", "default real lockstep")

result("Settings", "amc_settings", "These are the settings in force. Logic that reads `headless` may not replay.", {
    {"headless, single_thread: boolean"},
    {"clock: ClockMode"},
    {"hz: number", "There are so many ticks a second."},
    {"seed: u64", "The random streams start from this."},
})
result("Status", "amc_status", "This tells how far the run has come.", {
    {"frames: u64", "So many frames have begun."},
    {"ticks: u64", "This frame sees the tick of this number."},
    {"dropped_ticks: u64", "So many ticks were dropped because the physics thread was late."},
    {"state_hash: u64", "This is a hash of every body's pose and velocity."},
    {"seconds: number", "This is the sum of every frame's dt."},
    {"bodies: size", "So many bodies are in the space."},
    {"sprites, draw_calls: size", "These count the last picture, and so do not replay."},
})

func("amc.stop()", "Makes this frame the last, or in a tick hook this tick.", {both = true})
func("amc.fail(message: text)", "Prints the message, and stops with status 1.", {glue = "script_fail_run", both = true})
func("amc.log(message: text, level?: LogLevel)", "Writes a line to stderr, by default as a note.",
    {glue = true, both = true})
func("amc.settings() -> Settings", "Returns the settings.", {c = "amc_app_settings"})
func("amc.status() -> Status", "Returns how far the run has come.", {c = "amc_app_status"})
func("amc.path(path: Path) -> string", "Returns a path by which `io.open` finds a file beside the script.",
    {glue = true, c = false, both = true})
func("amc.set_paused(paused: boolean)",
    "Pauses or resumes the ticks, the waits, and every Manager that lacks `runs_while_paused`.")
func("amc.is_paused() -> boolean", "Returns whether the game is paused, or will be from the next frame.")
func("amc.single_step()", "Pauses the game, and then runs one tick and one update.")
func("amc.set_time_scale(scale: number)",
    "Sets the speed of the game on the real clock, from 0.01 to 100.")
func("amc.time_scale() -> number", "Returns the speed of the game.")

section("Coroutines", "Waits keep the game's time, so they pause with it.")

func("amc.start(body: function, ...) -> thread",
    "Runs `body(...)` as a coroutine, at once and up to its first wait. `coroutine.close` cancels it.",
    {lua = "waits"})
func("Controlee:start(body: function, ...) -> thread",
    "Does the same with `body(self, ...)`, which keeps the time of the Controlee's Manager, and ends with the Controlee.",
    {lua = "waits"})
func("amc.wait(condition?: any) -> boolean", [[
    Suspends the running coroutine. The condition is a number of seconds, or a Tween whose end to wait for, or a function
    that is asked in each frame until it returns true. Without one it waits for a frame, and seconds are rounded up to
    whole frames. Returns false if the Tween was removed before its end.]], {lua = "waits"})

section("Saves", [[
A save is a plain value without handles. It is kept in the user's data folder as Lua text, which is parsed and never run.
See [Saves](saves.md).]])

func("amc.save.write(name: string, value: any) -> boolean?, string?",
    "Makes or replaces a save. If the disk refuses, it returns nil and the reason.",
    {lua = "saves", changes = true, is_output = true})
func("amc.save.read(name: string) -> any, string?",
    "Returns a save's value, or nil if there is none. If it cannot be read, the reason comes second.", {lua = "saves"})
func("amc.save.remove(name: string)", "Removes a save, if there is one.", {is_output = true})
stands_for("`amc.save`", "amc_save_read amc_save_write")

section("Snapshots and rewind", [[
A snapshot holds the whole game, with both Lua states. Scripts know snapshots by name, since a restore would
lose any handle to a later one. A snapshot is taken, or restored, at the end of the frame.
See [Snapshots](snapshots.md).]])

local outside = {glue = true, is_output = true}
func("amc.snapshot.take(name: string)", "Copies the game, in place of any snapshot of that name.", outside)
func("amc.snapshot.restore(name: string, value?: any)",
    "Puts the game back. `amc.restored` is then given `value`, which must be plain.", outside)
func("amc.snapshot.free(name: string)", "Frees a snapshot.", outside)
func("amc.snapshot.exists(name: string) -> boolean", "Returns whether there is a snapshot of that name.",
    {glue = true, c = false})
func("amc.rewind.enable(seconds?: number)", [[
    Keeps the last seconds of play, by default 10 and at most 60, and runs them backwards while the action `"rewind"`
    is held. That is Backspace or a controller's X, until it is bound again. Zero turns it off.]],
    {glue = true, c = false, is_output = true})
func("amc.rewind.forget()", "Forgets the past, so that a new level cannot be rewound into the one before.",
    {glue = true, c = false, is_output = true})
func("amc.rewind.is_active() -> boolean", "Returns whether the game is going back.", {glue = true, c = false})

section("Profiling", "See [Profiling](profiling.md). Logic that reads these figures does not replay.")

enum("Measure", "amc_measure", "AMC_MEASURE_", [[
    tick commands refresh step collect publish tick_late frame input sync events update commit draw present tick_wait
    frame_interval state_age input_delay continuous integrate broad_phase narrow_phase solve]])
result("Timing", "amc_timing", "This sums up the samples of a measure.", {
    {"count: u64"}, {"mean, p50, p99, max: number", "These are in seconds."},
})

func("amc.zone_begin(name: string)", "Begins to time a stretch of code, which must end in this frame or tick.",
    {glue = true, both = true})
func("amc.zone_end()", "Ends the innermost zone.", {glue = true, both = true})
func("amc.profile.measure(measure: Measure) -> Timing", "Returns the summary of a measure.")
func("amc.profile.percentile(measure: Measure, fraction: number) -> number",
    "Returns the seconds that a fraction of the samples do not exceed.")
func("amc.profile.memory() -> size", "Returns how many bytes the process has allocated.")
func("amc.profile.reset()", "Forgets every figure so far.")
func("amc.profile.show(shown: boolean)", "Shows or hides the graphs, as F3 does.")
func("amc.profile.place(anchor: Vec2)", "Moves the graphs, from `{0, 0}` at the top left to `{1, 1}`.")
