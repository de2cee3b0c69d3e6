#!/usr/bin/env bash
# Checks format, clang-tidy and shellcheck. `./lab lint` runs it after a build.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
passed=$root/build/lint-passed

# clang-tidy is slow, so a file is skipped if it passed before with the very same contents,
# headers, flags and checks. The build knows which headers it includes.
# shellcheck disable=SC2317  # xargs calls it.
tidy() {
    local file=$1 object key
    object=$(grep -F "$root/$file" build/lint-objects | head -n 1 | cut -d ' ' -f 1)
    key=$({
        cat .clang-tidy tests/.clang-tidy "$file"
        grep -F -- "-c $root/$file" build/lint/compile_commands.json
        ninja -C build -t deps "$object" | sed -n "s|^ *\($root/.*\)|\1|p" | xargs -r -d '\n' cat
    } | sha256sum | cut -c 1-32)
    if [[ ! -e $passed/$key ]]; then
        clang-tidy-19 -p build/lint --quiet "$file" 2> >(grep -v ' generated\.$' >&2) || return 1
        touch "$passed/$key"
    fi
}

prepare_tidy() {
    mkdir -p "$passed" build/lint
    # clang cannot read the precompiled headers that g++ made.
    sed -E 's/ -Winvalid-pch -include [^ ]*cmake_pch.hxx//' build/compile_commands.json \
        >build/lint/compile_commands.json
    sed -n 's/.* -o \([^ ]*\) -c \(.*\)",$/\1 \2/p' build/compile_commands.json >build/lint-objects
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

code=() sources=() scripts=()
while read -r file; do
    [[ -f $file ]] || continue
    case $file in
    *.cpp) code+=("$file") sources+=("$file") ;;
    *.h)
        # A header is checked through a source that includes it: its own, if it has one.
        code+=("$file")
        user=${file%.h}.cpp
        [[ -f $user ]] || user=$(git grep -l --untracked -F "\"$file\"" -- '*.cpp' | head -n 1) || true
        [[ -z $user ]] || sources+=("$user")
        ;;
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
fi
if ((${#sources[@]} > 0)); then
    prepare_tidy
    export root passed
    export -f tidy
    # shellcheck disable=SC2016  # $1 is for the inner shell.
    printf '%s\n' "${sources[@]}" | sort -u |
        xargs -d '\n' -n 1 -P "$(getconf _NPROCESSORS_ONLN)" bash -c 'tidy "$1"' tidy || status=1
fi
if ((status == 0)); then
    echo "Lint found nothing in ${#code[@]} C++ files and ${#scripts[@]} scripts."
fi
exit "$status"
