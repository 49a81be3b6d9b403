# monkey_test.sh [FRAMES SEEDS]
# The monkey calls all of the API on both threads, rightly and wrongly, and each run ends well. It tries at least so many
# seeds, and then more until every function has accepted a call. See monkey/main.lua.
. "$(dirname "$0")/common.sh"
frames=${1:-40} seeds=${2:-1}
# A sanitizer makes each run ten times as slow, so by default it gets one short one.
[ $# -gt 0 ] || [ -z "${AMC_SANITIZE:-}" ] || frames=20 is_brief=true

ln -s "$AMC_SOURCE" checkout
for ((seed = 1; ; seed++)); do
    amc-lua "$here/monkey" --headless --saves :memory: --screenshot last.png --seed "$seed" \
        --args "$PWD/checkout $frames" >out 2>err || fail "seed $seed ended with $?: $(tail -n 60 err)"
    has out closed
    sed -n 's/^reached //p' out >>reached
    comm -23 <(sed -n 's/^wanted //p' out | sort -u) <(sort -u reached) >missed
    [ -z "${is_brief:-}" ] || break
    [ -s missed ] || [ "$seed" -lt "$seeds" ] || break
    [ "$seed" -lt $((seeds + 10)) ] || fail "these never accepted a call: $(cat missed)"
done
echo "$seed seeds reached $(sort -u reached | wc -l) functions, counting each once for each thread"
