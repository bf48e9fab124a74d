cmake_minimum_required(VERSION 3.20)
project(stroll LANGUAGES C)

find_package(sinew 0.1 REQUIRED)
add_executable(stroll stroll.c)
target_link_libraries(stroll PRIVATE sinew::sinew)
