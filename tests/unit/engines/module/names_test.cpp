#include "engines/module/names.hpp"

#include <doctest/doctest.h>

#include <set>
#include <string>

namespace flowsim::module {
namespace {

TEST_CASE("a transform's name becomes a type's and a method's") {
  const auto spellings = [](const char* name) {
    return pascal_case(name) + " " + typescript_method(name) + " " + python_method(name);
  };
  CHECK(spellings("by-day") == "ByDay byDay by_day");
  CHECK(spellings("by__day.") == "ByDay byDay by_day");
  CHECK(spellings("Sum.v4Rows") == "SumV4Rows SumV4Rows sum_v4_rows");
  CHECK(spellings("toXMLFeed") == "ToXMLFeed toXMLFeed to_xmlfeed");
  CHECK(spellings("_late") == "Late Late late");
  CHECK(spellings("été-Été") == "ÉtéÉté étéÉté été_Été");
  CHECK(spellings("-") == "  ");
}

TEST_CASE("a property becomes a field that pydantic takes") {
  CHECK(python_field("Town") == "Town");
  CHECK(python_field("class") == "class_");
  CHECK(python_field("_meta") == "m_meta");
  CHECK(python_field("3d") == "m_3d");
  CHECK(python_field("$ref") == "m_ref");
  CHECK(python_field("") == "m_");
  CHECK(python_field("m²/größe") == "m__größe");
}

TEST_CASE("a collection's name becomes a package") {
  CHECK(python_package("a-b/2031/in/x.y") == "a_b._2031.in_.x_y");
}

TEST_CASE("a name that is taken gains underscores") {
  std::set<std::string> taken{"a", "a_"};
  CHECK(claim_name("a", taken) == "a__");
  CHECK(claim_name("a", taken) == "a___");
  CHECK(claim_name("b", taken) == "b");
}

}  // namespace
}  // namespace flowsim::module
