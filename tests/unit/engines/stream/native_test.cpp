#include "engines/stream/streaming/native.hpp"

#include <fmt/core.h>

#include <string>
#include <vector>

#include "data/doc/json_parser.hpp"
#include "data/doc/json_writer.hpp"
#include "engines/stream/bind/binder.hpp"
#include "engines/stream/bind/differences.hpp"
#include "engines/stream/functions/install.hpp"
#include "engines/stream/streaming/select.hpp"
#include "support/check.hpp"
#include "support/property.hpp"

namespace flowsim::stream {
namespace {

template <typename... Texts>
std::string one_of(Texts... texts) {
  const std::vector<std::string> all{texts...};
  return all[test::any_below(static_cast<int>(all.size()))];
}

/// Each `#` becomes a number, each `@` a text, and each `?` either. Mostly: one in ten is mixed up,
/// since SQLite then converts. The columns `m` and `n` hold numbers, and `s` and `t` texts.
std::string pick_expression(char kind, int levels) {
  if (kind == '?' || test::any_below(10) == 0) kind = test::any_below(2) == 0 ? '#' : '@';
  if (levels == 0 || test::any_below(4) == 0) {
    return kind == '#' ? one_of("m", "n", "m", "n", "0", "2", "0.0", "0.1", "TRUE", "NULL", "0x10",
                                "9223372036854775808")
                       : one_of("s", "t", "s", "t", "'b'", "''", "'['", "'1]'", "x'41'");
  }
  const std::string form =
      kind == '#'
          ? one_of("# + #", "# - #", "# * #", "# / #", "# % #", "- #", "NOT #", "# AND #", "# OR #",
                   "# = #", "# <> #", "# < #", "# <= #", "# > #", "# >= #", "@ = @", "@ < @",
                   "? IS NULL", "? IS NOT NULL", "? NOTNULL", "# IS TRUE", "m BETWEEN # AND #",
                   "s NOT BETWEEN @ AND @", "n IN (#, #)", "t NOT IN (@, @, @)", "length(@)",
                   "coalesce(#, #, #)", "if(#, #, #)", "CASE WHEN # THEN # END")
          : one_of("@ || @", "substr(@, #)", "substring(@, #, #)", "substr(@, n, m)", "lower(@)",
                   "upper(@)", "ifnull(@, @)", "multi_if(#, @, #, @, @)");
  std::string text = "(";
  for (const char c : form)
    text += c == '#' || c == '@' || c == '?' ? pick_expression(c, levels - 1) : std::string{c};
  return text + ")";
}

std::string pick_json(const std::string& column) {
  if (test::any_below(8) == 0) return one_of("null", "null", "[1]", "18446744073709551615", "true");
  if (column == "s" || column == "t")
    return one_of(R"("")", R"("b")", R"("Az@[`{Za")", R"("Été")", R"("a\u0000b")", R"("[1]")",
                  R"("12")", R"("lamp")");
  return one_of("0", "1", "2", "3", "-1", "-2", "-9", "0.0", "-0.0", "0.1", "2.0", "1e308",
                "4294967297", "9007199254740993", "9007199254740992.0", "9223372036854775807",
                "-9223372036854775808");
}

/// The formulas of a SELECT, on a database of their own.
class Trial {
 public:
  Trial(const Script& script, Formulas formulas)
      : script_{script},
        formulas_{std::move(formulas)},
        database_{test::must(open_database({}))},
        differences_{*database_},
        evaluator_{test::must(Evaluator::prepare(formulas_, *database_))} {}

  /// All that a user could see: the values or the error, and how many warnings.
  std::string outcome(std::span<const doc::Value> inputs) {
    database_->start_work({});
    const auto results = evaluator_.run(inputs);
    std::string text = results ? "" : results.error().code;
    if (results) {
      for (const doc::Value result : *results) text += doc::to_json(result) + " ";
    }
    Diagnostics warnings;
    differences_.report(script_, warnings);
    return fmt::format("{}; {} warnings", text, warnings.all().size());
  }

 private:
  const Script& script_;
  Formulas formulas_;
  std::unique_ptr<sql::Database> database_;
  Differences differences_;
  Evaluator evaluator_;
};

TEST_CASE("what is computed natively is what SQLite gives") {
  int rows = 0;
  int native_rows = 0;
  test::check_property(
      [&] {
        const std::string query = fmt::format("SELECT {} AS v FROM rows WHERE {}",
                                              pick_expression('?', 2), pick_expression('#', 2));
        RC_LOG() << query << "\n";
        const auto script = test::must(parse_script(MappedText{SourceFile::make("query", query)}));
        const Environment any_columns{
            [](const Node& name) -> Result<Relation> { return Relation{name.name}; }};
        Diagnostics warnings;
        const StreamingSelect select = test::must(compile_select(
            *script,
            test::must(bind_select(*script, script->statements.front(), any_columns, warnings))));

        for (const Formulas& formulas : {select.admission.formulas, select.measures.formulas}) {
          Formulas without = formulas;
          without.native.clear();
          Trial ours{*script, formulas};
          Trial sqlites{*script, without};
          for (int left = 10; left > 0; --left, ++rows) {
            std::vector<doc::Document> held;
            std::vector<doc::Value> inputs;
            for (const StreamingSelect::Input& input : select.inputs) {
              held.push_back(test::must(doc::parse_json(pick_json(input.column))));
              inputs.push_back(held.back().root());
              RC_LOG() << input.column << " = " << doc::to_json(inputs.back()) << "\n";
            }
            RC_ASSERT(ours.outcome(inputs) == sqlites.outcome(inputs));
            doc::Builder unused;
            if (!formulas.native.empty() &&
                native::Machine{}.run(formulas.native.front(), inputs, {}, unused))
              ++native_rows;
          }
        }
      },
      400);
  // Otherwise this would be comparing SQLite with itself.
  CHECK(native_rows > rows / 5);
}

}  // namespace
}  // namespace flowsim::stream
