# What `cmake --install` and CPack put where. docs/install.md lists it for users.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package ${PROJECT_BINARY_DIR}/package)
set(share ${CMAKE_INSTALL_DATADIR})

install(TARGETS ${commands})
install(TARGETS sinew EXPORT sinew INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/sinew TYPE INCLUDE)
install(DIRECTORY data/schemas DESTINATION ${share}/sinew)
install(FILES data/sheet.svg data/sinew.mk DESTINATION ${share}/sinew)
# GNU Make looks for `include sinew.mk` here.
install(FILES data/sinew.mk TYPE INCLUDE)
install(FILES README.md LICENSE TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs examples TYPE DOC USE_SOURCE_PERMISSIONS
  PATTERN out EXCLUDE PATTERN node_modules EXCLUDE)

# Each command prints its own manual page and completions, so they cannot fall behind its options.
function(install_help command form folder name)
  set(file ${package}/${form}/${name})
  file(MAKE_DIRECTORY ${package}/${form})
  add_custom_command(TARGET ${command} POST_BUILD BYPRODUCTS ${file}
    COMMAND ${command} --help-as ${form} > ${file})
  install(FILES ${file} DESTINATION ${folder})
endfunction()

foreach(command IN LISTS commands)
  install_help(${command} man ${CMAKE_INSTALL_MANDIR}/man1 ${command}.1)
  install_help(${command} bash ${share}/bash-completion/completions ${command})
  install_help(${command} zsh ${share}/zsh/vendor-completions _${command})
  install_help(${command} fish ${share}/fish/vendor_completions.d ${command}.fish)
endforeach()
configure_file(data/package/sinew.7.in ${package}/sinew.7 @ONLY)
install(FILES ${package}/sinew.7 DESTINATION ${CMAKE_INSTALL_MANDIR}/man7)

# Both package files find the prefix from where they lie, so the tree can be moved.
list(JOIN modules " " module_names)
file(RELATIVE_PATH up_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
string(REGEX REPLACE "/$" "" up_to_prefix ${up_to_prefix})
configure_file(data/package/sinew.pc.in ${package}/sinew.pc @ONLY)
install(FILES ${package}/sinew.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/sinew)
configure_file(data/package/sinew-config.cmake.in ${package}/sinew-config.cmake @ONLY)
write_basic_package_version_file(${package}/sinew-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${package}/sinew-config.cmake ${package}/sinew-config-version.cmake
  DESTINATION ${config_folder})
install(EXPORT sinew NAMESPACE sinew:: FILE sinew-targets.cmake DESTINATION ${config_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Sinew maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "turn a drawing into an animated character from a shell")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Commands and a C library that rig a drawing, make it walk, act and talk, clean
motion capture, render and export it, and check that nothing folds, slides or
pops.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The speech model is data, which the scan of the programs cannot find.
set(CPACK_DEBIAN_PACKAGE_DEPENDS pocketsphinx-en-us)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "espeak-ng, make")
# What a program needs to link the library.
set(linking pkgconf libavcodec-dev libavformat-dev libavutil-dev libswresample-dev libswscale-dev
  libpocketsphinx-dev libsphinxbase-dev libcairo2-dev libcjson-dev liblua5.4-dev libpng-dev
  libsuitesparse-dev libjpeg-dev libxml2-dev libyaml-dev nettle-dev zlib1g-dev)
list(JOIN linking ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)
include(CPack)
