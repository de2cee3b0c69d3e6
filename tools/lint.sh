#!/usr/bin/env bash
# Checks format, clang-tidy and shellcheck. `./lab lint` runs it after a build.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
passed=$root/build/lint-passed

# clang-tidy reads what the compiler reads: each folder's sources as one file. A unit is skipped if
# it passed before with the very same contents, headers, flags and checks.
# shellcheck disable=SC2317  # xargs calls it.
tidy() {
    local object=$1 unit=$2 key
    key=$({
        cat .clang-tidy tests/.clang-tidy
        grep -F -- "-c $unit" build/lint/compile_commands.json
        ninja -C build -t deps "$object" | sed -n "s|^ *\($root/.*\)|\1|p" | xargs -r -d '\n' cat
    } | sha256sum | cut -c 1-32)
    [[ -e $passed/$key ]] && return
    clang-tidy-19 -p build/lint --quiet --checks=-bugprone-suspicious-include "$unit" \
        2> >(grep -v ' generated\.$' >&2) && touch "$passed/$key"
}

# The object and the source of each unit that reads one of the named files, a line for each.
units_reading() {
    local object unit
    sed -n 's/.* -o \([^ ]*\) -c \(.*\)",$/\1 \2/p' build/compile_commands.json |
        grep -v -e cmake_pch -e _autogen/ -e /qrc_ | while read -r object unit; do
        if grep -qFf <(printf '%s\n' "${@/#/$root/}") <<<"$(ninja -C build -t deps "$object")"; then
            printf '%s\n' "$object" "$unit"
        fi
    done
}

prepare_tidy() {
    mkdir -p "$passed" build/lint
    # clang cannot read the precompiled headers that g++ made.
    sed -E 's/ -Winvalid-pch -include [^ ]*cmake_pch.hxx//' build/compile_commands.json \
        >build/lint/compile_commands.json
    # It looks for its settings above each unit, and those of the tests are made in build/tests.
    cp tests/.clang-tidy build/tests/
}

list_files() {
    case ${1:-} in
    "" | --format) git ls-files --cached --others --exclude-standard ;;
    --changed)
        git diff --name-only HEAD
        git ls-files --others --exclude-standard
        ;;
    *) printf '%s\n' "$@" ;;
    esac
}

if (($# > 0)) && [[ $1 != --* ]]; then
    named=$(realpath -e --relative-to="$root" "$@")
    mapfile -t named <<<"$named"
    set -- "${named[@]}"
fi
cd "$root"
files=$(list_files "$@")

code=() scripts=()
while read -r file; do
    [[ -f $file ]] || continue
    case $file in
    *.cpp | *.h) code+=("$file") ;;
    *.sh | lab | .ci/run) scripts+=("$file") ;;
    esac
done <<<"$files"

if [[ ${1:-} == --format ]]; then
    exec clang-format-19 -i "${code[@]}"
fi

status=0
if ((${#scripts[@]} > 0)); then
    shellcheck --external-sources "${scripts[@]}" || status=1
fi
if ((${#code[@]} > 0)); then
    clang-format-19 --dry-run --Werror "${code[@]}" || status=1
    prepare_tidy
    export root passed
    export -f tidy
    # shellcheck disable=SC2016  # $@ is for the inner shell.
    units_reading "${code[@]}" |
        xargs -r -d '\n' -n 2 -P "$(getconf _NPROCESSORS_ONLN)" bash -c 'tidy "$@"' tidy || status=1
fi
if ((status == 0)); then
    echo "Lint found nothing in ${#code[@]} C++ files and ${#scripts[@]} scripts."
fi
exit "$status"
