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
  if(NOT APPLE)
    # The run path serves only the libraries that flowsim itself names, so it names them all.
    target_link_options(flowsim PRIVATE LINKER:--no-as-needed)
  endif()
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

if(APPLE)
  set(CPACK_GENERATOR TGZ)
else()
  set(CPACK_GENERATOR DEB TGZ)
endif()
set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CHECKSUM SHA256)
set(CPACK_PACKAGE_CONTACT "The flowsim project")
set(CPACK_PACKAGE_DESCRIPTION "Also runs stream SQL, row windows and scheduled data windows.")

# The script, and what it reads.
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/package.cmake)
set(CPACK_FLOWSIM_PROGRAM ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/flowsim)
set(CPACK_FLOWSIM_CONDA ${FLOWSIM_SQLITE})
set(CPACK_FLOWSIM_GLIBC 2.34)
# One of each library that is all headers.
find_file(CLI11_HEADER CLI/CLI.hpp NO_SYSTEM_ENVIRONMENT_PATH)
find_file(JSON_HEADER nlohmann/json.hpp NO_SYSTEM_ENVIRONMENT_PATH)
set(CPACK_FLOWSIM_HEADERS ${CLI11_HEADER} ${JSON_HEADER})

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6 (>= ${CPACK_FLOWSIM_GLIBC}), tzdata")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS git)
include(CPack)
