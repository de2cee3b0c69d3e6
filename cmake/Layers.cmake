# Makes the library impulselab_NAME of all the code in a folder, on top of another.
function(add_code_library name folder)
    cmake_parse_arguments(PARSE_ARGV 2 library "" "ABOVE" "")
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    list(FILTER files EXCLUDE REGEX "/main\\.cpp$")
    set(target impulselab_${name})
    if(files MATCHES "\\.cpp(;|$)")
        add_library(${target} STATIC ${files})
        target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:impulselab_options>)
        compile_by_folder(${target})
        set(scope PUBLIC)
    else()
        add_library(${target} INTERFACE)
        set(scope INTERFACE)
    endif()
    target_include_directories(${target} ${scope} $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
    target_compile_features(${target} ${scope} cxx_std_20)
    if(library_ABOVE)
        target_link_libraries(${target} ${scope} impulselab_${library_ABOVE})
    endif()
    add_dependencies(${target} check_layers)
endfunction()

# Every build first checks that no include points the wrong way.
file(GLOB_RECURSE layered_files CONFIGURE_DEPENDS
    engine/*.cpp engine/*.h workshop/*.cpp workshop/*.h
    lessons/*.cpp lessons/*.h video/*.cpp video/*.h gui/*.cpp gui/*.h)
set(layer_check ${CMAKE_CURRENT_LIST_DIR}/CheckLayers.cmake)
add_custom_command(OUTPUT layers-checked
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${layer_check}
    COMMAND ${CMAKE_COMMAND} -E touch layers-checked
    DEPENDS ${layer_check} ${layered_files} COMMENT "Checking the layers")
add_custom_target(check_layers DEPENDS layers-checked)
