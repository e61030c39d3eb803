#include "data/doc/json_writer.hpp"
#include "data/doc/order.hpp"
#include "data/doc/pointer.hpp"
#include "data/doc/stamp.hpp"
#include "unit/data/doc/values.hpp"

namespace flowsim::doc {
namespace {

TEST_CASE("values of every kind have their place in the order") {
  const Document ascending = json(R"([
    null, false, true, -1e300, -9223372036854775808, -1.5, -1, 0, 0.5,
    9007199254740992.0, 9007199254740993, 9223372036854775807, 9223372036854775808,
    18446744073709551615, 18446744073709551616.0, 1e300, "", "a", "ab", "z", "é",
    [], [1], [1, 0], [2], {}, {"a": 1}, {"b": 0, "a": 1}, {"a": 2}, {"b": 0}, {"é": 0}])");
  const Value all = ascending.root();
  for (std::size_t i = 0; i < all.size(); ++i) {
    CHECK(compare({}, all.item(i)) < 0);
    for (std::size_t j = 0; j < all.size(); ++j) {
      CHECK(std::is_lt(compare(all.item(i), all.item(j)) <=> 0) == (i < j));
    }
  }
}

TEST_CASE("equal numbers of different kinds hash alike") {
  const Document whole = json(R"([0, {"a": 9223372036854775808}])");
  const Document real = json(R"([-0.0, {"a": 9223372036854775808.0}])");
  CHECK(equal(whole.root(), real.root()));
  CHECK(hash(whole.root()) == hash(real.root()));
}

TEST_CASE("the order is total") {
  test::check_property(
      [] {
        const Document a = pick_document();
        const Document b = pick_document();
        const Document c = pick_document();
        const int order = compare(a.root(), b.root());
        RC_ASSERT((order < 0) == (compare(b.root(), a.root()) > 0));
        if (order == 0) RC_ASSERT(hash(a.root()) == hash(b.root()));
        if (order <= 0 && compare(b.root(), c.root()) <= 0)
          RC_ASSERT(compare(a.root(), c.root()) <= 0);
      },
      500);
}

TEST_CASE("a builder's shortcuts pack the bytes that its single steps do") {
  test::check_property([] {
    const Document a = pick_document();
    const Document b = pick_document();
    Builder quick;
    quick.begin_object();
    quick.member("z", a.root());
    quick.member("count", std::int64_t{-7});
    quick.member("cost", std::string_view{"high"});
    quick.key("both").array_of(std::vector{a.root(), b.root()});
    quick.end();

    Builder plain;
    plain.begin_object();
    plain.key("z").value(a.root());
    plain.key("count").integer(-7);
    plain.key("cost").string("high");
    plain.key("both").begin_array();
    plain.value(a.root());
    plain.value(b.root());
    plain.end();
    plain.end();
    RC_ASSERT(quick.view().packed() == plain.view().packed());
  });
}

TEST_CASE("a pointer finds members and items") {
  const Document document = json(R"({"a/b": {"~1": 1}, "": 2, "l": [3, 4], "0": 5})");
  const auto find = [&](std::string_view text) -> std::string {
    const auto pointer = Pointer::parse(text);
    if (!pointer) return "refused";
    const Value found = pointer->find(document.root());
    return found ? to_json(found) : "absent";
  };
  for (const auto& [text, wanted] : std::map<std::string, std::string>{{"/a~1b/~01", "1"},
                                                                       {"/", "2"},
                                                                       {"/l/1", "4"},
                                                                       {"/0", "5"},
                                                                       {"/l/01", "absent"},
                                                                       {"/l/2", "absent"},
                                                                       {"/l/-", "absent"},
                                                                       {"/x/y/0", "absent"},
                                                                       {"l", "refused"},
                                                                       {"/a~", "refused"},
                                                                       {"/~2", "refused"}}) {
    CHECK(find(text) == wanted);
  }
}

TEST_CASE("an absent key component is its default, or null") {
  const Key key{{Pointer{}.child("a"), json("7")}, {Pointer{}.child("b")}};
  CHECK(key_to_json(key, json("{}").root()) == "[7,null]");
  CHECK(key_to_json(key, json(R"({"a": null, "b": "x"})").root()) == R"([null,"x"])");
  CHECK(compare_keys(key, json("{}").root(), json(R"({"a": 7, "b": 0})").root()) < 0);
}

TEST_CASE("a stamp takes the placeholder's place, and holds its time") {
  Builder builder;
  test::must(add_uuid_placeholder(json(R"({"a":1,"_meta":{"uuid":0,"op":"c"}})").root(), builder));
  CHECK(to_json(with_stamp(builder.view(), Instant{}).root()) ==
        R"({"_meta":{"op":"c","uuid":"13814000-1dd2-11b2-8000-071353030311"},"a":1})");

  const Instant stamp = from_unix_micros(1'717'236'000'000'001);
  const Document stamped = with_stamp(builder.view(), stamp);
  CHECK(time_of_uuid(stamped.root().find("_meta").find("uuid").as_string()) == stamp);
  CHECK_FALSE(time_of_uuid("13814000-1dd2-41b2-8000-071353030311"));
  for (const std::string text : {"[]", R"({"_meta": 1})"}) {
    CHECK(test::fault_of(add_uuid_placeholder(json(text).root(), builder)) == "not-a-document");
  }
}

}  // namespace
}  // namespace flowsim::doc
