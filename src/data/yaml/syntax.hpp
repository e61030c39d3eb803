#pragma once

#include <cstddef>
#include <string_view>

#include "base/result.hpp"
#include "data/yaml/node.hpp"

/// Faults of syntax: those that yaml-cpp lets through, and better words for those that it finds.
namespace flowsim::yaml {

Status check_characters(const SourceFile& file);
Status check_anchor_name(std::string_view name, Location where);
/// For a quoted scalar, which yaml-cpp may have ended at the wrong quote or at none.
Status check_quoted(const Node& scalar);
/// A JSON file is read as YAML, in which a `//` comment is part of an unquoted string.
Status check_plain(const Node& scalar);
/// For a key, value or item of a block collection.
Status check_indentation(const Node& node);
/// For a key of `mapping`, whose last entry ended at `previous_end`.
Status check_key(const Node& key, const Node& mapping, std::size_t previous_end);

/// The error for what stands at `where`, after the document has ended.
Diagnostic text_after_document(const Location& where, std::size_t document_end);

/// What yaml-cpp refused, and how far it had come.
struct ParserFault {
  std::string_view reason;
  Location where;
  std::size_t last_node_end;
  /// The innermost bracket still open, if any.
  Location bracket;
};

/// Names the likely mistake, and points at it, which may be well before where yaml-cpp gave up.
Diagnostic explain(const ParserFault& fault);

}  // namespace flowsim::yaml
