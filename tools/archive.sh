#!/usr/bin/env bash
# Makes an archive that runs from any folder: the programs, with every library and font that they use.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

read -r _ version < <(build/bin/impulselab-sim --version)
name=impulselab-$version-linux-$(uname -m)
folder=build/archive/$name
rm -rf "$folder"
cmake --install build --component programs --strip --prefix "$PWD/$folder" >/dev/null

qt_plugins=$(dirname "$(dpkg --listfiles libqt6gui6 qt6-qpa-plugins | grep '/libqxcb\.so$')")/..
plugins=(
    platforms/libq{xcb,wayland-generic,offscreen}.so imageformats/libq{gif,jpeg,svg}.so
    iconengines/libqsvgicon.so platforminputcontexts/libcomposeplatforminputcontextplugin.so
    wayland-shell-integration/libxdg-shell.so wayland-decoration-client/libbradient.so
)
for plugin in "${plugins[@]}"; do
    install -D --mode 644 "$qt_plugins/$plugin" "$folder/lib/plugins/$plugin"
done

linked=$(ldd "$folder"/bin/* "$folder"/lib/plugins/*/*.so)
mapfile -t libraries < <(awk '$2 == "=>" { print $3 }' <<<"$linked" | sort -u)
cp --dereference "${libraries[@]}" "$folder/lib"
cp --dereference "$(awk '$1 ~ /\/ld-linux/ { print $1; exit }' <<<"$linked")" "$folder/lib/loader"

font_packages=(fonts-inter fonts-liberation fonts-dejavu-core)
mkdir "$folder/share/fonts"
dpkg --listfiles "${font_packages[@]}" | grep -E '\.[ot]tf$' | xargs cp --target-directory "$folder/share/fonts"
cp packaging/fonts.conf "$folder/share"

# What is handed on goes with its terms.
mapfile -t owners < <(dpkg --search "${libraries[@]/#*\//*/}" | cut -d: -f1 | sort -u)
for package in "${owners[@]}" "${font_packages[@]}"; do
    install -D --mode 644 "/usr/share/doc/$package/copyright" "$folder/share/terms/$package"
done

for program in impulselab impulselab-sim; do
    install packaging/launcher.sh "$folder/$program"
done
tar --create --gzip --owner 0 --group 0 --file "build/$name.tar.gz" --directory build/archive "$name"
echo "Made build/$name.tar.gz"
