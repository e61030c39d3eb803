#include "data/doc/document.hpp"

#include <functional>
#include <new>

#include "base/assert.hpp"

namespace flowsim::doc {

Document::Document(Value value) {
  if (!value) return;
  const std::string_view packed = value.packed();
  owners_ = new (::operator new(sizeof(Count) + packed.size())) Count{1};
  packed.copy(bytes(), packed.size());
}

Document::Document(Value value, Value slot, std::string_view text) : Document{value} {
  const std::string_view whole = value.packed();
  const std::string_view old_text = slot.as_string();
  ASSERT(old_text.size() == text.size());
  ASSERT(std::less{}(whole.data(), old_text.data()) &&
         std::less_equal{}(old_text.data() + old_text.size(), whole.data() + whole.size()));
  text.copy(bytes() + (old_text.data() - whole.data()), text.size());
}

void Document::release() noexcept {
  // A sole owner races with nobody, and so can skip the locked instruction.
  if (owners_->load(std::memory_order_acquire) == 1 ||
      owners_->fetch_sub(1, std::memory_order_acq_rel) == 1) {
    ::operator delete(owners_);
  }
}

}  // namespace flowsim::doc
