std = "lua54"
max_line_length = 125
-- A script defines its hooks in `amc`.
globals = {"amc"}

files["addons/lua/api"] = {
    read_globals = {
        "section", "needs", "primitive", "enum", "handle", "class", "record", "result", "func", "hook", "constant",
        "stands_for", "left_out",
    },
}
-- These change the script's library through `_G`, and have no global `amc`.
files["addons/lua/program/lua"] = {new_globals = {"_G"}, not_globals = {"amc"}}
