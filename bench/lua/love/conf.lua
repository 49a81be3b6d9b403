-- LÖVE runs with no window, and with only the modules that main.lua needs.
-- luacheck: globals love
function love.conf(settings)
    for name in pairs(settings.modules) do settings.modules[name] = name == "physics" or name == "timer" end
end
