# Builds the report's page into the program. Each script comes after those that it imports.
function(flowsim_embed_report_page target)
  set(page ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/page)
  flowsim_literal_of(${page}/index.html skeleton)
  flowsim_literal_of(${page}/style.css style)
  set(scripts "")
  foreach(name dom format json links graph axis chart lane tracks timeline list story run tests main)
    flowsim_literal_of(${page}/${name}.js script)
    string(APPEND scripts "${script},\n")
  endforeach()
  flowsim_provide_include(${target} report_page.inc "
constexpr std::string_view kSkeleton = ${skeleton};
constexpr std::string_view kStyle = ${style};
constexpr std::array kScripts{${scripts}};\n")
endfunction()
