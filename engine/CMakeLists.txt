set(here ${CMAKE_CURRENT_SOURCE_DIR})
add_layer(math ${here}/math)
add_layer(trace ${here}/trace ABOVE math)
add_layer(collision ${here}/collision ABOVE trace)
add_layer(dynamics ${here}/dynamics ABOVE collision)
add_layer(scene ${here}/scene ABOVE dynamics)
add_layer(playback ${here}/playback ABOVE scene)
add_layer(cli ${here}/cli ABOVE playback)

# What other programs link.
add_library(engine INTERFACE)
target_link_libraries(engine INTERFACE impulselab_scene)
add_library(ImpulseLab::engine ALIAS engine)

target_link_libraries(impulselab_scene PRIVATE fmt::fmt
    $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:utf8::cpp>)
target_link_libraries(impulselab_playback PRIVATE fmt::fmt muparser::muparser)
target_link_libraries(impulselab_cli PRIVATE fmt::fmt nlohmann_json::nlohmann_json)

add_executable(impulselab-sim cli/main.cpp)
target_link_libraries(impulselab-sim PRIVATE impulselab_cli impulselab_options CLI11::CLI11)
