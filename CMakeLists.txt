cmake_minimum_required(VERSION 3.25)
project(ImpulseLab VERSION 0.1.0 LANGUAGES CXX)

option(IMPULSELAB_WINDOW "Build the window and the lessons, which need Qt" ON)
option(IMPULSELAB_TESTS "Build the tests, which need Qt" ${IMPULSELAB_WINDOW})
option(IMPULSELAB_FUZZ "Build the fuzzer, which needs Clang; see the fuzz preset" OFF)
option(IMPULSELAB_WARNINGS_AS_ERRORS "Stop at any compiler warning" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(CCACHE ccache)
if(CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER
        ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
endif()

include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)

add_subdirectory(engine)
if(IMPULSELAB_WINDOW)
    add_subdirectory(lessons)
    add_subdirectory(gui)
endif()
include(cmake/Install.cmake)
if(IMPULSELAB_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
