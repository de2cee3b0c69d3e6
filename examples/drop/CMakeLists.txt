cmake_minimum_required(VERSION 3.25)
project(drop LANGUAGES CXX)

find_package(ImpulseLab REQUIRED)
add_executable(drop main.cpp)
target_link_libraries(drop PRIVATE ImpulseLab::engine)
