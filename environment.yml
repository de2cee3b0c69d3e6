# All that the programs are built from, on Linux, macOS or Windows. docs/installing.md has the commands.
name: impulselab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake >=3.25
  - ninja
  - qt6-main >=6.4
  - qt6-charts
  - cli11
  - cmark-gfm
  - cminpack
  - eigen >=3.4
  - fast_float
  - ffmpeg >=5.1
  - fmt
  - giflib
  - libhwy
  - libzip
  - muparser
  - nlohmann_json
  - pugixml
  - utfcpp
