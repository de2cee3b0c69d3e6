#!/usr/bin/env bash
# Checks format, clang-tidy and shellcheck. `./lab lint` runs it after a build.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
passed=$root/build/lint-passed

# Reading Qt's headers takes most of clang-tidy's time, so a folder's sources are checked as one
# file. If two of them use the same private name, that fails to compile, and they go one by one.
# shellcheck disable=SC2317  # xargs calls it.
run_tidy() {
    local batch=build/lint/${1//\//-} flags report file status=0
    if (($# > 1)); then
        printf '#include "%s" // NOLINT(bugprone-suspicious-include)\n' "$@" >"$batch"
        read -ra flags <<<"$(grep -F -- "-c $root/$1" build/lint/compile_commands.json |
            sed -E 's/^ *"command": "[^ ]* //; s/ -o .*//; s/\\\\\\"/"/g')"
        report=$(clang-tidy-19 --quiet "$batch" -- "${flags[@]}" -Wno-shadow 2>/dev/null) && return
        if [[ $report != *clang-diagnostic-error* ]]; then
            echo "$report"
            return 1
        fi
        echo "One by one, because of: $(grep -m 1 clang-diagnostic-error <<<"$report")"
    fi
    for file in "$@"; do
        clang-tidy-19 -p build/lint --quiet "$file" 2> >(grep -v ' generated\.$' >&2) || status=1
    done
    return "$status"
}

# Files are skipped if they passed before with the very same contents, headers, flags and checks.
# The build knows which headers each includes.
# shellcheck disable=SC2317
tidy() {
    local file object key
    key=$(for file in "$@"; do
        object=$(grep -F "$root/$file" build/lint-objects | head -n 1 | cut -d ' ' -f 1)
        cat .clang-tidy tests/.clang-tidy "$file"
        grep -F -- "-c $root/$file" build/lint/compile_commands.json
        ninja -C build -t deps "$object" | sed -n "s|^ *\($root/.*\)|\1|p" | xargs -r -d '\n' cat
    done | sha256sum | cut -c 1-32)
    [[ -e $passed/$key ]] || { run_tidy "$@" && touch "$passed/$key"; }
}

# A line for each folder. A program's own file has a line to itself.
in_batches() {
    sort -u | awk '{
        batch = $0
        if ($0 !~ /(_test|main)\.cpp$/ && $0 !~ /^tests\/(support|fuzz)/) sub(/[^\/]*$/, "", batch)
        files[batch] = files[batch] " " $0
    } END { for (batch in files) print files[batch] }'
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
    export -f tidy run_tidy
    # shellcheck disable=SC2016  # $@ is for the inner shell.
    printf '%s\n' "${sources[@]}" | in_batches |
        xargs -L 1 -P "$(getconf _NPROCESSORS_ONLN)" bash -c 'tidy "$@"' tidy || status=1
fi
if ((status == 0)); then
    echo "Lint found nothing in ${#code[@]} C++ files and ${#scripts[@]} scripts."
fi
exit "$status"
