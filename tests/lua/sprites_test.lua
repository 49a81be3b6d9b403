-- Textures, sprites, animations, text and the camera, as far as a script can see them. pictures_test.sh has the pixels.
local check = require "check"
local case, equal, near, same, vector = check.case, check.equal, check.near, check.same, check.vector

local renderer = amc.renderer.add{width = 400, height = 200}
local PIXELS = ("\255"):rep(4 * 12 * 2)
amc.texture.load{id = "strip", pixels = PIXELS, width = 12, height = 2, columns = 3}

case("a_texture_is_cut_into_frames", function()
    same({amc.texture.size("strip"), amc.texture.frame_count("strip")}, {amc.vec2(4, 2), 3})
    equal(amc.texture.load{id = "parts", pixels = PIXELS, width = 12, height = 2,
        frames = {{x = 1, width = 5, height = 1}, {width = 1, height = 1}}}, "parts")
    same({amc.texture.size("parts"), amc.texture.frame_count("parts")}, {amc.vec2(5, 1), 2})
    local id = amc.texture.load("../render/images/rgb.png")
    same({id, amc.texture.is_loaded(id)}, {"../render/images/rgb.png", true})
    amc.texture.unload(id)
    equal(amc.texture.is_loaded(id), false)
end)

case("a_sprite_describes_itself_as_it_is", function()
    local thing = amc.world:add()
    local sprite = thing:add_sprite{round = false, additive = true}
    sprite:set_texture("strip", 2)
    sprite:set_size(3, 4)
    sprite:set_pivot(0, -0.5)
    sprite:set_color("#102030")
    sprite:set_flash(0.5)
    sprite:set_layer(-2)
    local expected = {texture = "strip", frame = 2, size = amc.vec2(3, 4), pivot = amc.vec2(0, -0.5), color = "#102030ff",
        flash = 0.5, layer = -2, round = false, on_screen = false, additive = true}
    same(sprite:describe(), expected)
    same(thing:add_sprite(expected):describe(), expected)
    same({thing:sprite(), sprite:owner()}, {sprite, thing})
    sprite:set_texture()
    equal(sprite:describe().texture, nil)
    sprite:remove()
    assert(not sprite:is_alive() and thing:sprite() ~= sprite)
end)

case("a_side_follows_the_other_only_if_it_is_left_out", function()
    local function size_of(desc)
        desc.texture = "strip"
        return amc.world:add():add_sprite(desc):describe().size
    end
    vector(size_of{}, 2, 1)
    vector(size_of{width = 6}, 6, 3)
    vector(size_of{height = 6}, 12, 6)
    vector(size_of{width = 1, height = 6}, 1, 6)
    vector(size_of{size = {0, 6}}, 0, 6)
    vector(size_of{width = 0}, 0, 0)
    check.refuses("size is in place of width and height", size_of, {size = {1, 1}, width = 1})
    equal(amc.world:add():add_sprite{color = {0, 0, 0, 0}}:describe().color, "#00000000")
end)

case("an_animation_shows_its_keyframes_and_tells_of_each_round", function()
    local sprite, shown, rounds = amc.world:add():add_sprite{texture = "strip"}, {}, 0
    local keyframes = {{frame = 2, seconds = 0.1}, {frame = 1, seconds = 0.1}}
    sprite:play{keyframes = keyframes, speed = 2, start = 0.01, finish = function(self, count)
        equal(self, sprite)
        rounds = rounds + count
    end}
    for index = 1, 13 do
        shown[index] = sprite:describe().frame
        amc.wait()
    end
    same({table.concat(shown), rounds, sprite:is_playing()}, {"2221112221112", 2, true})
    sprite:stop()
    equal(sprite:is_playing(), false)
    sprite:play{keyframes = keyframes, mode = "once"}
    check.wait_until(function() return not sprite:is_playing() end)
    same({sprite:describe().frame, rounds}, {1, 2})
end)

case("text_is_measured", function()
    local measure = amc.text.measure
    local size = measure("12.5")
    equal(size.y, 24)
    equal(measure(12.5), size)
    vector(measure("12.5", {size = 48}), 2 * size.x, 48)
    vector(measure("12.5 12.5", {wrap_width = size.x + 1}), size.x, 48)
    vector(measure("12.5", {size = 0}), 0, 0)
    amc.font.load("sans", "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
    assert(measure("12.5", {font = "sans"}).x ~= size.x)
end)

case("the_window_keeps_what_it_is_told", function()
    equal(amc.manager.find("Renderer"), renderer)
    vector(amc.window.size(), 400, 200)
    amc.window.set_title(12)
    amc.window.show_cursor(false)
    equal(amc.window.is_fullscreen(), false)
    amc.window.set_fullscreen(true)
    equal(amc.window.is_fullscreen(), true)
end)

case("the_camera_maps_the_world_to_the_screen", function()
    local camera = amc.camera
    camera.set_position(1, 2)
    camera.set_zoom(10)
    same({camera.position(), camera.zoom(), camera.view()}, {amc.vec2(1, 2), 10.0, amc.rect(-19, -8, 40, 20)})
    vector(amc.world_to_screen(2, 3), 210, 90)
    camera.set_angle(math.pi / 2)
    equal(camera.angle(), math.pi / 2)
    vector(amc.screen_to_world(210, 100), 1, 3)
    camera.set_angle(0)
    camera.fit(0, 0, 10, 10)
    same({camera.position(), camera.zoom()}, {amc.vec2(5, 5), 20.0})
    camera.set_parallax(-1, 0.5, 0)
    same({camera.parallax(-1), camera.parallax(0)}, {amc.vec2(0.5, 0), amc.vec2(1, 1)})
end)

case("the_camera_follows_within_its_limits", function()
    local camera, hero = amc.camera, amc.world:add{position = {50, 0}}
    local function after_a_move_to(x)
        hero:set_position(x, 0)
        check.wait_frames(2)
        return camera.position()
    end
    camera.follow(hero)
    camera.set_offset(0, 1)
    vector(after_a_move_to(60), 60, 1)
    camera.set_dead_zone(4, 4)
    vector(after_a_move_to(65), 63, 1)
    camera.set_bounds(0, -50, 100, 100)
    vector(after_a_move_to(200), 90, 1)
    camera.set_bounds()
    vector(after_a_move_to(300), 298, 1)
    camera.follow()
    vector(after_a_move_to(0), 298, 1)
    camera.shake(1, 1)
    check.wait_frames(2)
    local shift = amc.screen_to_world(200, 100) - camera.position()
    assert(shift:length() > 0)
    near(shift:length(), 0, 1.5)
end)

check.run()
