#!/usr/bin/env bash
# Gathers all of the interface's text into a Qt Linguist file, and keeps what is translated there.
set -euo pipefail

out=$(realpath -m "${1:?Name the .ts file to write.}")
cd "$(dirname "${BASH_SOURCE[0]}")/.."
mkdir -p "$(dirname "$out")"
PATH=$PATH:/usr/lib/qt6/bin lupdate -silent -locations none -no-obsolete -I . \
    -tr-function-alias QT_TRANSLATE_NOOP+=IMPULSELAB_TEXT,tr+=lasting \
    -extensions cpp,h engine workshop video gui -ts "$out"
