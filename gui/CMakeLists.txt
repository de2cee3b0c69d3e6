add_code_library(gui ${CMAKE_CURRENT_SOURCE_DIR} ABOVE lessons)
set_target_properties(impulselab_gui PROPERTIES AUTOMOC ON)
target_link_libraries(impulselab_gui PUBLIC impulselab_video Qt6::Widgets
    PRIVATE Qt6::Charts Qt6::Svg GIF::GIF fmt::fmt nlohmann_json::nlohmann_json)
target_precompile_headers(impulselab_gui PRIVATE
    <QtWidgets> <algorithm> <functional> <map> <span> <variant>)

file(GLOB_RECURSE assets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*)
# The Source panel shows these.
file(GLOB_RECURSE algorithms CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/engine/laws/*.h
    ${PROJECT_SOURCE_DIR}/engine/collision/*.cpp ${PROJECT_SOURCE_DIR}/engine/collision/*.h
    ${PROJECT_SOURCE_DIR}/engine/dynamics/*.cpp ${PROJECT_SOURCE_DIR}/engine/dynamics/*.h)
file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md
    ${PROJECT_SOURCE_DIR}/docs/*.md)
qt_add_resources(impulselab_gui assets PREFIX / BASE ${PROJECT_SOURCE_DIR}
    FILES ${assets} ${algorithms} ${manual})

# The C++ starter takes its JSON library along, since a student's computer may not have it.
find_path(json_headers nlohmann/json.hpp REQUIRED)
file(GLOB_RECURSE json_library ${json_headers}/nlohmann/*.hpp)
qt_add_resources(impulselab_gui json_library
    PREFIX /resources/starters/cpp/libraries BASE ${json_headers} FILES ${json_library})

# Each translations/impulselab_LANGUAGE.ts is built in.
file(GLOB translations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/translations/*.ts)
if(translations)
    find_package(Qt6 REQUIRED COMPONENTS LinguistTools)
    qt_add_translation(compiled ${translations})
    qt_add_resources(impulselab_gui translations
        PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled})
endif()

add_program(impulselab WIN32 MACOSX_BUNDLE app/main.cpp)
target_link_libraries(impulselab PRIVATE impulselab_gui)
set_target_properties(impulselab PROPERTIES
    MACOSX_BUNDLE_BUNDLE_NAME "Impulse Lab" MACOSX_BUNDLE_GUI_IDENTIFIER app.impulselab.ImpulseLab
    MACOSX_BUNDLE_SHORT_VERSION_STRING ${PROJECT_VERSION})
