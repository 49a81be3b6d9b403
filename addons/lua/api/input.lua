section("Input", "Each thread sees every press and release exactly once. See [Input](input.md).")

local buttons, axes, sources = {}, {}, {}

local function add(list, name, constant)
    list[#list + 1] = {name, constant}
end

local function add_button(name, constant)
    add(buttons, name, constant)
    add(sources, name, constant)
end

local KEYS = [[
    enter escape backspace tab space minus equals left_bracket right_bracket backslash semicolon apostrophe grave comma
    period slash caps_lock insert home page_up delete end page_down right left down up left_ctrl left_shift left_alt
    left_super right_ctrl right_shift right_alt right_super]]
local MOUSE = "left middle right back forward"
local PAD = "a b x y back guide start left_stick right_stick left_shoulder right_shoulder up down left right"
local AXES = "left_x left_y right_x right_y left_trigger right_trigger"

for key in ("abcdefghijklmnopqrstuvwxyz0123456789"):gmatch(".") do add_button(key, "AMC_KEY_" .. key:upper()) end
for number = 1, 12 do add_button("f" .. number, "AMC_KEY_F" .. number) end
for key in KEYS:gmatch("%S+") do add_button(key, "AMC_KEY_" .. key:upper()) end
for button in MOUSE:gmatch("%S+") do add_button("mouse_" .. button, "AMC_MOUSE_" .. button:upper()) end
for index, pad in ipairs{"pad_", "pad2_", "pad3_", "pad4_"} do
    for button in PAD:gmatch("%S+") do
        add_button(pad .. button, ("AMC_PAD_BUTTON(%d, AMC_PAD_%s)"):format(index - 1, button:upper()))
    end
    for axis in AXES:gmatch("%S+") do
        local constant = ("AMC_PAD_AXIS(%d, AMC_AXIS_%s)"):format(index - 1, axis:upper())
        add(axes, pad .. axis, constant)
        add(sources, pad .. axis .. "+", "AMC_AXIS_PLUS(" .. constant .. ")")
        add(sources, pad .. axis .. "-", "AMC_AXIS_MINUS(" .. constant .. ")")
    end
end

local function listed(prefix, words)
    return (words:match("^%s*(.*)"):gsub("%S+", "`" .. prefix .. "%0`"):gsub("%s+", ", "))
end

enum("Button", "amc_button", nil, buttons, {is_numbered = true, doc = ([[
    A key is a place on the keyboard, named as on a US layout: `a` to `z`, `0` to `9`, `f1` to `f12`, %s. Any other is
    its USB usage id, as an integer. The mouse has %s. The first controller has %s, and the others have `pad2_a` and
    so on, up to `pad4_`.]]):format(listed("", KEYS), listed("mouse_", MOUSE), listed("pad_", PAD))})
enum("Axis", "amc_axis", nil, axes, {doc = ("The first controller has %s."):format(listed("pad_", AXES))})
enum("Source", "amc_input_source", nil, sources, {is_numbered = true,
    doc = "A source is a Button, or one half of an Axis, such as `pad_left_x-` or `pad_right_trigger+`."})
enum("InputType", "amc_input_type", "AMC_INPUT_", "press release mouse wheel axis resize text focus_lost focus_gained")
record("InputEvent", "amc_input_event", "This is one event from a device.", {
    {"type: InputType", required = true},
    {"button: Button", "This was pressed or released."}, {"axis: Axis", "This moved."},
    {"value: Vec2", "This is the mouse's position, the wheel's turn, the window's size, or in x an axis's value."},
    {"character: u32", "This code point was typed."},
})

local both = {both = true}
func("amc.input.held(button: Button) -> boolean", "Returns whether a button is down.", both)
func("amc.input.pressed(button: Button) -> boolean", "Returns whether it went down since the last frame or tick.", both)
func("amc.input.released(button: Button) -> boolean", "Returns whether it went up since the last frame or tick.", both)
func("amc.input.presses(button: Button) -> integer", "Returns how many times it went down.",
    {c = "amc_input_pressed", both = true})
func("amc.input.mouse() -> Vec2", "Returns the mouse's position on the screen.", both)
func("amc.input.wheel() -> Vec2", "Returns how many notches the wheel turned.", both)
func("amc.input.axis(axis: Axis) -> number", "Returns a stick's position from -1 to 1, or a trigger's from 0.", both)
func("amc.input.focused() -> boolean", "Returns whether the window has the keyboard.", both)
func("amc.input.text() -> string", "Returns what was typed. Text comes only while the script keeps asking.", both)
func("amc.input.edit(text: string, most_bytes?: size) -> string",
    "Returns the text with what was typed and erased, up to 255 bytes by default.",
    {glue = true, both = true, defaults = {most_bytes = "255"}})
func("amc.input.any_pressed() -> Source?", "Returns something that went down in this frame, for a new binding.")
func("amc.input.name(source: Source) -> string", "Returns a name to show the player.", both)
func("amc.input.consume(button: Button) -> boolean",
    "Hides this frame's presses from later updates and ticks, and returns whether there were any.", {changes = true})
func("amc.input.swallow(source: Source) -> boolean", "Does the same, until the player lets it go.", {changes = true})
func("amc.input.inject(event: InputEvent)", "Adds an event to the next frame, as a test does.", {glue = true})

func("amc.action.bind(name: string, sources: Source[], dead_zone?: number)",
    "Makes an action of up to eight sources, or binds it again.", {glue = true})
func("amc.action.binding(name: string) -> Source[], number", "Returns an action's sources and its dead zone.",
    {glue = true, pushes = true})
func("amc.action.held(name: string) -> boolean", "Returns whether any of an action's sources is down.", both)
func("amc.action.pressed(name: string) -> boolean", "Returns whether it went down since the last frame or tick.", both)
func("amc.action.released(name: string) -> boolean", "Returns whether it went up since the last frame or tick.", both)
func("amc.action.value(name: string) -> number", "Returns how far it is pushed, from 0 to 1.", both)
func("amc.action.swallow(name: string) -> boolean", "Swallows each of its sources, and returns whether it was pressed.",
    {changes = true})
