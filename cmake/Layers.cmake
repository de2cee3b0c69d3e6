# What every target of the project is compiled with.
add_library(impulselab_options INTERFACE)
target_include_directories(impulselab_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_definitions(impulselab_options INTERFACE IMPULSELAB_VERSION="${PROJECT_VERSION}")
if(MSVC)
    target_compile_options(impulselab_options INTERFACE /W4 /utf-8 /fp:precise)
else()
    # Fused multiply-adds would make a run depend on where the compiler chose to use them.
    # Interposition would keep position-independent code from inlining its own functions.
    target_compile_options(impulselab_options INTERFACE
        -ffp-contract=off -fno-math-errno -fno-semantic-interposition
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wnon-virtual-dtor)
endif()
if(IMPULSELAB_WARNINGS_AS_ERRORS)
    set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
endif()

# Makes the library impulselab_NAME from a folder. Its files may include only their own folder and
# those of the layers below it; configuring fails otherwise.
function(add_layer name folder)
    cmake_parse_arguments(PARSE_ARGV 2 layer "" "ABOVE" "")
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    list(FILTER files EXCLUDE REGEX "/main\\.cpp$")
    set(target impulselab_${name})
    set(sources ${files})
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    if(sources)
        add_library(${target} STATIC ${files})
        target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:impulselab_options>)
        set(scope PUBLIC)
    else()
        add_library(${target} INTERFACE)
        set(scope INTERFACE)
    endif()
    target_include_directories(${target} ${scope} $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
    target_compile_features(${target} ${scope} cxx_std_20)

    file(RELATIVE_PATH allowed ${PROJECT_SOURCE_DIR} ${folder})
    if(layer_ABOVE)
        target_link_libraries(${target} ${scope} impulselab_${layer_ABOVE})
        get_property(below GLOBAL PROPERTY folders_of_${layer_ABOVE})
        string(APPEND allowed "|${below}")
    endif()
    set_property(GLOBAL PROPERTY folders_of_${name} "${allowed}")

    foreach(file IN LISTS files)
        file(STRINGS ${file} includes REGEX "^#include \"")
        list(FILTER includes EXCLUDE REGEX "\"(${allowed})/")
        if(includes)
            message(FATAL_ERROR "${file} includes a layer above its own: ${includes}")
        endif()
    endforeach()
endfunction()
