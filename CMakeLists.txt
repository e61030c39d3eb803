cmake_minimum_required(VERSION 3.22)
# The first whose C++ library can print a double.
set(CMAKE_OSX_DEPLOYMENT_TARGET 13.3 CACHE STRING "The oldest macOS to build for")
project(flowsim VERSION 0.2.0 LANGUAGES CXX
        DESCRIPTION "Validate, preview and test Estuary Flow derivations under a simulated clock")

option(FLOWSIM_TESTS "Build the tests" ON)
option(FLOWSIM_WERROR "Stop at a warning, which a compiler newer than ours may give" OFF)
option(FLOWSIM_PORTABLE "On Linux too, use the system calls that other systems do" OFF)
set(FLOWSIM_SANITIZE "" CACHE STRING "Sanitizers to build with, as -fsanitize takes them")
set(FLOWSIM_SQLITE "" CACHE PATH
    "A prefix, such as a conda environment, whose SQLite to build against and install with flowsim")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
# Invariants are asserted in every build.
set(CMAKE_CXX_FLAGS_RELEASE -O2)
if(NOT APPLE)
  string(APPEND CMAKE_CXX_FLAGS_RELEASE " -fno-plt")
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# A folder compiles as one unit, which parses the standard headers once and inlines across files.
option(CMAKE_UNITY_BUILD "Compile each folder as one translation unit" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

if(FLOWSIM_SANITIZE)
  add_compile_options(-fsanitize=${FLOWSIM_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS
                      # These two are slow, and AddressSanitizer catches most of what they would.
                      -fno-sanitize=null,vptr)
  add_link_options(-fsanitize=${FLOWSIM_SANITIZE})
  # Beside a shared libasan, GCC's shared libubsan ignores the log_path that the tests give it.
  add_link_options("$<$<CXX_COMPILER_ID:GNU>:-static-libasan;-static-libubsan>")
endif()

find_package(PkgConfig REQUIRED)
# CMake would look for libraries beside each folder of the PATH, and so mix those of any conda
# environment there with the system's. CMAKE_PREFIX_PATH says when another prefix is meant.
set(CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH OFF)
find_package(absl REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)
find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)
pkg_check_modules(MD REQUIRED IMPORTED_TARGET libmd)
pkg_check_modules(RE2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)
include(src/sqlite.cmake)

# SQLite and documents allocate a great deal, and mimalloc saves a tenth of a replay. Sanitizers
# bring an allocator of their own, and on macOS linking it would not replace `malloc`.
add_library(flowsim_allocator INTERFACE)
find_library(MIMALLOC mimalloc)
if(MIMALLOC AND NOT FLOWSIM_SANITIZE AND NOT APPLE)
  target_link_libraries(flowsim_allocator INTERFACE ${MIMALLOC})
  target_compile_definitions(flowsim_allocator INTERFACE FLOWSIM_MIMALLOC)
endif()
unset(CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH)

add_subdirectory(src)
include(src/install.cmake)

if(FLOWSIM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
