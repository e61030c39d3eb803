# Declares the library of one folder. It links the folders and packages that it may use.
function(flowsim_folder name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(flowsim_${name} STATIC ${sources})
  target_include_directories(flowsim_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(flowsim_${name} PUBLIC ${ARGN})
  target_compile_options(flowsim_${name} PRIVATE
    -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wold-style-cast -Wnon-virtual-dtor -Werror
    -Wno-sign-conversion
    # Designated initialisers leave members at their defaults on purpose.
    -Wno-missing-field-initializers
    # GCC 12 misreports std::string concatenation (its bug 105329).
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
endfunction()

flowsim_folder(base fmt::fmt PkgConfig::MD PkgConfig::UTF8PROC Threads::Threads ${CCTZ})
flowsim_folder(doc flowsim_base simdjson::simdjson nlohmann_json::nlohmann_json)
flowsim_folder(yaml flowsim_doc yaml-cpp)
flowsim_folder(schema flowsim_yaml PkgConfig::RE2)
flowsim_folder(sql flowsim_doc SQLite::SQLite3)
flowsim_folder(spec flowsim_yaml)
flowsim_folder(collection flowsim_schema flowsim_spec)
flowsim_folder(lambda flowsim_collection flowsim_sql)
flowsim_folder(stream flowsim_spec flowsim_sql)
flowsim_folder(rows flowsim_yaml)
flowsim_folder(plan flowsim_lambda flowsim_stream)
flowsim_folder(sim flowsim_plan)
flowsim_folder(lint flowsim_plan)
flowsim_folder(testing flowsim_sim)
flowsim_folder(workload flowsim_rows flowsim_stream)
flowsim_folder(author flowsim_testing)
include(author/templates.cmake)
flowsim_embed_templates(flowsim_author)
flowsim_folder(cli flowsim_author flowsim_workload flowsim_lint flowsim_rows CLI11::CLI11)
target_compile_definitions(flowsim_cli PRIVATE FLOWSIM_VERSION="${PROJECT_VERSION}")

# Every document passes through these.
foreach(folder doc lambda rows sim sql stream)
  target_compile_options(flowsim_${folder} PRIVATE $<$<CONFIG:Release>:-O3>
    # GCC stops inlining once a unit has grown by 40%, which a whole folder soon has.
    $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:--param=inline-unit-growth=150>)
endforeach()

add_executable(flowsim cli/main.cpp)
target_link_libraries(flowsim PRIVATE flowsim_cli flowsim_allocator)

add_executable(write_manual cli/manual/main.cpp)
target_link_libraries(write_manual PRIVATE flowsim_cli)
