add_code_library(video ${CMAKE_CURRENT_SOURCE_DIR} ABOVE measurement)
target_link_libraries(impulselab_video PUBLIC Qt6::Gui PRIVATE Qt6::Concurrent Eigen3::Eigen
    nlohmann_json::nlohmann_json)
# The loops over pixels are written for the compiler to vectorise.
target_compile_options(impulselab_video PRIVATE
    "$<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-O3;-fno-trapping-math>")
