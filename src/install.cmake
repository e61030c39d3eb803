# What `cmake --install` puts where, and the packages that `cpack` makes of it.
include(GNUInstallDirs)
install(TARGETS flowsim)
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
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libsqlite3-0 (>= 3.40), tzdata")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS git)
include(CPack)
