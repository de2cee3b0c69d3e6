set(CMAKE_INSTALL_DOCDIR share/doc/impulselab)
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The library: the headers that are promised to last, and those that they include.
set(waiting dynamics/world.h dynamics/queries.h scene/scene.h scene/scene_file.h trace/wording.h)
set(headers "")
while(waiting)
    list(POP_FRONT waiting header)
    if(NOT header IN_LIST headers)
        list(APPEND headers ${header})
        cmake_path(GET header PARENT_PATH folder)
        install(FILES engine/${header} COMPONENT engine
            DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/impulselab/engine/${folder})
        file(STRINGS engine/${header} includes REGEX "^#include \"engine/")
        list(TRANSFORM includes REPLACE "^#include \"engine/(.*)\"" "\\1")
        list(APPEND waiting ${includes})
    endif()
endwhile()

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/ImpulseLab)
install(TARGETS engine impulselab_scene impulselab_dynamics impulselab_collision impulselab_trace
    impulselab_math EXPORT ImpulseLabTargets COMPONENT engine
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/impulselab)
install(EXPORT ImpulseLabTargets NAMESPACE ImpulseLab:: DESTINATION ${config_folder} COMPONENT engine)
write_basic_package_version_file(ImpulseLabConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/ImpulseLabConfig.cmake ${PROJECT_BINARY_DIR}/ImpulseLabConfigVersion.cmake
    DESTINATION ${config_folder} COMPONENT engine)

# The programs. The lessons and the demos are built into the window.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)
install(TARGETS impulselab-sim)
set(program_files $<TARGET_FILE:impulselab-sim>)
install(FILES README.md CHANGELOG.md packaging/copyright TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)
if(IMPULSELAB_WINDOW)
    set(data ${CMAKE_INSTALL_DATADIR})
    install(TARGETS impulselab BUNDLE DESTINATION .)
    list(APPEND program_files $<TARGET_FILE:impulselab>)
    install(FILES packaging/impulselab-types.xml DESTINATION ${data}/mime/packages)
    install(CODE "
        if(CMAKE_INSTALL_PREFIX MATCHES \"(^|/_CPack_Packages/.*)/usr$\")
            file(INSTALL \"${PROJECT_SOURCE_DIR}/packaging/impulselab-suffixes.xml\"
                DESTINATION \"\${CMAKE_INSTALL_PREFIX}/${data}/mime/packages\")
        endif()")
    install(FILES packaging/impulselab.desktop DESTINATION ${data}/applications)
    install(FILES packaging/app.impulselab.ImpulseLab.metainfo.xml DESTINATION ${data}/metainfo)
    install(FILES resources/icons/impulselab.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
    # What is loaded or run by name, and so is not found by looking at the programs.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS
        "ffmpeg (>= 7:5.1), qt6-qpa-plugins, qt6-wayland, fonts-inter, fonts-liberation, fonts-dejavu-core")
endif()

# The project has no address of its own; .invalid is reserved for ones that reach nobody.
set(IMPULSELAB_CONTACT "Impulse Lab maintainers <maintainers@impulselab.invalid>"
    CACHE STRING "Who answers for the package, as Name <address>")
set(package_date @package_date@) # Filled in on installing.
configure_file(packaging/changelog.in packaging/changelog.in @ONLY)
install(CODE "
    set(program_files \"${program_files}\")
    set(work \"${PROJECT_BINARY_DIR}/packaging\")
    set(doc_folder \"${CMAKE_INSTALL_DOCDIR}\")
    set(manual_folder \"${CMAKE_INSTALL_MANDIR}/man1\")")
install(SCRIPT cmake/PackageDocuments.cmake)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME impulselab)
set(CPACK_PACKAGE_CONTACT "${IMPULSELAB_CONTACT}")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "shows how a 2D physics engine works")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Guided lessons, a sandbox and a presenter mode, all on one real engine.")
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS libfmt-dev)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_STRIP_FILES ON)
include(CPack)
