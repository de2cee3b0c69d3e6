add_library(test_support STATIC support/scenes.cpp support/film.cpp support/loads.cpp
    support/machines.cpp support/random_worlds.cpp support/rigging.cpp support/stepping.cpp
    support/terrain.cpp)
target_link_libraries(test_support PUBLIC impulselab_playback impulselab_options Qt6::Test)
target_compile_definitions(test_support PUBLIC
    PROJECT_ROOT="${PROJECT_SOURCE_DIR}" PROGRAM_FOLDER="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
compile_by_folder(test_support)

add_library(window_support STATIC support/window_driver.cpp support/layout_faults.cpp support/web_lesson.cpp
    support/browser.cpp support/chromium_driver.cpp support/firefox_driver.cpp
    support/made_up_films/apparatus.cpp support/made_up_films/backdrop.cpp
    support/made_up_films/camera.cpp support/made_up_films/decor.cpp
    support/made_up_films/description.cpp support/made_up_films/encoder.cpp
    support/made_up_films/made_up_film.cpp support/made_up_films/motion.cpp
    support/made_up_films/person.cpp support/made_up_films/sensor.cpp
    support/made_up_films/shadows.cpp support/made_up_films/solid.cpp
    support/made_up_films/varied.cpp)
target_link_libraries(window_support PUBLIC test_support impulselab_gui Qt6::Network)
compile_by_folder(window_support)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# Makes the program NAME_tests of every *_test.cpp in some folders. Each file is a test to CTest.
function(add_test_program name)
    list(TRANSFORM ARGN APPEND /*_test.cpp OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
    add_executable(${name}_tests ${files} ${name}_main.cpp)
    set_target_properties(${name}_tests PROPERTIES AUTOMOC ON)
    compile_by_folder(${name}_tests)
    target_compile_options(${name}_tests PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
    if(Qt6_VERSION VERSION_GREATER_EQUAL 6.8 AND NOT MSVC)
        target_compile_options(${name}_tests PRIVATE -Wno-conversion) # Its QTRY_ macros would warn.
    endif()
    target_precompile_headers(${name}_tests PRIVATE
        <QTest> <QProcess> <QTemporaryDir> <functional> <map> <random> <variant>)
    foreach(file IN LISTS files)
        cmake_path(GET file STEM test)
        add_test(NAME ${test} COMMAND ${name}_tests ${test})
        set_tests_properties(${test} PROPERTIES
            ENVIRONMENT QT_QPA_PLATFORM=offscreen TIMEOUT 300 LABELS ${name})
    endforeach()
endfunction()

add_test_program(engine engine)
target_link_libraries(engine_tests PRIVATE test_support c::zip)
add_dependencies(engine_tests impulselab-sim)
set_property(TEST install_test layers_test APPEND PROPERTY ENVIRONMENT
    CMAKE_PROGRAM=${CMAKE_COMMAND} CMAKE_GENERATOR=${CMAKE_GENERATOR} CXX=${CMAKE_CXX_COMPILER})

add_test_program(window gui lessons video workshop fuzz)
target_link_libraries(window_tests PRIVATE window_support fuzz_checks Qt6::Svg)
target_precompile_headers(window_tests PRIVATE <QtWidgets>)
add_dependencies(window_tests impulselab impulselab-sim)

# The longest start first, so that the cores finish together.
set_tests_properties(heaps_test invariants_test random_linkages_test random_user_test course_test solutions_test
    lost_work_test web_student_test PROPERTIES COST 1)

# ThreadSanitizer runs these tests. They get a small program of their own, so that it has no widgets
# to build. Any test that needs only the engine, Qt Core and the sources below can be added.
set(threaded_tests gui/threads/background_work_test.cpp gui/threads/session_test.cpp
    engine/dynamics/threads_test.cpp)
if(CMAKE_BUILD_TYPE STREQUAL SanitizeThreads)
    set(threaded_sources gui/work/background_work.cpp gui/work/engine_work.cpp gui/work/job.cpp
        gui/session/comparison.cpp gui/session/look_ahead.cpp
        gui/session/notices.h gui/session/pacer.cpp
        gui/session/session.cpp gui/session/stop_rules.cpp lessons/text/number_text.cpp)
    list(TRANSFORM threaded_sources PREPEND ${PROJECT_SOURCE_DIR}/)
    add_executable(thread_tests
        ${threaded_tests} ${threaded_sources} engine_main.cpp
        support/loads.cpp support/scenes.cpp support/terrain.cpp)
    set_target_properties(thread_tests PROPERTIES AUTOMOC ON UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    target_link_libraries(thread_tests PRIVATE impulselab_playback impulselab_options Qt6::Test)
    target_compile_definitions(thread_tests PRIVATE
        $<TARGET_PROPERTY:test_support,INTERFACE_COMPILE_DEFINITIONS>)
    find_program(symbolizer NAMES llvm-symbolizer-22 addr2line REQUIRED)
    set(options "suppressions=${CMAKE_CURRENT_SOURCE_DIR}/thread_sanitizer.supp")
    string(APPEND options " external_symbolizer_path=${symbolizer} halt_on_error=1")
    foreach(file IN LISTS threaded_tests)
        cmake_path(GET file STEM test)
        add_test(NAME thread_sanitizer_${test} COMMAND thread_tests ${test})
        set_tests_properties(thread_sanitizer_${test} PROPERTIES
            ENVIRONMENT "TSAN_OPTIONS=${options}" TIMEOUT 300 LABELS threads)
    endforeach()
endif()

# The fuzzers' checks build with every compiler, so that a test can replay what they once found.
add_library(fuzz_checks STATIC fuzz/checks.cpp)
target_link_libraries(fuzz_checks PUBLIC impulselab_lessons impulselab_options)

# What follows is built only when it is asked for, or for the lint, as `extras`.
add_custom_target(extras)
function(add_extra kind target)
    cmake_language(CALL add_${kind} ${target} ${ARGN})
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
    add_dependencies(extras ${target})
endfunction()

# A test builds the example against an installed copy.
add_extra(library example OBJECT ${PROJECT_SOURCE_DIR}/examples/drop/main.cpp)
target_link_libraries(example PRIVATE ImpulseLab::engine impulselab_options)

# Tests build these as a student would. Here they meet the compiler's warnings, and the lint.
set(starter ${PROJECT_SOURCE_DIR}/resources/starters/cpp)
add_extra(library starter OBJECT ${starter}/engine.cpp ${starter}/protocol.cpp)
add_extra(library solution OBJECT workshop/solutions/engine.cpp)
target_link_libraries(starter PRIVATE impulselab_options nlohmann_json::nlohmann_json)
target_compile_options(starter PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-Wno-unused-parameter>)
target_link_libraries(solution PRIVATE impulselab_options)
target_include_directories(solution PRIVATE ${starter})

file(GLOB bench_files CONFIGURE_DEPENDS bench/*.cpp)
add_extra(executable impulselab-bench ${bench_files})
target_link_libraries(impulselab-bench PRIVATE window_support)
compile_by_folder(impulselab-bench)

find_package(box2d 2.4 QUIET)
if(box2d_FOUND)
    add_extra(executable impulselab-versus versus/main.cpp versus/box2d_world.cpp versus/heap.cpp)
    target_link_libraries(impulselab-versus PRIVATE test_support box2d::box2d fmt::fmt)
    compile_by_folder(impulselab-versus)
endif()

# The second has an engine of its own, with the tracing compiled out.
file(GLOB_RECURSE traced CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/engine/collision/*.cpp ${PROJECT_SOURCE_DIR}/engine/dynamics/*.cpp)
add_extra(executable impulselab-hooked versus/hooks_main.cpp)
add_executable(impulselab-unhooked EXCLUDE_FROM_ALL versus/hooks_main.cpp ${traced})
target_compile_definitions(impulselab-unhooked PRIVATE IMPULSELAB_WITHOUT_HOOKS)
target_compile_options(impulselab-unhooked PRIVATE ${IMPULSELAB_STEP_OPTIONS})
set_target_properties(impulselab-unhooked PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
foreach(target impulselab-hooked impulselab-unhooked)
    target_link_libraries(${target} PRIVATE test_support)
endforeach()
target_link_libraries(impulselab-unhooked PRIVATE Eigen3::Eigen hwy::hwy Threads::Threads)
compile_by_folder(impulselab-unhooked)

add_extra(library fuzz_entry OBJECT fuzz/entry.cpp)
target_link_libraries(fuzz_entry PUBLIC fuzz_checks)
if(IMPULSELAB_FUZZ)
    add_executable(impulselab-fuzz)
    target_link_libraries(impulselab-fuzz PRIVATE fuzz_entry)
    target_link_options(impulselab-fuzz PRIVATE -fsanitize=fuzzer)
endif()
