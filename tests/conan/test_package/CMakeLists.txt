cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES CXX)

find_package(bt_fluid CONFIG REQUIRED)
add_executable(game ../../consumer/game.cpp)
target_compile_features(game PRIVATE cxx_std_17)
target_link_libraries(game PRIVATE bt_fluid::bt_fluid)
