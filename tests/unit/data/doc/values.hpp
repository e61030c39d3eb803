#pragma once

#include <cmath>

#include "data/doc/json_parser.hpp"
#include "support/check.hpp"
#include "support/property.hpp"

namespace flowsim::doc {

inline Document json(std::string_view text) { return test::must(parse_json(text)); }

inline void pick_value(Builder& out, int levels) {
  const auto pick_text = [] {
    return *rc::gen::element<std::string>("", "a", "ab", "é\"\\\n\x01");
  };
  const auto pick_size = [] { return *rc::gen::element(0, 1, 2, 3); };
  switch (*rc::gen::resize(100, rc::gen::inRange(0, levels > 0 ? 9 : 7))) {
    case 0: return out.null();
    case 1: return out.boolean(*rc::gen::arbitrary<bool>());
    case 2: return out.integer(pick_size() - 1);
    case 3: return out.real((pick_size() - 1) * 0.5);
    case 4: return out.unsigned_integer(*rc::gen::arbitrary<std::uint64_t>());
    case 5:
      return out.real(
          std::ldexp(*rc::gen::arbitrary<double>(), *rc::gen::element(-900, -70, 0, 900)));
    case 6: return out.string(pick_text());
    case 7:
      out.begin_array();
      for (int left = pick_size(); left > 0; --left) pick_value(out, levels - 1);
      return out.end();
    default:
      out.begin_object();
      for (int left = pick_size(); left > 0; --left) pick_value(out.key(pick_text()), levels - 1);
      return out.end();
  }
}

/// Inside a property: any document, with many ties between its parts and another's.
inline Document pick_document() {
  Builder builder;
  pick_value(builder, 3);
  return builder.finish();
}

}  // namespace flowsim::doc
