add_library(fuzz_targets STATIC catalog.cpp commands.cpp fixture.cpp module.cpp schema.cpp
                                support.cpp time.cpp)
target_include_directories(fuzz_targets PUBLIC ..)
target_link_libraries(fuzz_targets PUBLIC flowsim_cli)
target_compile_definitions(fuzz_targets PUBLIC FLOWSIM_ROOT="${PROJECT_SOURCE_DIR}")
target_compile_options(fuzz_targets PUBLIC -Wall -Wextra -Wno-missing-field-initializers -O0)

add_executable(fuzz_replay replay.cpp)
target_link_libraries(fuzz_replay PRIVATE fuzz_targets)
add_test(NAME fuzz-seeds COMMAND fuzz_replay)

# Compiled in every build, so that it is checked. Only Clang can link it.
add_library(fuzz_search OBJECT search.cpp)
target_link_libraries(fuzz_search PRIVATE fuzz_targets)
if(FLOWSIM_SANITIZE MATCHES fuzzer-no-link)
  add_executable(fuzz $<TARGET_OBJECTS:fuzz_search>)
  target_link_libraries(fuzz PRIVATE fuzz_targets -fsanitize=fuzzer)
endif()
