cmake_minimum_required(VERSION 3.21)
project(game C)

find_package(Wavesmith REQUIRED)

add_executable(game main.c)
target_link_libraries(game PRIVATE Wavesmith::Wavesmith)
wavesmith_add_levels(game keep.wave)
