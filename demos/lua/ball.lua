amc.physics.add{gravity = {0, -10}}
amc.renderer.add{title = "Press Space"}

local ground = amc.world:add{position = {0, -6}}
ground:add_body{type = "static", shape = amc.box(20, 1), material = {elasticity = 1}}
ground:add_sprite{size = {20, 1}, color = "green"}

local ball = amc.world:add{position = {0, 4}}
ball:add_body{shape = amc.circle(0.5), material = {elasticity = 0.7}}
ball:add_sprite{round = true, color = "orange"}
ball:add_control{refresh = function(tick) -- This runs on the physics thread, once a tick.
    if amc.input.pressed("space") then tick:body():set_velocity(0, 12) end
end}
