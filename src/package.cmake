# cpack runs this on what it has just installed, before making a package of it. It adds all that
# flowsim needs of a system except the C library, and stops if the result would need a recent one.
#
# The libraries are carried as they are, and not linked in. Debian has no static fmt, simdjson or
# mimalloc, and its static libstdc++ calls functions of glibc 2.36.
cmake_policy(VERSION 3.22)
include(${CMAKE_CURRENT_LIST_DIR}/notices.cmake)

set(conda ${CPACK_FLOWSIM_CONDA})
if(NOT IS_DIRECTORY "${conda}/conda-meta")
  message(FATAL_ERROR "A package carries Flow's SQLite, so FLOWSIM_SQLITE must name a conda "
                      "environment. ./dev package makes one.")
endif()

# Sets `out` to the libraries that the program loads, less those that every system has.
function(libraries_of program out)
  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${program} RESOLVED_DEPENDENCIES_VAR found
       PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|dl|m|pthread|rt)\\.so" "^/usr/lib/" "^/System/")
  # Debian's C++ runtime needs Debian's glibc. conda-forge's is newer, and runs on far older ones.
  list(TRANSFORM found REPLACE ".*/(lib(stdc\\+\\+|gcc_s|sqlite3)\\.[^/]*)$" "${conda}/lib/\\1")
  list(REMOVE_DUPLICATES found)
  set(${out} ${found} PARENT_SCOPE)
endfunction()

function(carry library folder)
  cmake_path(GET library FILENAME name)
  file(REAL_PATH ${library} real)
  file(MAKE_DIRECTORY ${folder})
  file(COPY_FILE ${real} ${folder}/${name})
  file(CHMOD ${folder}/${name} PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
  if(NOT APPLE)
    execute_process(COMMAND strip --strip-unneeded ${folder}/${name} COMMAND_ERROR_IS_FATAL ANY)
  endif()
endfunction()

function(check_glibc_needed_by path)
  execute_process(COMMAND objdump -p ${path} OUTPUT_VARIABLE headers COMMAND_ERROR_IS_FATAL ANY)
  # A name that is no number, such as GLIBC_ABI_DT_RELR, is newer than any that we allow.
  string(REGEX MATCHALL "GLIBC_[A-Z0-9_.]+" needs "${headers}")
  foreach(need IN LISTS needs)
    if(NOT need MATCHES "^GLIBC_([0-9.]+)$" OR CMAKE_MATCH_1 VERSION_GREATER CPACK_FLOWSIM_GLIBC)
      message(FATAL_ERROR "${path} needs ${need}, but a package must run on glibc "
                          "${CPACK_FLOWSIM_GLIBC}. Make it on Debian 12.")
    endif()
  endforeach()
endfunction()

set(prefix ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})
libraries_of(${CPACK_FLOWSIM_PROGRAM} libraries)
foreach(library IN LISTS libraries)
  carry(${library} ${prefix}/lib/flowsim)
endforeach()
set(borrowed ${libraries} ${CPACK_FLOWSIM_HEADERS})

if(NOT APPLE)
  file(GLOB binaries ${prefix}/bin/* ${prefix}/lib/flowsim/*)
  foreach(binary IN LISTS binaries)
    check_glibc_needed_by(${binary})
  endforeach()
endif()

# The .deb depends on tzdata, and a Mac always has it. The name of a zone starts with a capital.
if(CPACK_GENERATOR STREQUAL TGZ AND NOT APPLE)
  file(GLOB zones /usr/share/zoneinfo/[A-Z]*)
  file(COPY ${zones} DESTINATION ${prefix}/share/flowsim/zoneinfo)
  list(APPEND borrowed /usr/share/zoneinfo/Etc/UTC)
endif()

gather_notices(${prefix}/share/doc/flowsim/notices ${conda} ${borrowed})
