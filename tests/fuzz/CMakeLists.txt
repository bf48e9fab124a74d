# The targets are in every build, so that test_fuzz_replay can give them their seeds and findings.
file(GLOB target_sources CONFIGURE_DEPENDS targets/*.c)
add_library(fuzz_targets STATIC fence.c onward.c trial.c ${target_sources})
target_include_directories(fuzz_targets PUBLIC .. ${PROJECT_SOURCE_DIR}/src)
target_compile_options(fuzz_targets PRIVATE ${warnings})
target_compile_definitions(fuzz_targets PRIVATE FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")
target_link_libraries(fuzz_targets PUBLIC sinew)
target_link_options(fuzz_targets INTERFACE LINKER:--wrap=fopen,--wrap=opendir,--wrap=scandir)
target_link_libraries(test_fuzz_replay PRIVATE fuzz_targets)

add_library(fuzz_driver OBJECT driver.c mutate.c)
target_compile_options(fuzz_driver PRIVATE ${warnings})
target_link_libraries(fuzz_driver PUBLIC fuzz_targets)

option(SINEW_FUZZ "Build the fuzzer of scripts/fuzz, which needs clang and SINEW_SANITIZE" OFF)
if(SINEW_FUZZ)
  foreach(guiding sinew fuzz_targets)
    target_compile_options(${guiding} PRIVATE -fsanitize=fuzzer-no-link
      -fsanitize-coverage-ignorelist=${CMAKE_CURRENT_SOURCE_DIR}/unguided.txt)
  endforeach()
  add_executable(fuzzer)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzz_driver)
endif()
