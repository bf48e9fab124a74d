pkg_check_modules(OSMESA REQUIRED IMPORTED_TARGET osmesa)

add_executable(bench_raster bench_raster.c llvmpipe.c)
target_link_libraries(bench_raster PRIVATE PkgConfig::OSMESA)
add_executable(bench_cpu bench_cpu.c)
add_executable(bench_bvh bench_bvh.c)
add_executable(bench_morph bench_morph.c)

foreach(program bench_raster bench_bvh bench_cpu bench_morph)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_include_directories(${program} PRIVATE .. ${PROJECT_SOURCE_DIR}/src)
  target_compile_options(${program} PRIVATE -Wall)
  target_link_libraries(${program} PRIVATE sinew)
endforeach()
