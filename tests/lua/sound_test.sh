# What a script plays is what the device is given.
. "$(dirname "$0")/common.sh"

SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=heard.raw expect 0 amc-lua "$here/sound.lua" --headless
has out "cases passed"
cat out
