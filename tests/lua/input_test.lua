-- Keys, the mouse, controllers, typed text and actions, on both threads.
local check = require "check"
local case, equal, same, vector = check.case, check.equal, check.same, check.vector
local input, action = amc.input, amc.action

local function happen(...)
    for _, event in ipairs{...} do input.inject(event) end
    amc.wait()
end

local function press(button) return {type = "press", button = button} end
local function release(button) return {type = "release", button = button} end

case("a_press_is_seen_in_one_frame", function()
    local function seen() return {input.held("a"), input.pressed("a"), input.released("a"), input.presses("a")} end
    happen(press "a", release "a", press "a")
    same(seen(), {true, true, true, 2})
    same({input.any_pressed(), input.held(4), input.held("b")}, {"a", true, false})
    happen()
    same({seen(), input.any_pressed()}, {{true, false, false, 0}})
    happen(release "a")
    same(seen(), {false, false, true, 0})
end)

case("names_reach_their_buttons", function()
    for name, shown in pairs{["0"] = "0", f12 = "F12", ["end"] = "End", mouse_right = "Mouse Right",
        ["pad_left_y+"] = "Pad Left Stick Up", pad2_a = "Pad 2 A"} do
        equal(input.name(name), shown)
    end
end)

case("the_mouse_the_sticks_and_the_focus_are_seen", function()
    happen({type = "mouse", value = {30, 40}}, {type = "wheel", value = {0, 2}}, {type = "focus_lost"},
        {type = "axis", axis = "pad2_left_x", value = {-1, 0}})
    vector(input.mouse(), 30, 40)
    vector(input.wheel(), 0, 2)
    same({input.focused(), input.axis("pad2_left_x"), input.axis("pad_left_x")}, {false, -1.0, 0.0})
    happen{type = "focus_gained"}
    equal(input.focused(), true)
end)

case("typed_text_edits_a_field", function()
    happen({type = "text", character = 8}, {type = "text", character = 0xE9}, {type = "text", character = 33})
    same({input.text(), input.edit("ab"), input.edit("ab", 3), input.edit("", 0)}, {"é!", "aé!", "aé", ""})
end)

case("consumed_and_swallowed_presses_are_hidden", function()
    happen(press "x", press "y")
    same({input.consume("x"), input.consume("x"), input.pressed("x"), input.held("x")}, {true, false, false, true})
    same({input.swallow("y"), input.held("y")}, {true, false})
    happen(release "x", release "y")
end)

case("an_action_follows_any_of_its_sources", function()
    action.bind("go", {"space", "pad_left_x+", 100}, 0.5)
    same({action.binding("go")}, {{"space", "pad_left_x+", 100}, 0.5})
    local function seen() return {action.held("go"), action.pressed("go"), action.released("go"), action.value("go")} end
    happen(press(100))
    same(seen(), {true, true, false, 1.0})
    happen(release(100), {type = "axis", axis = "pad_left_x", value = {0.75, 0}})
    check.near(action.value("go"), 0.5, 0.1)
    happen{type = "axis", axis = "pad_left_x", value = {0, 0}}
    equal(action.held("go"), false)
    happen(press "space")
    equal(action.swallow("go"), true)
    same(seen(), {false, false, false, 0.0})
    action.bind("go", {})
    same({action.binding("go")}, {{}, 0.0})
end)

case("a_tick_sees_the_same_input", function()
    action.bind("fire", {"f"})
    local control = amc.world:add():add_control{refresh = function(tick)
        if not input.pressed("f") then return end
        tick.state = {input.held("f"), input.released("f"), input.presses("f"), input.mouse(), input.wheel(),
            input.axis("pad2_left_x"), input.focused(), input.text(), input.edit("a"), input.name("f"),
            action.held("fire"), action.pressed("fire"), action.released("fire"), action.value("fire")}
    end}
    happen(press "f", {type = "wheel", value = {1, 0}}, {type = "text", character = 102})
    check.wait_until(function() return control:state() end)
    same(control:state(), {true, false, 1, amc.vec2(30, 40), amc.vec2(1, 0), -1.0, true, "f", "af", "F",
        true, true, false, 1.0})
end)

check.run()
