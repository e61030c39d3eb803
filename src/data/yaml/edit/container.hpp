#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "data/yaml/edit/splice.hpp"
#include "data/yaml/node.hpp"

namespace flowsim::edit {

/// A child that a list or a mapping is to have: one that it has now, or else a new one.
struct Child {
  std::optional<std::size_t> kept;
  /// Of a new one, without a dash. Its later lines are indented relative to its first.
  std::string text;
};

/// Adds and removes the children of a list or a mapping, in the layout that it has.
class Container {
 public:
  /// `node` is in block style or has its own brackets, and holds no merge. Borrows both.
  Container(const yaml::Node& node, Splices& splices);

  /// Kept children stay in their order. Edit their insides first.
  void arrange(const std::vector<Child>& children);
  /// Puts one line of text in the place of a node in block style.
  void collapse(const std::string& text);

 private:
  /// A child's text, with its dash or its key.
  struct Slot {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::optional<std::size_t> comma;
    bool removed = false;
  };

  bool is_block() const { return node_.style == yaml::Style::Block; }
  std::string laid_out(const std::string& text, const Slot& beside) const;
  void fill_gap(std::size_t from, std::size_t to, std::vector<std::string> texts);
  void insert_first(const std::vector<std::string>& texts);
  void insert_after(const Slot& slot, const std::vector<std::string>& texts);
  void remove_from_block();
  void remove_from_flow();
  void erase(std::size_t begin, std::size_t end) { splices_.push_back({begin, end, ""}); }
  void erase_lines(std::size_t begin, std::size_t end);

  const yaml::Node& node_;
  std::string_view text_;
  Splices& splices_;
  std::vector<Slot> slots_;
};

}  // namespace flowsim::edit
