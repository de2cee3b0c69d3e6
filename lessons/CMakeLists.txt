add_code_library(lessons ${CMAKE_CURRENT_SOURCE_DIR} ABOVE workshop)
target_link_libraries(impulselab_lessons PUBLIC Qt6::Core
    PRIVATE nlohmann_json::nlohmann_json c::cmark-gfm-extensions c::cmark-gfm)
target_precompile_headers(impulselab_lessons PRIVATE
    <QRegularExpression> <QStringList> <algorithm> <functional> <map> <span> <variant>)

file(GLOB_RECURSE course CONFIGURE_DEPENDS course/*)
qt_add_resources(impulselab_lessons course PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${course})
