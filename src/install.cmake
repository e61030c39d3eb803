# What `cmake --install` puts where, and the packages that `cpack` makes of it.
include(GNUInstallDirs)
install(TARGETS flowsim)
if(FLOWSIM_SQLITE)
  # In a folder of flowsim's own, so that no other program loads it.
  install(FILES ${carried_sqlite} DESTINATION lib/flowsim)
  file(RELATIVE_PATH from_binary ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_PREFIX}/lib/flowsim)
  # One run path serves the build tree too. To leave room for a second, CMake would pad the first
  # with empty entries, and those make the loader search the current folder.
  set_target_properties(flowsim PROPERTIES BUILD_WITH_INSTALL_RPATH ON
                        INSTALL_RPATH "${origin}/${from_binary};${origin}/sqlite")
endif()
install(DIRECTORY man/ DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs specs fixtures TYPE DOC)
install(FILES completions/flowsim.bash RENAME flowsim
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES completions/flowsim.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
# Debian's zsh searches the first under /usr, and the second under /usr/local.
foreach(folder vendor-completions site-functions)
  install(FILES completions/_flowsim DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/${folder})
endforeach()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The flowsim project")
set(CPACK_PACKAGE_DESCRIPTION "Also runs stream SQL, row windows and scheduled data windows.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS tzdata)
if(NOT FLOWSIM_SQLITE)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libsqlite3-0 (>= 3.40)")
endif()
set(CPACK_DEBIAN_PACKAGE_SUGGESTS git)
include(CPack)
