# shellcheck shell=bash disable=SC2034
# The Debian and Ubuntu packages that each job needs. The other scripts source this file.

build_packages=(gcc libc6-dev cmake make ninja-build pkg-config
    libchipmunk-dev libjansson-dev libsdl2-dev libstb-dev)
# What each folder of addons/ needs besides, as words.
declare -A addon_packages=([audio]="libsdl2-mixer-dev"
    [level]="libexpat1-dev zlib1g-dev libzstd-dev" [lua]="liblua5.4-dev lua5.4")
read -r -a full_packages <<<"${build_packages[*]} ${addon_packages[*]}"
# amc::batch builds without these, and then uses threads alone.
mpi_packages=(libopenmpi-dev openmpi-bin)
test_packages=("${full_packages[@]}" "${mpi_packages[@]}" libcmocka-dev g++ git valgrind spin tiled
    python3 xvfb xauth xdotool x11-xserver-utils openbox libgl1-mesa-dri fonts-dejavu-core fonts-open-sans)
fuzz_packages=("${full_packages[@]}" libcmocka-dev clang libclang-rt-dev)
lint_packages=("${full_packages[@]}" "${mpi_packages[@]}" libcmocka-dev clang-format clang-tidy lua-check)
cross_packages=(cmake make ninja-build pkg-config dpkg-dev)
windows_packages=("${cross_packages[@]}" g++-mingw-w64-x86-64-posix libstb-dev)
wine_packages=(wine wine64 xvfb xauth libgl1 libgl1-mesa-dri fonts-dejavu-core fonts-open-sans)
arm64_packages=("${cross_packages[@]}" gcc-aarch64-linux-gnu libc6-dev-arm64-cross)
musl_packages=("${cross_packages[@]}" g++ musl-tools)

# One name a line: every installed package, and every name that one provides.
installed_packages() {
    dpkg-query -W -f '${db:Status-Status} ${Package}, ${Provides}\n' |
        sed -n 's/^installed //p' | tr ',' '\n' | awk '{ print $1 }'
}

# Installs those of the given packages that are missing. It prints only on stderr.
install_missing() {
    # On another distribution, CMake names what it cannot find.
    command -v dpkg-query >/dev/null && command -v apt-get >/dev/null || return 0

    local installed package missing=() as_root=()
    installed=$(installed_packages)
    for package in "$@"; do
        grep -qxF "$package" <<<"$installed" || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0

    if [ "$(id -u)" -ne 0 ]; then
        if ! command -v sudo >/dev/null; then
            echo "Packages are missing, and so is sudo. As root, run:" >&2
            echo "  apt-get update && apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing missing packages: ${missing[*]}" >&2
    # A new machine may still be running its own first upgrade, which holds the lock.
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive
        apt-get -qq -o DPkg::Lock::Timeout=300)
    # One unreachable source fails the update, and need not be one that these packages come from.
    "${apt[@]}" update >&2 </dev/null || echo "apt-get update failed; trying the lists at hand." >&2
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2 </dev/null
}
