# Defines flowsim_sqlite_library: the SQLite under FLOWSIM_SQLITE if that is set, else the system's.
add_library(flowsim_sqlite_library INTERFACE)
if(NOT FLOWSIM_SQLITE)
  find_package(SQLite3 3.40 REQUIRED)
  target_link_libraries(flowsim_sqlite_library INTERFACE SQLite::SQLite3)
  return()
endif()

if(APPLE)
  set(sqlite_soname libsqlite3.dylib)
  set(origin @loader_path)
else()
  set(sqlite_soname libsqlite3.so.0)
  set(origin $ORIGIN)
  # Makes the run path one that LD_LIBRARY_PATH overrides, which is how the tests swap libraries.
  target_link_options(flowsim_sqlite_library INTERFACE LINKER:--enable-new-dtags)
endif()

# The prefix may also hold a libstdc++ and headers of its own. Only these two files are copied, so
# that neither the compiler nor the loader ever searches it.
set(carried_sqlite ${PROJECT_BINARY_DIR}/sqlite/${sqlite_soname})
configure_file(${FLOWSIM_SQLITE}/lib/${sqlite_soname} ${carried_sqlite} COPYONLY)
configure_file(${FLOWSIM_SQLITE}/include/sqlite3.h ${PROJECT_BINARY_DIR}/sqlite/sqlite3.h COPYONLY)
target_include_directories(flowsim_sqlite_library SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/sqlite)
target_link_libraries(flowsim_sqlite_library INTERFACE ${carried_sqlite})
