#include "base/limits.hpp"

#include <doctest/doctest.h>

namespace flowsim {
namespace {

TEST_CASE("a bound meter counts its own memory, against what the whole thread has left") {
  MemoryMeter whole;
  const MemoryMeter::Binding outermost{whole};
  whole.set_limit(1000);
  whole.add(100);
  MemoryMeter first;
  MemoryMeter second;
  {
    const MemoryMeter::Binding bound{first};
    MemoryMeter::of_this_thread().add(600);
  }
  {
    const MemoryMeter::Binding bound{second};
    CHECK(MemoryMeter::of_this_thread().has_room_for(300));
    CHECK_FALSE(MemoryMeter::of_this_thread().has_room_for(301));
  }
  {
    const MemoryMeter::Binding bound{first};
    MemoryMeter::of_this_thread().add(-200);
    CHECK(first.has_room_for(500));
  }
  CHECK(first.used() == 400);
  CHECK(second.used() == 0);
  CHECK(whole.used() == 500);
  whole.add(-500);
}

}  // namespace
}  // namespace flowsim
