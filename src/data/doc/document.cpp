#include "data/doc/document.hpp"

#include <new>

namespace flowsim::doc {

Document::Document(Value value) {
  if (!value) return;
  const std::string_view packed = value.packed();
  owners_ = new (::operator new(sizeof(Count) + packed.size())) Count{1};
  packed.copy(bytes(), packed.size());
}

void Document::release() noexcept {
  // A sole owner races with nobody, and so can skip the locked instruction.
  if (owners_->load(std::memory_order_acquire) == 1 ||
      owners_->fetch_sub(1, std::memory_order_acq_rel) == 1) {
    ::operator delete(owners_);
  }
}

}  // namespace flowsim::doc
