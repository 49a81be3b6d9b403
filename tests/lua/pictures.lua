-- Draws one thing in each square of a grid, and prints the colours that some pixels must then have, as "x y #rrggbb name".
-- A colour that begins with ! is one that the pixel must not have.
local SIDE, COLUMNS = 20, 8
local RED, BLUE, BACK = "#ff0000", "#0000ff", "#004000"

amc.renderer.add{width = SIDE * COLUMNS, height = SIDE * 3}
amc.renderer.set_background(BACK)
amc.profile.show(false)
amc.texture.load{id = "pair", pixels = "\255\0\0\255\0\0\255\255", width = 2, height = 1, columns = 2, nearest = true}
-- A world unit is a pixel, and the origin is the top left corner.
amc.camera.fit(0, -SIDE * 3, SIDE * COLUMNS, SIDE * 3)

local squares = {}

-- `draw` is given the square's corner on the screen. Each probe is {x, y, colour}, from that corner.
local function square(name, probes, draw)
    local corner = amc.vec2(#squares % COLUMNS * SIDE, #squares // COLUMNS * SIDE)
    for _, probe in ipairs(probes) do
        print(("%d %d %s %s"):format(corner.x + probe[1], corner.y + probe[2], probe[3], name))
    end
    squares[#squares + 1] = function() return draw and draw(corner) end
    return amc.world:add{position = amc.screen_to_world(corner + {10, 10})}
end

square("rect", {{2, 3, RED}, {11, 7, RED}, {12, 7, BACK}, {2, 8, BACK}}, function(at)
    amc.draw_rect(at.x + 2, at.y + 3, 10, 5, RED)
end)
square("rounded_rect", {{10, 1, "#ffffff"}, {1, 1, BACK}}, function(at) amc.draw_rounded_rect({at.x, at.y, 20, 20}, 8) end)
square("gradient", {{5, 0, "#f90006"}, {5, 19, "#0600f9"}}, function(at)
    amc.draw_gradient({min = at, max = at + {20, 20}}, RED, BLUE)
end)
square("circle", {{14, 10, RED}, {17, 10, BACK}}, function(at) amc.draw_circle(at + {10, 10}, 6, RED) end)
square("ring", {{16, 10, RED}, {10, 10, BACK}}, function(at) amc.draw_ring(at + {10, 10}, 6, 4, RED) end)
square("line", {{10, 11, RED}, {10, 14, BACK}}, function(at) amc.draw_line(at + {2, 10}, at + {18, 10}, 6, RED) end)

local function triangle(at)
    return {at + {3, 3}, at + {17, 3}, at + {3, 17}}
end

square("polygon", {{7, 7, RED}, {14, 14, BACK}}, function(at) amc.draw_polygon(triangle(at), RED) end)
square("polyline", {{10, 3, RED}, {3, 9, BACK}}, function(at) amc.draw_polyline(triangle(at), 3, RED) end)
square("outline", {{3, 9, RED}, {7, 7, BACK}}, function(at) amc.draw_outline(triangle(at), 3, RED) end)
square("turned sprite", {{10, 3, BLUE}, {3, 10, BACK}}, function(at)
    amc.draw_sprite({texture = "pair", frame = 1, size = {18, 4}}, at + {10, 10}, math.pi / 2)
end)
square("sizes of zero", {{10, 10, BACK}}, function(at)
    amc.draw_sprite({size = {0, 18}}, at + {10, 10})
    amc.draw_text("|", {position = at + {10.5, 10}, anchor = {0.5, 0.5}, size = 0})
end)
square("text", {{10, 10, RED}, {2, 10, BACK}}, function(at)
    amc.draw_text("|", {position = at + {10.5, 10}, anchor = {0.5, 0.5}, color = RED, outline = 2, outline_color = RED})
end)
square("layers", {{10, 10, RED}}, function(at)
    amc.draw_in_world(2)
    amc.draw_circle(amc.screen_to_world(at + {10, 10}), 5, RED)
    amc.draw_in_world(1)
    amc.draw_circle(amc.screen_to_world(at + {10, 10}), 5, BLUE)
end)
square("sprite", {{14, 10, RED}, {17, 10, BACK}}):add_sprite{texture = "pair", width = 10}
square("transparent sprite", {{10, 10, BACK}}):add_sprite{size = {10, 10}, color = {0, 0, 0, 0}}
square("tiles", {{12, 12, "#000080"}, {17, 12, "#800000"}, {12, 17, BACK}}):add_tile_layer{
    tiling = {columns = 2, rows = 2, cell_size = {5, 5}}, texture = "pair", cells = {2, 1, 0, 0}}:set_color "#808080"
square("draw hook", {{10, 10, BLUE}}):add_control{draw = function(self)
    amc.draw_circle(self:owner():position(), 5, BLUE)
end}
square("debug_draw", {{10, 10, "!" .. BACK}, {1, 1, BACK}}, function()
    amc.draw_in_world()
    amc.physics.debug_draw()
end):add_body{shape = amc.box(10, 10)}

function amc.draw()
    for _, draw in ipairs(squares) do
        amc.draw_on_screen()
        draw()
    end
end
