pkg_check_modules(OSMESA REQUIRED IMPORTED_TARGET osmesa)

# Each bench_*.c is one program.
file(GLOB programs CONFIGURE_DEPENDS bench_*.c)
add_custom_target(bench)
foreach(source IN LISTS programs)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_include_directories(${name} PRIVATE .. ${PROJECT_SOURCE_DIR}/src)
  target_compile_options(${name} PRIVATE -Wall)
  target_link_libraries(${name} PRIVATE sinew)
  add_dependencies(bench ${name})
endforeach()

target_sources(bench_raster PRIVATE llvmpipe.c)
target_link_libraries(bench_raster PRIVATE PkgConfig::OSMESA)
