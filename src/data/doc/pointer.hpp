#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "data/doc/document.hpp"
#include "data/doc/value.hpp"

namespace flowsim::doc {

/// A JSON pointer (RFC 6901). The default is the root.
class Pointer {
 public:
  struct Step {
    std::string name;
    /// Set when the name can also address an array item.
    std::optional<std::size_t> index;
  };

  /// Empty unless `text` is a pointer, such as `/lines/0/sku`.
  static std::optional<Pointer> parse(std::string_view text);
  /// `name` with `~` and `/` escaped, as one step of a pointer's text.
  static std::string escape(std::string_view name);

  Pointer child(std::string_view name) const;
  const std::string& text() const { return text_; }
  const std::vector<Step>& steps() const { return steps_; }
  bool is_root() const { return steps_.empty(); }
  bool operator==(const Pointer& other) const { return text_ == other.text_; }

  /// What this points at in `value`, or absent if there is nothing there. A caller that has already
  /// followed the first `taken` steps passes the value that it reached.
  Value find(Value value, std::size_t taken = 0) const {
    for (; taken < steps_.size(); ++taken) {
      const Step& step = steps_[taken];
      const bool is_item = step.index && value.is_array() && *step.index < value.size();
      value = is_item ? value.item(*step.index) : value.find(step.name);
    }
    return value;
  }

 private:
  void append(std::string name);

  std::string text_;
  std::vector<Step> steps_;
};

/// Reads one location as Flow does for keys and projections: absent means the default, else null.
struct Extractor {
  Pointer pointer;
  Document default_value;

  Value extract(Value document) const { return or_default(pointer.find(document)); }
  /// Quicker for a property at the top, with a hint as `Value::find` takes one.
  Value extract(Value document, std::size_t& hint) const {
    const auto& steps = pointer.steps();
    const Value found = steps.size() == 1 ? document.find(steps.front().name, hint) : Value{};
    return found ? found : extract_apart(document);
  }

  /// `found` if it is present, or else the default, or else null.
  Value or_default(Value found) const {
    if (found) return found;
    return default_value ? default_value.root() : Value::null();
  }
  /// `extract`, kept out of the loops that seldom need it.
  [[gnu::noinline]] Value extract_apart(Value document) const { return extract(document); }
};

/// A composite key.
using Key = std::vector<Extractor>;

/// Orders two documents by their keys, component by component.
int compare_keys(const Key& key, Value a, Value b);
/// A document's key as a JSON array, for messages.
std::string key_to_json(const Key& key, Value document);

}  // namespace flowsim::doc
