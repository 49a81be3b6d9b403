-- A script on the Lua API of 1.1.0. With the argument `write` it makes the save that it otherwise reads.
local RECORD = {name = "Zoë\n", scores = {10, 2.5, -0.0}, at = amc.vec2(1, -2), [true] = math.huge, [3] = {}}
if ... == "write" then assert(amc.save.write("record", RECORD)) end
local record = assert(amc.save.read("record"))
assert(record.name == RECORD.name and record.at == RECORD.at and record[true] == math.huge and next(record[3]) == nil)
assert(math.type(record.scores[1]) == "integer" and record.scores[2] == 2.5 and 1 / record.scores[3] < 0)

local KICK, heard = 3, {}

local function note(what)
    heard[what] = true
end

function amc.initialize()
    amc.physics.add{gravity = {0, -10}}
    amc.renderer.add{title = "1.1.0", background = {0, 0, 0.2}}
    amc.action.bind("kick", {"space", "pad_a"})
    amc.world:add{position = {0, -1}}:add_body{type = "static", shape = amc.box(40, 1), material = {friction = 1}}

    local herd = amc.manager.add{id = "herd", late_update = function() note "late_update" end}
    local ball = herd:add{name = "ball", position = {x = 0, y = 1}, data = {lives = 3}}
    ball:add_body{shapes = {amc.circle(0.5)}}
    ball:add_sprite{round = true, color = "#ff8000"}
    local control = ball:add_control{
        input = {way = 1}, state = {kicks = 0},
        refresh = function(tick)
            if not amc.action.pressed("kick") then return end
            tick:body():set_velocity(KICK * tick.input.way, 0)
            tick.state.kicks = tick.state.kicks + 1
            tick:send "kicked"
        end,
        message = function(_, value) note(value) end,
        contact_begin = function(_, contact) note("shape " .. contact.shape) end,
    }
    ball:add_machine{state = "still", states = {still = {}, moving = {enter = function() note "moving" end}},
        rule = function() return ball:body():velocity().x < -1 and "moving" or nil end}
    amc.camera.follow(ball)

    ball:start(function(self)
        amc.wait(1)
        assert(amc.query.ray(0, 5, 0, -5).controlee == self and self.data.lives == 3)
        control:set_input{way = -1}
        amc.input.inject{type = "press", button = "space"}
        assert(amc.wait(self:add_tween{scale = {2, 2}, seconds = 0.2, easing = "out_quad"}))
        assert(control:state().kicks == 1 and self:position().x < 0)
        amc.snapshot.take "here"
        amc.wait()
        if not heard.back then amc.snapshot.restore("here", "back") end
    end)
end

function amc.restored(value)
    note(value)
    amc.stop()
end

function amc.draw()
    amc.draw_on_screen()
    amc.draw_rect(0, 0, 100, 30, "blue")
    amc.draw_text(42, {position = {4, 4}})
end

function amc.closing()
    local words = {}
    for word in pairs(heard) do table.insert(words, word) end
    assert(table.concat(words, ", ") == "back, kicked, late_update, moving, shape 0")
    print "passed"
end
