-- Tile layers, grids, and levels from Tiled's maps.
local check = require "check"
local case, equal, same, vector = check.case, check.equal, check.same, check.vector

case("cells_count_from_the_top_left", function()
    local tiling = {columns = 4, rows = 4, cell_size = {2, 1}}
    vector(amc.cell.center(tiling, 3, 1), 7, -1.5)
    same(amc.cell.at(tiling, 7, -1.5), {column = 3, row = 1})
    tiling.orientation = "isometric"
    same(amc.cell.at(tiling, amc.cell.center(tiling, {column = 1, row = 2})), {column = 1, row = 2})
end)

case("a_tile_layer_keeps_its_cells", function()
    local thing = amc.world:add()
    local layer = thing:add_tile_layer{tiling = {columns = 3, rows = 2}, tiles = {{}, {}}, cells = {1, 0, 0, 0, 0, 2}}
    same({thing:tile_layer(), layer:owner(), layer:cell(0, 0), layer:cell{2, 1}, layer:cell(9, 9)}, {layer, thing, 1, 2, 0})
    local twin = thing:add_tile_layer{tiling = layer:tiling(), tiles_of = layer}
    same(twin:tiling(), {columns = 3, rows = 2, cell_size = amc.vec2(1, 1), orientation = "orthogonal",
        hexagon_side = 0.0, stagger_even = false})
    twin:set_cell(1, 0, 0x80000002)
    equal(twin:cell(1, 0), 0x80000002)
    layer:remove()
    same({layer:is_alive(), thing:tile_layer()}, {false, twin})
end)

case("a_grid_collides_by_its_kinds", function()
    local grid = amc.world:add():add_grid{tiling = {columns = 4, rows = 1}, cells = {0, 1, 2, 3},
        kinds = {{empty = true}, {shape = amc.circle(0.25), filter = {categories = 2}}, {}}}
    local hit = amc.query.ray(0, -0.5, 9, -0.5)
    same({hit.body, hit.shape, hit.distance, grid:cell(3, 0)}, {grid, 2, 2.25, 3})
    equal(amc.query.ray(0, -0.5, 9, -0.5, {categories = 1}).distance, 3)
    grid:set_cell(1, 0, 3)
    equal(amc.query.ray(0, -0.5, 9, -0.5).distance, 1)
end)

case("properties_become_lua_values", function()
    local level = amc.level.load("data/room.tmx")
    local info = amc.level.describe(level)
    same({info.bounds, info.background, info.pixels_per_unit, info.class_name},
        {amc.rect(0, -3, 4, 3), "#102030ff", 16.0, "room"})
    equal(amc.music.load{id = "tune", path = info.properties.music}, "tune")
    info.properties.music = nil
    same(info.properties, {title = "Café", lives = -3, gravity = 9.5, dark = false, sky = "#11223380",
        start = amc.level.find(level, "door"), stats = {speed = 2.5}, waves = {10, {"calm"}}})
    level:remove()
end)

case("objects_meet_the_hooks_of_their_classes", function()
    local met = {}
    local level = amc.level.load{path = "data/room.tmx", id = "room", position = {10, 0}, pixels_per_unit = 8, classes = {
        a = function(object) met.door = object end,
        gem = {no_sprite = true, hook = function(object) met.coin = object end},
        [""] = function(object) met.path = object end,
    }}
    equal(amc.manager.find("room"), level)
    local door = met.door
    same({door.controlee:name(), door.layer:name(), door.id, door.shape, door.position, door.size, door.properties},
        {"door", "things", 1, "rectangle", amc.vec2(13, -2), amc.vec2(2, 4), {sensor = true}})
    same(amc.level.object_of(door.controlee), door)
    equal(amc.query.point(13, -2, {sensors = true})[1].controlee, door.controlee)
    same({met.coin.shape, met.coin.controlee:sprite()}, {"tile"})
    same(met.path.points, {amc.vec2(10, -2), amc.vec2(14, -4)})
    same({amc.level.object_of(door.layer), amc.level.layer_of(door.controlee), amc.level.layer_of(door.layer).tiling}, {})
    level:remove()
    equal(door.controlee:is_alive(), false)
end)

case("a_tile_changes_with_its_collision", function()
    local level = amc.level.load("data/room.tmx")
    local walls, coin = amc.level.find(level, "walls"), amc.level.find(level, "coin")
    local layer = amc.level.layer_of(walls)
    same({layer.controlee, layer.class_name, layer.properties.depth, layer.tiling.columns}, {walls, "solid", 2, 4})
    local tile = amc.level.tile_at(walls, 3.2, -2.2)
    same({tile.cell, tile.center, tile.id, tile.class_name}, {{column = 3, row = 2}, amc.vec2(3.5, -2.5), 1, "stone"})
    equal(amc.query.ray(3.5, 0, 3.5, -9).distance, 2)
    amc.level.set_tile(walls, tile.center, amc.level.find_tile(level, "gem"))
    same({amc.level.tile_at(walls, tile.center).class_name, amc.query.ray(3.5, 0, 3.5, -9)}, {"gem"})
    local frame = coin:sprite():describe().frame
    amc.level.show_tile(coin, 1)
    equal(coin:sprite():describe().frame, frame - 1)
    same({amc.level.find_tile(level, "none"), amc.level.find(level, "none")}, {0})
    level:remove()
end)

case("every_object_of_a_real_level_is_described", function()
    local level, count = amc.level.load("../../demos/quest/data/hills.tmx"), 0
    for _, controlee in ipairs(level:controlees()) do
        local described = amc.level.object_of(controlee) or amc.level.layer_of(controlee)
        if described and described.controlee == controlee and described.id then count = count + 1 end
    end
    local _, in_file = assert(io.open(amc.path("../../demos/quest/data/hills.tmx"))):read("a"):gsub("<object id=", "")
    equal(count, in_file)
    level:remove()
end)

check.run()
