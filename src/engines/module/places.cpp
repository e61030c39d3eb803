#include "engines/module/places.hpp"

#include <algorithm>
#include <string>

#include "base/text.hpp"

namespace flowsim::module {

Location place_in_module(const Definition& definition, std::size_t line, std::size_t column) {
  const MappedText& source = *definition.written->source;
  const std::string_view text = source.text();
  std::size_t offset = 0;
  for (std::size_t passed = 1; passed < line; ++passed) {
    const std::size_t line_end = text.find('\n', offset);
    if (line_end == std::string_view::npos) break;
    offset = line_end + 1;
  }
  const std::size_t end = std::min(text.find('\n', offset), text.size());
  if (column == 0) return source.locate(std::min(text.find_first_not_of(" \t", offset), end));
  for (std::size_t passed = 1; passed < column && offset < end; ++passed) {
    do {
      ++offset;
    } while (offset < end && is_continuation_byte(text[offset]));
  }
  return source.locate(offset);
}

Location place_in_reply(const Definition& definition, doc::Value reply) {
  const doc::Value line = reply.find("line");
  if (!line.is(doc::Kind::Integer)) return {};
  const doc::Value column = reply.find("column");
  return place_in_module(definition, line.as_unsigned(),
                         column.is(doc::Kind::Integer) ? column.as_unsigned() : 0);
}

Location place_of_method(const Definition& definition, std::string_view method) {
  const MappedText& source = *definition.written->source;
  const std::string_view text = source.text();
  // A call would have a dot before it.
  const std::string start =
      (definition.language == Language::Python ? "def " : " ") + std::string{method} + "(";
  const std::size_t found = text.find(start, text.find("class Derivation"));
  if (found == std::string_view::npos) return definition.where;
  return source.locate(found + start.size() - method.size() - 1);
}

}  // namespace flowsim::module
