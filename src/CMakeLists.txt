# Each folder of layers.txt is a library, such as flowsim_data_doc, that links the one before it.
file(STRINGS layers.txt layers REGEX "^[a-z]")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS layers.txt)

# Sets `out` to the sources under a folder, less those of the layers inside it and of programs.
function(flowsim_sources_of folder out)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "[/_]main\\.cpp$")
  foreach(inner IN LISTS layers)
    if(inner MATCHES "^${folder}/")
      list(FILTER sources EXCLUDE REGEX "^${inner}/")
    endif()
  endforeach()
  set(${out} ${sources} PARENT_SCOPE)
endfunction()

# TRY uses __COUNTER__, which every compiler has, but which Clang now calls an extension.
if(CMAKE_CXX_COMPILER_ID MATCHES Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 22)
  set(counter_warning -Wno-c2y-extensions)
endif()

set(below "")
foreach(folder IN LISTS layers)
  string(REPLACE / _ library flowsim_${folder})
  flowsim_sources_of(${folder} sources)
  if(NOT sources)
    continue()
  endif()
  add_library(${library} STATIC ${sources})
  target_link_libraries(${library} PUBLIC ${below})
  target_compile_options(${library} PRIVATE
    -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wold-style-cast -Wnon-virtual-dtor
    $<$<BOOL:${FLOWSIM_WERROR}>:-Werror>
    -Wno-sign-conversion
    # Designated initialisers leave members at their defaults on purpose.
    -Wno-missing-field-initializers
    # GCC 12 misreports std::string concatenation (its bug 105329).
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
    ${counter_warning})
  set(below ${library})
endforeach()

# CLI11 takes as long to compile as the rest of its folder, which changes far more often.
set_source_files_properties(cli/commands/parse.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

target_include_directories(flowsim_base PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(flowsim_base PUBLIC
  fmt::fmt PkgConfig::MD PkgConfig::UTF8PROC Threads::Threads absl::time)
if(fmt_VERSION VERSION_GREATER_EQUAL 12)
  # <fmt/core.h> is the quick header that declares `format`, which newer releases do only on request.
  target_compile_definitions(flowsim_base PUBLIC FMT_DEPRECATED_HEAVY_CORE)
endif()
if(FLOWSIM_PORTABLE)
  target_compile_definitions(flowsim_base PRIVATE FLOWSIM_PORTABLE)
endif()
target_link_libraries(flowsim_data_doc PUBLIC simdjson::simdjson nlohmann_json::nlohmann_json)
# Its target was renamed in 0.8.
target_link_libraries(flowsim_data_yaml PUBLIC $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
target_link_libraries(flowsim_data_schema PUBLIC PkgConfig::RE2)
target_link_libraries(flowsim_data_sql PUBLIC flowsim_sqlite_library)
# sqlite3.h declares this hook only on request.
target_compile_definitions(flowsim_data_sql PRIVATE SQLITE_ENABLE_PREUPDATE_HOOK)
target_link_libraries(flowsim_cli_commands PUBLIC CLI11::CLI11)
target_compile_definitions(flowsim_cli_render PUBLIC FLOWSIM_VERSION="${PROJECT_VERSION}")
include(embed.cmake)
include(engines/module/harness/embed.cmake)
flowsim_embed_harnesses(flowsim_engines_module)
include(jobs/author/templates.cmake)
flowsim_embed_templates(flowsim_jobs_author)
include(cli/render/html/embed.cmake)
flowsim_embed_report_page(flowsim_cli_render)

# Every document passes through these.
foreach(folder data_doc data_schema data_sql catalog_collection engines_sqlite engines_stream
               engines_row_windows sim_scheduler sim_input)
  target_compile_options(flowsim_${folder} PRIVATE $<$<CONFIG:Release>:-O3>
    # GCC stops inlining once a unit has grown by 40%, which a whole folder soon has.
    $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:--param=inline-unit-growth=150>
    # Reading two members as one vector, just after they were stored singly, stalls the processor.
    $<$<CONFIG:Release>:-fno-tree-slp-vectorize>)
endforeach()

add_executable(flowsim cli/main.cpp)
target_link_libraries(flowsim PRIVATE flowsim_cli flowsim_allocator)

add_executable(write_manual cli/write_manual_main.cpp)
target_link_libraries(write_manual PRIVATE flowsim_cli)
