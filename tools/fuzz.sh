#!/usr/bin/env bash
# Fuzzes one of the readers. What fails is left in tests/fuzz/findings, to be
# committed with its fix.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

kind=${1:-}
case $kind in
scene) seeds=(resources/scenes/*.json tests/data/*.json) ;;
lesson) seeds=(lessons/course/*/lesson.md) ;;
table) seeds=(tests/fuzz/tables/*) ;;
workbook) seeds=(tests/fuzz/workbooks/*) ;;
bundle) seeds=(tests/data/*.impulselab) ;;
results) seeds=(tests/data/results-*.json) ;;
answer) seeds=(tests/fuzz/answers/*) ;;
*)
    echo "Say what to fuzz: scene, lesson, table, workbook, bundle, results or answer." >&2
    exit 2
    ;;
esac

cmake --preset fuzz >/dev/null
cmake --build build/fuzz --target impulselab-fuzz
corpus=build/fuzz/corpus-$kind
mkdir -p "$corpus" tests/fuzz/findings
for index in "${!seeds[@]}"; do
    cp "${seeds[index]}" "$corpus/seed-$index"
done
words=()
[[ -f tests/fuzz/$kind.dict ]] && words=(-dict="tests/fuzz/$kind.dict")
IMPULSELAB_FUZZ_KIND=$kind build/fuzz/tests/impulselab-fuzz "$corpus" -max_total_time="${2:-60}" \
    "${words[@]}" -max_len=8192 -timeout=5 -artifact_prefix="tests/fuzz/findings/$kind-" -print_final_stats=1
