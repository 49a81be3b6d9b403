# An error in any hook that the API describes ends a headless run with status 1, and gives its file, line and traceback.
. "$(dirname "$0")/common.sh"

lua5.4 - "$AMC_SOURCE/addons/lua" >hooks <<'LUA'
local model = dofile(arg[1] .. "/generator/model.lua")(arg[1] .. "/api")
for _, hook in ipairs(model.hooks) do print(hook.path) end
for _, record in ipairs(model.type_list) do
    for _, field in ipairs(record.fields or {}) do
        if field.type.name == "function" then print(record.name .. "." .. field.name) end
    end
end
LUA
has hooks amc.closing ControlDesc.separate

expect 0 amc-lua "$here/hooks.lua" --headless --screenshot last.png
while read -r hook; do
    expect 1 amc-lua "$here/hooks.lua" --headless --screenshot last.png --args "$hook"
    has err "hooks.lua:3: planted" "stack traceback" "    hooks.lua:3: in "
done <hooks
