# shellcheck shell=bash
# Sourced by the other scripts, from the top of the checkout.

build_packages=(
    gcc libc6-dev make cmake pkgconf
    libavcodec-dev libavformat-dev libavutil-dev libswresample-dev libswscale-dev
    libpocketsphinx-dev libsphinxbase-dev pocketsphinx-en-us
    libcairo2-dev libcjson-dev libcmocka-dev liblua5.4-dev libpng-dev libsuitesparse-dev
    libjpeg-dev libxml2-dev libyaml-dev nettle-dev zlib1g-dev
)

# Installs those of the named Debian packages that are missing.
install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "Not a Debian system; these packages, or their like, must be there: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        if ! dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed; then
            missing+=("$package")
        fi
    done
    if ((${#missing[@]} == 0)); then
        return
    fi
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Packages are missing. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# build_project FOLDER [CMAKE OPTION...]
build_project() {
    install_packages "${build_packages[@]}"
    echo "Building in $1/" >&2
    cmake -S . -B "$1" --log-level=WARNING -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF \
        "${@:2}" >/dev/null
    cmake --build "$1" --parallel "$(nproc)" >&2
}
