# Makes c::csv from libcsv's source. -DFETCHCONTENT_SOURCE_DIR_LIBCSV=FOLDER takes an unpacked copy.
enable_language(C)
include(FetchContent)
FetchContent_Declare(libcsv
    URL https://downloads.sourceforge.net/project/libcsv/libcsv/libcsv-3.0.3/libcsv-3.0.3.tar.gz
    URL_HASH SHA256=d9c0431cb803ceb9896ce74f683e6e5a0954e96ae1d9e4028d6e0f967bebd7e4)
FetchContent_MakeAvailable(libcsv)
add_library(libcsv STATIC ${libcsv_SOURCE_DIR}/libcsv.c)
target_include_directories(libcsv SYSTEM PUBLIC ${libcsv_SOURCE_DIR})
add_library(c::csv ALIAS libcsv)
