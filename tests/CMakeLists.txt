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
# Optimising the tests themselves takes longer than running them.
target_compile_options(test_support PUBLIC -Wall -Wextra -Wno-missing-field-initializers -O0)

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
endforeach()

add_subdirectory(fuzz)

add_test(NAME layers
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/layers.py ${PROJECT_SOURCE_DIR}/src)
add_test(NAME codes
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/codes.py ${PROJECT_SOURCE_DIR})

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
    add_test(NAME ${name} COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/golden/run.py
                                  $<TARGET_FILE:flowsim> ${transcript})
  endforeach()
endif()

get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES TIMEOUT 600)
