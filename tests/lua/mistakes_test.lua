-- A mistake is an error that names its place and the remedy, in a script's terms, and changes nothing.
local check = require "check"
local case, refuses = check.case, check.refuses
local world = amc.world

-- The method of a new Controlee refuses a descriptor.
local function refuses_to(method, text, desc)
    local thing = world:add()
    refuses(("Controlee:%s: %s"):format(method, text), thing[method], thing, desc)
end

case("an_unknown_key_gets_the_nearest", function()
    refuses("Manager:add: ControleeDesc has no field `positon`; did you mean `position`?", world.add, world, {positon = 1})
    refuses("has no field `x`; write position = {x, y}", world.add, world, {x = 1})
    refuses("has no field [1]", world.add, world, {1, 2})
    refuses_to("add_sprite", "SpriteDesc has no field `colour`; did you mean `color`?", {colour = "red"})
    refuses_to("add_body", "BodyDesc has no field `fixedRotation`; did you mean `fixed_rotation`?", {fixedRotation = true})
    refuses_to("add_body", "shapes[2].material has no field `fiction`; did you mean `friction`?",
        {shapes = {amc.circle(1), amc.circle(1, {material = {fiction = 1}})}})
    refuses_to("add_machine", "states.idle has no field `entre`; did you mean `enter`?", {states = {idle = {entre = print}}})
    refuses_to("add_timer", "TimerDesc has no field `finish`; a timer's hook is `fire`", {finish = print})
end)

case("an_unknown_word_gets_the_nearest", function()
    refuses_to("add_body", "type cannot be `statik`; did you mean `static`?", {type = "statik"})
    refuses_to("add_sprite", "color cannot be `gray`; did you mean `grey`?", {color = "gray"})
    refuses_to("add_machine", "state cannot be `idel`; did you mean `idle`?", {state = "idel", states = {idle = {}}})
    refuses("button cannot be `return`; did you mean `enter`?", amc.input.held, "return")
    refuses("button cannot have a zero byte", amc.input.held, "a\0b")
    refuses("amc.camera has no `setZoom`; did you mean `set_zoom`?", function() return amc.camera.setZoom end)
    refuses("amc has no hook `udpate`; did you mean `update`?", function() amc.udpate = print end)
    refuses("a Manager has no `cuont`; did you mean `count`?", function() return world.cuont end)
    refuses("`position` cannot be set on a Controlee; call set_position", function() world:add().position = 1 end)
    refuses("a Controlee has no `health`; your own values are in its `data`", function() return world:add().health end)
end)

case("a_wrong_type_is_named", function()
    local thing = world:add()
    refuses("self must be a Controlee, and not the number 1; call it with a colon", thing.set_angle, 1)
    refuses('angle must be a number, and not the string "1"', thing.set_angle, thing, "1")
    refuses("parent must be a Controlee, and not a Manager", thing.set_parent, thing, world)
    refuses("visible must be a boolean, and not nil", thing.set_visible, thing)
    refuses("position must be a Vec2 or 2 numbers, but number 2 is missing", thing.set_position, thing, 1)
    refuses("position must be a vector {x, y}, with a number for each", thing.set_position, thing, {1, 2, 3})
    refuses("too many arguments, from the number 2 on", thing.set_angle, thing, 1, 2)
    refuses_to("add_sprite", "frame must be a whole number, and not the number 1.5", {frame = 1.5})
    refuses_to("add_sprite", "color[1] must be a number from 0 to 1, and not the number 255", {color = {255, 0, 0}})
    refuses_to("add_sprite", "color has more than four parts", {color = {1, 1, 1, 1, 1}})
    refuses_to("add_control", "update must be a function, and not true", {update = true})
    refuses_to("add_body", "shapes must be a list without gaps or names", {shapes = amc.circle(1)})
    refuses("amc.wait: it takes seconds, a Tween, a function or nothing, and not a string", amc.wait, "1")
    refuses("amc.circle: `more` cannot replace `radius`", amc.circle, 1, {radius = 2})
end)

case("zero_and_empty_are_never_taken_for_a_default", function()
    local tiling = {columns = 1, rows = 1}
    refuses_to("add_body", "mass cannot be 0; leave it out for the default", {mass = 0})
    refuses_to("add_body", "filter.categories cannot be 0", {filter = {categories = 0}})
    refuses_to("add_grid", "cells cannot be empty", {tiling = tiling, cells = {}})
    refuses_to("add_grid", "kinds[1].shapes cannot be empty", {tiling = tiling, kinds = {{shapes = {}}}})
    refuses_to("add_tile_layer", "tiles[1].size cannot have a part that is 0", {tiling = tiling, tiles = {{size = {0, 1}}}})
    refuses("tiling.cell_size cannot have a part that is 0", amc.cell.at, {columns = 1, rows = 1, cell_size = {0, 0}}, 0, 0)
    refuses("sleep_after cannot be 0", amc.physics.add, {sleep_after = 0})
    refuses("area has no width", amc.camera.set_bounds, 0, 0, 0, 0)
    refuses("sources[1] must be a Source, and not the number 0", amc.action.bind, "go", {0})
end)

case("amcs_own_refusals_are_in_a_scripts_terms", function()
    refuses_to("add_body", "shapes[2].radius is -1", {shapes = {amc.circle(1), amc.circle(-1)}})
    refuses_to("add_body", "shape.points[3] is", {shape = amc.polygon{{0, 0}, {1, 0}, {0, 1e9}}})
    refuses_to("add_body", "the length of shape.points is 2", {shape = amc.polygon{{0, 0}, {1, 0}}})
    refuses_to("add_body", 'mover is set, but type is not "mover"', {mover = {step_height = 1}})
    refuses_to("add_sprite", 'no texture has the id "a[0]"; load it with amc.texture.load', {texture = "a[0]"})
    refuses_to("add_tween", "angle is inf", {angle = math.huge})
    refuses_to("add_tween", "the target is (inf, 0)", {position = {math.huge, 0}})
    refuses_to("add_tween", "`from` and `change` go only with `to`, and not with `angle`", {from = 0, angle = 1})
    refuses_to("add_tween", "a tween has one of", {angle = 1, scale = {1, 1}})
    refuses_to("add_grid", "cells has 1 items, but 2 columns and 1 rows need 2",
        {tiling = {columns = 2, rows = 1}, cells = {1}})
    local sprite = world:add():add_sprite()
    refuses("Sprite:play: keyframes is missing or empty", sprite.play, sprite, {keyframes = {}})
    refuses("event.button is missing", amc.input.inject, {type = "press"})
    refuses("it must be a Button, or one half of an Axis", amc.action.bind, "go", {-1})
    refuses("pixels has 3 bytes, but 1 by 1 pixels need 4", amc.texture.load,
        {id = "a", pixels = "rgb", width = 1, height = 1})
    refuses("amc.level.load: cannot read", amc.level.load, "missing.tmx")
end)

case("a_stale_handle_says_what_was_removed", function()
    local thing = world:add()
    local body, sprite, machine = thing:add_body{}, thing:add_sprite(), thing:add_machine{states = {}}
    thing:remove()
    check.wait_frames(4)
    refuses("Controlee:position: the Controlee has been removed", thing.position, thing)
    refuses("Controlee:angle: the Controlee has been removed", thing.angle, thing)
    refuses("Body:set_velocity: the body has been removed", body.set_velocity, body, 0, 0)
    refuses("Sprite:describe: the sprite has been removed", sprite.describe, sprite)
    refuses("Machine:state: the state machine has been removed", machine.state, machine)
end)

case("a_call_in_the_wrong_place_says_where_it_belongs", function()
    local body = world:add():add_body{}
    refuses("Body:apply_force belongs in a tick hook", body.apply_force, body, 1, 0)
    refuses("amc.draw_circle: it belongs in the draw hook", amc.draw_circle, 0, 0, 1)
    refuses("there is a PhysicsManager already", amc.physics.add)
    refuses("the window is open already", amc.renderer.add)
end)

case("an_error_has_the_scripts_line_and_adds_nothing", function()
    local thing = world:add()
    local line = debug.getinfo(1, "l").currentline + 1
    refuses(("mistakes_test.lua:%d: "):format(line), function() thing:add_body{shape = amc.circle(-1)} end)
    refuses("position", world.add, world, {position = {0 / 0, 0}, cleanup = error})
    check.same({world:controlees(), thing:body()}, {{thing}})
end)

check.run()
