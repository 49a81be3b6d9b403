# The demos of demos/lua do what their pages say.
. "$(dirname "$0")/common.sh"
demos=$AMC_SOURCE/demos/lua

expect 0 amc-creature --headless
mv out in_c
has in_c "update 213:"
for threads in "" --single-thread; do
    expect 0 amc-lua "$demos/creature.lua" --headless --screenshot creature.png $threads
    diff in_c out || fail "the two creatures live different lives"
done

[ "$(wc -l <"$demos/ball.lua")" -le 15 ] || fail "the ball has more than 15 lines"
{
    cat "$demos/ball.lua"
    echo 'function amc.update()
        if amc.status().frames == 10 then amc.input.inject{type = "press", button = "space"} end
        if amc.status().frames == 14 then print(("%.0f"):format(ball:body():velocity().y)) end
    end'
} >kicked.lua
expect 0 amc-lua kicked.lua --headless --frames 14
has out 12
