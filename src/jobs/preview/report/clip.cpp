#include "jobs/preview/report/clip.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "base/text.hpp"
#include "data/doc/builder.hpp"

namespace flowsim::report {
namespace {

/// Less than this would show nothing of a value, so the later children of its parent go instead.
constexpr std::size_t kLeastShare = 48;

/// Gives how much of `room` it took.
std::size_t write_clipped(doc::Value value, std::size_t room, doc::Builder& out) {
  if (value.packed().size() <= room) {
    out.value(value);
    return value.packed().size();
  }
  if (value.is_string()) {
    out.string(abbreviate(value.as_string(), room));
    return room;
  }
  const bool is_object = value.is_object();
  is_object ? out.begin_object() : out.begin_array();
  // Each level costs something, which bounds the depth.
  std::size_t used = doc::packing::kHeaderSize;
  std::size_t index = 0;
  for (; index < value.size() && used + kLeastShare <= room; ++index) {
    std::size_t share = std::max((room - used) / (value.size() - index), kLeastShare);
    if (is_object) {
      const std::string name = abbreviate(value.member(index).name, share / 2);
      out.key(name);
      used += name.size();
      share -= name.size();
    }
    used += write_clipped(is_object ? value.member(index).value : value.item(index), share, out);
  }
  if (index < value.size()) {
    if (is_object) out.key("…");
    out.string(fmt::format("… {} more", value.size() - index));
  }
  out.end();
  return used;
}

}  // namespace

doc::Document clipped(const doc::Document& document, std::size_t room) {
  const doc::Value value = document.root();
  room = std::max(room, kLeastShare);
  if (!value || value.packed().size() <= room) return document;
  doc::Builder out;
  write_clipped(value, room, out);
  return out.finish();
}

}  // namespace flowsim::report
