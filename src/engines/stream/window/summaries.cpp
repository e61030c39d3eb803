#include "engines/stream/window/summaries.hpp"

#include <limits>

#include "data/doc/json_writer.hpp"
#include "data/doc/stamp.hpp"

namespace flowsim::stream {

Result<Instant> aggregated_instant(doc::Value value) {
  if (const auto time = doc::to_instant(value)) return *time;
  return bad_instant({}, value.is_string() ? value.as_string() : doc::to_brief_json(value));
}

void Sum::merge(const Sum& other) {
  whole_ += other.whole_;
  if (!other.has_real_) return;
  add_real(other.real_);
  lost_ += other.lost_;
}

double Sum::to_double() const {
  // The integer part may not fit a double, so it goes in as its rounding and then the remainder.
  const auto rounded = static_cast<double>(whole_);
  Sum all = *this;
  all.add_real(rounded);
  all.add_real(static_cast<double>(whole_ - static_cast<Wide>(rounded)));
  return all.real_ + all.lost_;
}

bool Sum::write_exactly(doc::Builder& out) const {
  if (has_real_ || whole_ < std::numeric_limits<std::int64_t>::min() ||
      whole_ > std::numeric_limits<std::uint64_t>::max()) {
    return false;
  }
  if (whole_ < 0) {
    out.integer(static_cast<std::int64_t>(whole_));
  } else {
    out.unsigned_integer(static_cast<std::uint64_t>(whole_));
  }
  return true;
}

void Sum::save(SavedWriter& out) const {
  out.integer(static_cast<std::int64_t>(whole_ >> 64));
  out.integer(static_cast<std::int64_t>(whole_));
  out.real(real_);
  out.real(lost_);
  out.flag(has_real_);
}

void Sum::restore(SavedReader& in) {
  constexpr std::int64_t kMostCarries = std::int64_t{1} << 40;
  whole_ = Wide{in.integer(-kMostCarries, kMostCarries)} << 64;
  whole_ += static_cast<std::uint64_t>(in.integer());
  real_ = in.real();
  lost_ = in.real();
  has_real_ = in.flag();
}

void Spread::merge(const Spread& other) {
  if (other.count == 0) return;
  if (count == 0) {
    *this = other;
    return;
  }
  // Chan's formula for combining two variances, from the distance between their means.
  const double apart = (other.origin - origin) + (other.mean - mean);
  const double share = other.count / (count + other.count);
  squares += other.squares + apart * apart * count * share;
  mean += apart * share;
  count += other.count;
}

}  // namespace flowsim::stream
