add_layer(lessons ${CMAKE_CURRENT_SOURCE_DIR} ABOVE playback)
target_link_libraries(impulselab_lessons PUBLIC Qt6::Core PRIVATE nlohmann_json::nlohmann_json)

file(GLOB_RECURSE course CONFIGURE_DEPENDS course/*)
qt_add_resources(impulselab_lessons course PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${course})
