#!/bin/sh
# Starts the program that this file is named after, on the archive's own libraries and fonts.
# The loader is told where they are, so programs that the workshop starts keep the system's.
self=$(readlink -f "$0")
here=${self%/*}
export QT_PLUGIN_PATH="$here/lib/plugins" FONTCONFIG_FILE="$here/share/fonts.conf"
exec "$here/lib/loader" --library-path "$here/lib" --argv0 "${self##*/}" "$here/bin/${self##*/}" "$@"
