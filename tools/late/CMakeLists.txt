# Objects, not an archive, so that the linker finds the stand-ins before the real libraries.
add_library(late OBJECT late.c cairo.c libxml2.c)
target_link_libraries(late PRIVATE command)
# Other libraries in the process must not call them.
set_target_properties(late PROPERTIES C_VISIBILITY_PRESET hidden)

# The loader's name for a library is its file's, up to the first number: libcairo.so.2.
foreach(library cairo xml2)
  file(REAL_PATH ${pkgcfg_lib_SINEW_LIBRARIES_${library}} file)
  string(REGEX MATCH "lib${library}\\.so\\.[0-9]+" soname ${file})
  string(TOUPPER ${library} prefix)
  target_compile_definitions(late PRIVATE ${prefix}_SONAME="${soname}")
endforeach()
