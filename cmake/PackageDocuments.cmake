# Run on installing: the changelog and the manual pages, compressed as Debian asks.
# Install.cmake sets `program_files`, `work`, `doc_folder` and `manual_folder`.

function(install_compressed name folder)
    execute_process(COMMAND gzip -9 --no-name --force "${work}/${name}" COMMAND_ERROR_IS_FATAL ANY)
    file(INSTALL "${work}/${name}.gz" DESTINATION "${CMAKE_INSTALL_PREFIX}/${folder}")
    set(CMAKE_INSTALL_MANIFEST_FILES ${CMAKE_INSTALL_MANIFEST_FILES} PARENT_SCOPE)
endfunction()

find_program(help2man help2man)
if(NOT help2man)
    message(STATUS "There is no help2man here, so the manual pages and the changelog are left out.")
    return()
endif()

string(TIMESTAMP package_date "%a, %d %b %Y %H:%M:%S +0000" UTC)
configure_file("${work}/changelog.in" "${work}/changelog" @ONLY)
install_compressed(changelog "${doc_folder}")

# A page is made from the program's own --help, so the two cannot disagree.
set(summary_impulselab "show how a 2D physics engine works")
set(summary_impulselab-sim "run Impulse Lab's physics engine on a scene file")
foreach(program IN LISTS program_files)
    cmake_path(GET program FILENAME name)
    cmake_path(GET program PARENT_PATH folder)
    execute_process(COMMAND "${CMAKE_COMMAND}" -E env "PATH=${folder}:$ENV{PATH}"
        "${help2man}" --no-info "--name=${summary_${name}}" "--output=${work}/${name}.1" "${name}"
        COMMAND_ERROR_IS_FATAL ANY)
    install_compressed("${name}.1" "${manual_folder}")
endforeach()
