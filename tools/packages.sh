# shellcheck shell=bash
# What the project needs, by Debian's names, and how to get it.

# shellcheck disable=SC2034  # The script that sources this file uses the lists.
build_packages=(
    g++ cmake ninja-build mold
    qt6-base-dev qt6-qpa-plugins qt6-wayland qt6-charts-dev libqt6opengl6-dev qt6-svg-dev
    nlohmann-json3-dev libcli11-dev libfmt-dev libmuparser-dev libutfcpp-dev libfast-float-dev
    libeigen3-dev libhwy-dev libgif-dev libcminpack-dev libcsv-dev libzip-dev libpugixml-dev
    libcmark-gfm-dev libcmark-gfm-extensions-dev
    ffmpeg fonts-inter fonts-liberation fonts-dejavu-core
)
# shellcheck disable=SC2034
test_packages=(poppler-utils qt6-l10n-tools python3 make chromium chromium-driver firefox-esr)
# Before version 22, clang-tidy spends two thirds of its time in the libraries' headers. Debian 12 has
# that version among its security updates.
# shellcheck disable=SC2034
lint_packages=(git clang-format-19 clang-tidy-22 shellcheck flake8 mypy eslint libbox2d-dev)
# shellcheck disable=SC2034
deb_packages=(dpkg-dev file help2man)
# shellcheck disable=SC2034
windows_packages=(dpkg-dev g++-mingw-w64-x86-64-posix libz-mingw-w64-dev)
# shellcheck disable=SC2034
bench_packages=(libbox2d-dev valgrind)
# shellcheck disable=SC2034
sanitizer_packages=(clang-22 libclang-rt-22-dev)

# A package that was merged into another is provided by that one.
installed_names() {
    dpkg-query --show --showformat '${db:Status-Status} ${Package} ${Provides}\n' |
        sed -n 's/^installed //p' | tr -s ' ,' '\n'
}

is_offered() {
    apt-get install --simulate --no-install-recommends "$@" &>/dev/null
}

install_missing() {
    local package missing offered=() are_all_offered=true as_root=()
    mapfile -t missing < <(printf '%s\n' "$@" | grep -vxFf <(installed_names))
    if ((${#missing[@]} == 0)); then
        return
    fi
    echo "Installing: ${missing[*]}"
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
            exit 1
        fi
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq
    is_offered "${missing[@]}" || are_all_offered=false
    for package in "${missing[@]}"; do
        if $are_all_offered || is_offered "$package"; then
            offered+=("$package")
        else
            echo "This system's apt cannot install $package. Going on without it." >&2
        fi
    done
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${offered[@]}"
}

# This looks for the programs; CMake then names every library that it cannot find.
name_missing_programs() {
    local package program missing=()
    for package in "$@"; do
        case $package in
        g++) program=${CXX:-c++} ;;
        ninja-build) program=ninja ;;
        chromium-driver) program=chromedriver ;;
        poppler-utils) program=pdftotext ;;
        cmake | git | make | python3 | shellcheck | flake8 | mypy | eslint | chromium | firefox-esr | valgrind | clang-*) program=$package ;;
        *) continue ;;
        esac
        command -v "$program" >/dev/null || missing+=("$program")
    done
    if ((${#missing[@]} > 0)); then
        echo "Missing: ${missing[*]}. Install them with your system's package manager." >&2
        exit 1
    fi
}

require() {
    if command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; then
        install_missing "$@"
    fi
    name_missing_programs "$@"
}
