add_executable(bare_window EXCLUDE_FROM_ALL bench/bare_window.cpp)
target_link_libraries(bare_window PRIVATE flowsim_data_sql flowsim_allocator)

option(FLOWSIM_REQUIRE_TESTS "Fail if a package that the tests need is missing" OFF)
if(FLOWSIM_REQUIRE_TESTS)
  set(need REQUIRED)
else()
  set(need QUIET)
endif()
find_package(doctest ${need})
find_package(rapidcheck ${need})
find_package(Python3 3.10 ${need} COMPONENTS Interpreter)
if(NOT (doctest_FOUND AND rapidcheck_FOUND AND Python3_FOUND))
  message(STATUS "The tests are left out: they need doctest, RapidCheck and Python 3.10")
  return()
endif()

add_library(test_support STATIC support/main.cpp)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC doctest::doctest rapidcheck flowsim_base)
target_compile_definitions(test_support PUBLIC
  FLOWSIM_ROOT="${PROJECT_SOURCE_DIR}" DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
if(CMAKE_CXX_COMPILER_ID MATCHES Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 22)
  # Here doctest would name each case by its line, which two files of one unit may share.
  target_compile_definitions(test_support PUBLIC DOCTEST_COUNTER=__COUNTER__)
endif()
# Optimising the tests themselves takes longer than running them.
target_compile_options(test_support PUBLIC -Wall -Wextra -Wno-missing-field-initializers -O0)

# flowsim supports the system's SQLite as well as the one that it carries. So the same binaries run
# again, as system-sqlite/NAME, with the system's library first in the loader's path. A build whose
# libraries all come from conda-forge has no system's library to try.
if(FLOWSIM_SQLITE AND NOT APPLE AND NOT FLOWSIM_PORTABLE)
  find_package(SQLite3 3.40 ${need})
endif()
if(FLOWSIM_SQLITE AND SQLite3_FOUND)
  set(swapped ${CMAKE_CURRENT_BINARY_DIR}/system-sqlite)
  file(MAKE_DIRECTORY ${swapped})
  file(CREATE_LINK ${SQLite3_LIBRARY} ${swapped}/${sqlite_soname} SYMBOLIC)
endif()

# add_swapped_test(NAME COMMAND...). Sanitizers are slow, so under them only the tests of SQL repeat.
function(add_swapped_test name)
  if(swapped AND (name MATCHES "/sql" OR NOT FLOWSIM_SANITIZE))
    add_test(NAME system-sqlite/${name} COMMAND ${ARGN})
    set_tests_properties(system-sqlite/${name} PROPERTIES ENVIRONMENT LD_LIBRARY_PATH=${swapped})
  endif()
endfunction()

# A folder under unit/ tests the folder of that name in src/layers.txt.
file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/unit unit/*.cpp)
list(TRANSFORM unit_sources REPLACE "/[^/]*$" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  string(REPLACE / _ name ${folder})
  file(GLOB sources unit/${folder}/*.cpp)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE test_support flowsim_${name})
  add_test(NAME unit/${folder} COMMAND test_${name})
  if(folder MATCHES "^(data/sql|engines|sim|jobs)")
    add_swapped_test(unit/${folder} test_${name})
  endif()
endforeach()

add_subdirectory(fuzz)

add_test(NAME layers
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/layers.py ${PROJECT_SOURCE_DIR}/src)
add_test(NAME codes
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/codes.py ${PROJECT_SOURCE_DIR})
add_test(NAME links
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/links.py ${PROJECT_SOURCE_DIR})

# Transcripts of the binary, and the examples in the manual. golden/run.py describes both.
if(TARGET flowsim)
  file(GLOB_RECURSE transcripts CONFIGURE_DEPENDS *.t)
  file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
  foreach(page IN LISTS pages)
    file(STRINGS ${page} examples REGEX "^ *```console *$")
    if(examples)
      list(APPEND transcripts ${page})
    endif()
  endforeach()
  foreach(transcript IN LISTS transcripts)
    file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${transcript})
    set(run Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/golden/run.py $<TARGET_FILE:flowsim>
            ${transcript})
    set(needs "")
    if(FLOWSIM_SQLITE)
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${transcript})
      file(STRINGS ${transcript} needs REGEX "^(#|<!--) needs: " LIMIT_COUNT 1)
    endif()
    if(NOT needs MATCHES old-sqlite)
      add_test(NAME ${name} COMMAND ${run})
    endif()
    # One that needs a module's runtime is slow, and is not about SQLite.
    if(needs MATCHES old-sqlite OR (NOT needs AND name MATCHES "golden/.*/|\\.md$"))
      add_swapped_test(${name} ${run})
    endif()
  endforeach()
endif()

# This is about the report's page. Sanitizers see what writes it in the transcripts.
if(TARGET flowsim AND NOT FLOWSIM_SANITIZE)
  add_test(NAME browser COMMAND Python3::Interpreter -B
           ${CMAKE_CURRENT_SOURCE_DIR}/browser/report_test.py $<TARGET_FILE:flowsim>)
endif()

get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
