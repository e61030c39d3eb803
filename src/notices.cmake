# Copies the copyright notices of other people's work out of the packages that installed it.

# Debian keeps one copy of each common licence, to which its notices point.
set(common_licences /usr/share/common-licenses)

function(copy_licence name folder)
  if(EXISTS ${common_licences}/${name})
    file(COPY ${common_licences}/${name} DESTINATION ${folder}/common-licenses FOLLOW_SYMLINK_CHAIN)
  endif()
endfunction()

# Each of these two copies the notices of the package that owns `path`, and sets `origin` to its name.

function(copy_debian_notices path folder)
  # dpkg knows some files of /usr/lib as being in /lib.
  string(REGEX REPLACE "^/usr" "" tail ${path})
  execute_process(COMMAND dpkg-query --search *${tail} OUTPUT_VARIABLE owner COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "^[^:,]+" package "${owner}")
  execute_process(COMMAND dpkg-query --show "--showformat=\${Version}" ${package}
                  OUTPUT_VARIABLE version COMMAND_ERROR_IS_FATAL ANY)
  file(READ /usr/share/doc/${package}/copyright notice)
  file(WRITE ${folder}/${package}/copyright "${notice}")
  string(REGEX MATCHALL "common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" licences "${notice}")
  foreach(licence IN LISTS licences)
    cmake_path(GET licence FILENAME name)
    copy_licence(${name} ${folder})
  endforeach()
  set(origin "${package} ${version}, from Debian" PARENT_SCOPE)
endfunction()

function(copy_conda_notices path folder conda)
  file(RELATIVE_PATH inside ${conda} ${path})
  file(GLOB records ${conda}/conda-meta/*.json)
  foreach(record IN LISTS records)
    file(READ ${record} json)
    string(FIND "${json}" "\"${inside}\"" position)
    if(position GREATER -1)
      break()
    endif()
  endforeach()
  if(position EQUAL -1)
    message(FATAL_ERROR "No package of ${conda} owns ${inside}")
  endif()
  foreach(field name version license files extracted_package_dir)
    string(JSON ${field} GET "${json}" ${field})
  endforeach()

  # Most keep their notices in conda's cache, GCC's libraries install theirs, and SQLite's opens its
  # header.
  file(GLOB notices ${extracted_package_dir}/info/licenses/*)
  string(REGEX MATCHALL "share/licenses/[^\"]+" installed "${files}")
  list(TRANSFORM installed PREPEND ${conda}/)
  if(name STREQUAL libsqlite)
    file(STRINGS ${conda}/include/sqlite3.h opening LIMIT_COUNT 10)
    list(JOIN opening "\n" opening)
    file(WRITE ${folder}/${name}/copyright "${opening}\n*/\n")
  elseif(notices OR installed)
    file(COPY ${notices} ${installed} DESTINATION ${folder}/${name})
  else()
    message(FATAL_ERROR "${name} has no notice in ${extracted_package_dir}. Remove ${conda}, so "
                        "that it is fetched again.")
  endif()
  if(license MATCHES "^GPL-3")
    copy_licence(GPL-3 ${folder})
  endif()
  set(origin "${name} ${version}, from conda-forge, under ${license}" PARENT_SCOPE)
endfunction()

# gather_notices(FOLDER CONDA_ENVIRONMENT FILE...)
function(gather_notices folder conda)
  file(REAL_PATH ${conda} conda)
  set(index "")
  foreach(path IN LISTS ARGN)
    file(REAL_PATH ${path} real)
    cmake_path(IS_PREFIX conda ${real} is_from_conda)
    if(is_from_conda)
      copy_conda_notices(${real} ${folder} ${conda})
    else()
      copy_debian_notices(${real} ${folder})
    endif()
    cmake_path(GET path FILENAME name)
    list(APPEND index "${name}: ${origin}\n")
  endforeach()
  list(SORT index)
  file(WRITE ${folder}/README
       "flowsim carries, or was compiled with, these files of other packages. The notices of each\n"
       "package are in the folder of its name, and the licences that they point to are in\n"
       "common-licenses. Its source is with the distribution that is named here.\n\n" ${index})
endfunction()
