add_library(test_support STATIC support/scenes.cpp support/loads.cpp)
target_link_libraries(test_support PUBLIC impulselab_playback impulselab_options Qt6::Test)
target_compile_definitions(test_support PUBLIC
    PROJECT_ROOT="${PROJECT_SOURCE_DIR}" PROGRAM_FOLDER="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_precompile_headers(test_support PRIVATE <QtTest> <random>)

add_library(window_support STATIC support/window_driver.cpp support/layout_faults.cpp)
target_link_libraries(window_support PUBLIC test_support impulselab_gui)
target_precompile_headers(window_support PRIVATE <QtTest> <QtWidgets> <random>)

# Each NAME_test.cpp is a program. Those under gui/ drive the window.
file(GLOB_RECURSE test_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
foreach(file IN LISTS test_files)
    cmake_path(GET file STEM name)
    add_executable(${name} ${file})
    set_target_properties(${name} PROPERTIES
        AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    if(file MATCHES "^gui/")
        set(support window_support)
    else()
        set(support test_support)
    endif()
    target_link_libraries(${name} PRIVATE ${support} impulselab_lessons)
    target_precompile_headers(${name} REUSE_FROM ${support})
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen TIMEOUT 300)
endforeach()
set_property(TEST install_test APPEND PROPERTY ENVIRONMENT
    CMAKE_PROGRAM=${CMAKE_COMMAND} CMAKE_GENERATOR=${CMAKE_GENERATOR} CXX=${CMAKE_CXX_COMPILER})
add_dependencies(sim_test impulselab-sim)
add_dependencies(scene_files_test impulselab-sim)
add_dependencies(command_line_test impulselab)
add_dependencies(figures_test impulselab)
add_dependencies(locale_test impulselab)
target_link_libraries(chart_lines_test PRIVATE Qt6::Svg)

# A test builds the example against an installed copy. This target is for the linter.
add_library(example OBJECT ${PROJECT_SOURCE_DIR}/examples/drop/main.cpp)
target_link_libraries(example PRIVATE ImpulseLab::engine impulselab_options)

file(GLOB bench_files CONFIGURE_DEPENDS bench/*.cpp)
add_executable(impulselab-bench ${bench_files})
set_target_properties(impulselab-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(impulselab-bench PRIVATE window_support)
target_precompile_headers(impulselab-bench REUSE_FROM window_support)

find_package(box2d 2.4 QUIET)
if(box2d_FOUND)
    add_executable(impulselab-versus versus/main.cpp versus/box2d_world.cpp versus/heap.cpp)
    set_target_properties(impulselab-versus PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(impulselab-versus PRIVATE test_support box2d::box2d fmt::fmt)
endif()

# The second has an engine of its own, with the tracing compiled out.
file(GLOB_RECURSE traced CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/engine/collision/*.cpp ${PROJECT_SOURCE_DIR}/engine/dynamics/*.cpp)
add_executable(impulselab-hooked versus/hooks_main.cpp)
add_executable(impulselab-unhooked EXCLUDE_FROM_ALL versus/hooks_main.cpp ${traced})
target_compile_definitions(impulselab-unhooked PRIVATE IMPULSELAB_WITHOUT_HOOKS)
foreach(target impulselab-hooked impulselab-unhooked)
    target_link_libraries(${target} PRIVATE test_support)
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()
set_target_properties(impulselab-unhooked PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

# The fuzzers' checks build with every compiler, so that a test can replay what they once found.
add_library(fuzz_checks STATIC fuzz/checks.cpp)
target_link_libraries(fuzz_checks PUBLIC impulselab_lessons impulselab_options)
target_link_libraries(findings_test PRIVATE fuzz_checks)
add_library(fuzz_entry OBJECT fuzz/entry.cpp)
target_link_libraries(fuzz_entry PUBLIC fuzz_checks)
if(IMPULSELAB_FUZZ)
    add_executable(impulselab-fuzz)
    target_link_libraries(impulselab-fuzz PRIVATE fuzz_entry)
    target_link_options(impulselab-fuzz PRIVATE -fsanitize=fuzzer)
endif()
