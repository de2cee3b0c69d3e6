#!/usr/bin/env bash
# What the tracing hooks cost when nobody listens. Instructions are counted, since a clock is not
# steady enough to show a few per cent.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../build/tests"

instructions() {
    valgrind --tool=callgrind --callgrind-out-file=/dev/null --toggle-collect='impulselab::World::step*' \
        "./$1" "$2" 2>&1 | sed -n 's/.*Collected : //p'
}

printf '| Scene | Instructions that the hooks add |\n|---|---|\n'
for scene in pyramid pile gas; do
    awk -v scene="$scene" -v with="$(instructions impulselab-hooked "$scene")" \
        -v without="$(instructions impulselab-unhooked "$scene")" \
        'BEGIN { printf "| %s | %.1f%% |\n", scene, 100 * (with / without - 1) }'
done
