#include "jobs/test/fuzz/hints.hpp"

#include <algorithm>
#include <cmath>
#include <variant>

#include "base/text.hpp"
#include "data/doc/order.hpp"
#include "data/sql/tokenizer.hpp"
#include "jobs/test/fuzz/values.hpp"

namespace flowsim::testing {
namespace {

constexpr std::size_t kMostValuesOfOnePlace = 40;
constexpr std::size_t kMostLiterals = 400;
constexpr std::size_t kLongestLiteral = 100;

void add_once(Hints::Values& values, doc::Value value, std::size_t most) {
  const auto is_same = [&](const doc::Document& known) { return doc::equal(known.root(), value); };
  if (values.size() < most && std::none_of(values.begin(), values.end(), is_same)) {
    values.emplace_back(value);
  }
}

/// A number, and those on either side of it, where a `<` that should be `<=` shows.
Hints::Values with_neighbours(double number) {
  if (std::abs(number) >= 0x1p53) return {};
  const double step = number == std::trunc(number) ? 1 : 0.01;
  Hints::Values values;
  for (const double near : {number, number - step, number + step}) {
    values.push_back(number_value(near == number ? near : std::round(near * 1e6) / 1e6));
  }
  return values;
}

/// Scans any of the languages with SQL's tokenizer, which is right about nearly all their literals.
class LiteralScanner {
 public:
  explicit LiteralScanner(Hints& hints) : hints_{hints} {}

  void scan_sql(std::string_view sql) { scan(sql, false); }
  /// A line at a time, so that an apostrophe in a comment hides no more than the rest of its line.
  void scan_module(std::string_view source) {
    for (const std::string_view line : split(source, '\n')) {
      const std::string_view code = trim(line);
      if (!code.starts_with("import ") && !code.starts_with("from ")) scan(code, true);
    }
  }

 private:
  void scan(std::string_view code, bool double_quotes_make_strings) {
    bool is_negative = false;
    for (const sql::Token& token : sql::tokenize(code, sql::Dialect::Stream)) {
      const bool is_quoted = token.kind == sql::TokenKind::QuotedName && double_quotes_make_strings;
      if (token.kind == sql::TokenKind::String || is_quoted) {
        add_text(token.unquoted());
      } else if (token.kind == sql::TokenKind::Number) {
        const auto number = parse_number<double>(replace_all(token.text, "_", ""));
        if (number) add(with_neighbours(is_negative ? -*number : *number));
      } else if (token.kind == sql::TokenKind::Parameter) {
        last_name_ = token.text.substr(token.text.find_last_of("$:@") + 1);
      } else if (token.is_name() && !is_joining_word(token)) {
        last_name_ = token.unquoted();
      }
      is_negative = token.is("-");
    }
  }

  static bool is_joining_word(const sql::Token& token) {
    return token.is_any_of({"IN", "IS", "NOT", "LIKE", "GLOB", "BETWEEN", "AND", "WHEN", "CASE"});
  }

  void add_text(const std::string& text) {
    if (text.size() > kLongestLiteral || !is_harmless_text(text)) return;
    add({string_value(text)});
    // Something that a LIKE or a GLOB with this pattern matches.
    if (text.find_first_of("%*") == std::string::npos) return;
    add({string_value(replace_all(replace_all(text, "%", "a"), "*", "a"))});
  }

  void add(const Hints::Values& values) {
    for (const doc::Document& value : values) {
      add_once(hints_.literals, value.root(), kMostLiterals);
      add_once(hints_.literals_near[last_name_], value.root(), kMostValuesOfOnePlace);
    }
  }

  Hints& hints_;
  std::string last_name_;
};

}  // namespace

void Hints::add_sample(doc::Value value, const std::string& place) {
  if (value.is_object()) {
    for (const auto [name, member] : value.members()) {
      add_sample(member, place + "/" + doc::Pointer::escape(name));
    }
  } else if (value.is_array()) {
    for (const doc::Value item : value.items()) add_sample(item, place + "/*");
  } else {
    add_once(sampled[place], value, kMostValuesOfOnePlace);
  }
}

void Hints::add_literals(const plan::Plan& plan, const plan::DerivationSet& derivations) {
  LiteralScanner scanner{*this};
  for (plan::DerivationId id = 0; id < derivations.size(); ++id) {
    if (!derivations[id]) continue;
    const spec::Derive& derive = *plan.derivations[id].spec;
    for (const MappedText& migration : derive.migrations()) scanner.scan_sql(migration.text());
    for (const spec::Transform& transform : derive.transforms) {
      if (transform.lambda) scanner.scan_sql(transform.lambda->text());
    }
    if (const auto* stream = std::get_if<spec::UsingStream>(&derive.code)) {
      scanner.scan_sql(stream->query.text());
    }
    const auto* written = std::get_if<spec::UsingModule>(&derive.code);
    if (written && written->source) scanner.scan_module(written->source->text());
  }
}

bool is_harmless_text(std::string_view text) {
  const std::string_view trimmed = trim(text);
  return !trimmed.starts_with('[') && !trimmed.starts_with('{') &&
         !equal_ignoring_case(trimmed, "nan") && !contains(text, ":59:60");
}

}  // namespace flowsim::testing
