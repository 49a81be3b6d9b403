# shellcheck shell=bash
# The settings of amc's own Wine. scripts/wine and scripts/cross source this file.
WINEPREFIX=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")/build/wine
mkdir -p "$WINEPREFIX"
export WINEPREFIX WINEARCH=win64 WINEDEBUG=${WINEDEBUG:--all}
# Wine would otherwise offer to download Mono and Gecko, add entries to the desktop's menus, and
# wait in its debugger's dialog after a crash.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
# Wine reads arguments and file names in the locale's encoding.
export LC_ALL=C.UTF-8
