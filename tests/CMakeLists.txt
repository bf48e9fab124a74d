pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# Each of over a hundred programs links the whole library, which gold does in half the time.
# It warns at length about clang's sanitizers.
include(CheckLinkerFlag)
check_linker_flag(C -fuse-ld=gold has_gold)
if(has_gold AND NOT SINEW_FUZZ)
  add_link_options(-fuse-ld=gold)
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_options(test_support PUBLIC -Wall)
target_compile_definitions(test_support PRIVATE
  PROJECT_FOLDER="${PROJECT_SOURCE_DIR}" BINARY_FOLDER="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
  MODULE_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(test_support PUBLIC sinew PkgConfig::CMOCKA)

# Each test_*.c is one program. One that skips all its cases is listed as skipped.
file(GLOB_RECURSE tests CONFIGURE_DEPENDS test_*.c)
foreach(source IN LISTS tests)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  # The work is in the library, and optimising the cases would only lengthen the build.
  target_compile_options(${name} PRIVATE -O0)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "PASSED  \\] 0 test.*SKIPPED" TIMEOUT 600)
endforeach()

# These are preloaded ahead of any sanitizer, so they must work before those have started.
foreach(module starve host_locale)
  add_library(${module} MODULE faults/${module}.c)
  target_compile_options(${module} PRIVATE ${warnings} -fno-sanitize=all -ftls-model=initial-exec)
  target_link_options(${module} PRIVATE -fno-sanitize=all)
  add_dependencies(test_support ${module})
endforeach()

add_subdirectory(fuzz)
