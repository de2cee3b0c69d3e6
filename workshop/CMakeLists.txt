add_code_library(workshop ${CMAKE_CURRENT_SOURCE_DIR} ABOVE playback)
target_link_libraries(impulselab_workshop PUBLIC Qt6::Core nlohmann_json::nlohmann_json)
