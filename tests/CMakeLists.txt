find_package(doctest REQUIRED)
find_package(rapidcheck REQUIRED)

add_library(test_support STATIC support/main.cpp)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC doctest::doctest rapidcheck flowsim_base)
target_compile_definitions(test_support PUBLIC
  FLOWSIM_ROOT="${PROJECT_SOURCE_DIR}" DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
# Optimising the tests themselves takes longer than running them.
target_compile_options(test_support PUBLIC -Wall -Wextra -Wno-missing-field-initializers -O0)

# Each folder under unit/ tests the folder of that name under src/.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/unit unit/*)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS unit/${folder}/*.cpp)
  add_executable(test_${folder} ${sources})
  target_link_libraries(test_${folder} PRIVATE test_support flowsim_${folder})
  add_test(NAME ${folder} COMMAND test_${folder})
endforeach()
