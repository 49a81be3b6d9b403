# run_cases.sh SCRIPT: the script's cases all pass, on two threads and on one, and log nothing.
. "$(dirname "$0")/common.sh"

for threads in "" --single-thread; do
    expect 0 amc-lua "$1" --headless --frames 100000 --saves :memory: $threads
    has out "cases passed"
    [ ! -s err ] || fail "it logged: $(cat err)"
done
cat out
