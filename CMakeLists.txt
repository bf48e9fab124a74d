cmake_minimum_required(VERSION 3.20)
project(sinew VERSION 0.1.0 LANGUAGES C)

option(SINEW_TESTS "Build the tests" ON)
option(SINEW_BENCH "Build the programs of scripts/bench, which need OSMesa" OFF)
option(SINEW_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(SINEW_SANITIZE_THREADS "Build with ThreadSanitizer" OFF)
option(SINEW_LATE_LOADING "Have the commands load cairo and libxml2 only when a run needs them" ON)
option(SINEW_WERROR "Treat warnings in the library and the commands as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)

# Fused multiply-add would make results differ from one processor to the next.
add_compile_options(-ffp-contract=off -fno-math-errno)
add_compile_definitions(_GNU_SOURCE)
if(SINEW_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
elseif(SINEW_SANITIZE_THREADS)
  set(sanitizers -fsanitize=thread)
endif()
if(sanitizers)
  add_compile_options(${sanitizers} -O1 -g1 -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
endif()

set(warnings -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla)
if(SINEW_WERROR)
  list(APPEND warnings -Werror)
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
set(modules libcjson libpng libjpeg yaml-0.1 zlib nettle cairo libxml-2.0 lua5.4
  libavcodec libavformat libavutil libswresample libswscale)
pkg_check_modules(SINEW_LIBRARIES REQUIRED IMPORTED_TARGET ${modules})
# Not an imported target: Debian's pkg-config file names an include folder that does not exist.
pkg_check_modules(SPHINX REQUIRED pocketsphinx)
pkg_get_variable(SPEECH_MODELS pocketsphinx modeldir)
find_path(SUITESPARSE_INCLUDE ldl.h PATH_SUFFIXES suitesparse REQUIRED)
find_library(LDL_LIBRARY ldl REQUIRED)
find_library(AMD_LIBRARY amd REQUIRED)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
# The stock rigs, tables and presets are compiled in, so that the commands work from any folder.
file(GLOB_RECURSE builtin_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/data
  data/*.json data/*.svg data/*.txt)
list(FILTER builtin_files EXCLUDE REGEX "^(schemas/|sheet)")
list(TRANSFORM builtin_files PREPEND data/ OUTPUT_VARIABLE builtin_paths)
add_custom_command(OUTPUT builtin_files.c
  COMMAND ${CMAKE_COMMAND} "-DFILES=${builtin_files}" -DOUT=${PROJECT_BINARY_DIR}/builtin_files.c
          -P ${PROJECT_SOURCE_DIR}/data/embed.cmake
  DEPENDS ${builtin_paths} data/embed.cmake VERBATIM)

add_library(sinew STATIC ${library_sources} builtin_files.c)
target_include_directories(sinew PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE src)
target_include_directories(sinew SYSTEM PRIVATE ${SUITESPARSE_INCLUDE} ${SPHINX_INCLUDE_DIRS})
target_compile_options(sinew PRIVATE ${warnings})
set_source_files_properties(src/media/speech/model.c PROPERTIES
  COMPILE_DEFINITIONS SN_SPEECH_MODEL="${SPEECH_MODELS}/en-us")
target_link_libraries(sinew PUBLIC
  PkgConfig::SINEW_LIBRARIES ${SPHINX_LINK_LIBRARIES} ${CMAKE_DL_LIBS}
  ${LDL_LIBRARY} ${AMD_LIBRARY} Threads::Threads m)
# A program loads only the shared libraries that it calls; FFmpeg's alone take 45 ms.
target_link_options(sinew INTERFACE LINKER:--as-needed)

file(GLOB common_sources CONFIGURE_DEPENDS tools/common/*.c)
add_library(command STATIC ${common_sources})
target_include_directories(command PUBLIC src tools)
target_compile_options(command PUBLIC ${warnings})
target_link_libraries(command PUBLIC sinew)

if(SINEW_LATE_LOADING)
  add_subdirectory(tools/late)
endif()

# A command is tools/NAME.c, with any files in tools/NAME/.
file(GLOB mains CONFIGURE_DEPENDS tools/*.c)
foreach(main IN LISTS mains)
  cmake_path(GET main STEM name)
  file(GLOB helpers CONFIGURE_DEPENDS tools/${name}/*.c)
  add_executable(${name} ${main} ${helpers})
  list(APPEND commands ${name})
  target_link_libraries(${name} PRIVATE command)
  # render-skin always draws. Packaging tools learn from it that the two libraries are needed.
  if(SINEW_LATE_LOADING AND NOT name STREQUAL render-skin)
    target_link_libraries(${name} PRIVATE late)
  endif()
endforeach()

include(data/package/install.cmake)

if(SINEW_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(SINEW_BENCH)
  add_subdirectory(tests/bench)
endif()
