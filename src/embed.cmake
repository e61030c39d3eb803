# Builds text files into a program, which configures again when one of them changes.

# Sets `out` to a C++ string literal of the file's text.
function(flowsim_literal_of path out)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} text)
  set(${out} "R\"embedded(${text})embedded\"" PARENT_SCOPE)
endfunction()

# Lets the target include `code` as <embedded/NAME>.
function(flowsim_provide_include target name code)
  file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name} CONTENT "@code@" @ONLY)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
