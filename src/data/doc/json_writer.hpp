#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "data/doc/value.hpp"

namespace flowsim::doc {

/// Appends the bytes that flowctl would print: compact, properties sorted, text as raw UTF-8,
/// and a whole float as `600.0`.
void write_json(Value value, std::string& out);
void write_json_string(std::string_view text, std::string& out);

/// No packed byte takes more than this in JSON, where a control character is `\u0001`.
constexpr std::size_t kMostJsonPerByte = 6;
inline std::size_t longest_json(Value value) { return kMostJsonPerByte * value.packed().size(); }

/// Writes rows as objects that have the same properties, in a given order.
class RowWriter {
 public:
  explicit RowWriter(const std::vector<std::string>& names = {});

  /// Appends an object. A property that `row` lacks is null.
  void write(Value row, std::string& out);

 private:
  struct Column {
    std::string name;
    /// What comes before its value: `"name":`, after a comma if need be.
    std::string opening;
    std::size_t hint = 0;
  };

  std::vector<Column> columns_;
};

std::string to_json(Value value);
/// For people, and safe to read back as YAML: a line for each member, indented by two spaces.
std::string to_indented_json(Value value);
/// Cut short to fit in a message.
std::string to_brief_json(Value value);

}  // namespace flowsim::doc
