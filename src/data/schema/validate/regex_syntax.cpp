#include "data/schema/validate/regex_syntax.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "base/assert.hpp"
#include "base/text.hpp"

namespace flowsim::schema {
namespace {

/// RE2's limit on a repetition count, multiplied through nested repetitions.
constexpr std::size_t kMaxRepeat = 1000;
constexpr std::size_t kMaxTranslatedBytes = std::size_t{1} << 18;

constexpr std::string_view kSpaces = R"(\t-\r\x{85}\p{Z})";
constexpr std::string_view kNonSpaces =
    R"(\x00-\x08\x0E-\x1F!-\x{84}\x{86}-\x{9F}\x{A1}-\x{167F}\x{1681}-\x{1FFF}\x{200B}-\x{2027})"
    R"(\x{202A}-\x{202E}\x{2030}-\x{205E}\x{2060}-\x{2FFF}\x{3001}-\x{10FFFF})";
constexpr std::string_view kWordCharacters = R"(\x{200C}\x{200D}\p{L}\p{M}\p{Nd}\p{Nl}\p{Pc})";
constexpr std::string_view kNonWordCharacters =
    R"(\p{Pd}\p{Ps}\p{Pe}\p{Pi}\p{Pf}\p{Po}\p{S}\p{Z}\p{No}\p{Cc}\p{Cf}\p{Co})";

/// Each category's short name, then its long ones in lower case without gaps.
constexpr std::string_view kCategories =
    "L letter,Lu uppercaseletter uppercase upper,Ll lowercaseletter lowercase lower,"
    "Lt titlecaseletter,Lm modifierletter,Lo otherletter,M mark combiningmark,Mn nonspacingmark,"
    "Mc spacingmark,Me enclosingmark,N number,Nd decimalnumber digit,Nl letternumber,"
    "No othernumber,P punctuation punct,Pc connectorpunctuation,Pd dashpunctuation,"
    "Ps openpunctuation,Pe closepunctuation,Pi initialpunctuation,Pf finalpunctuation,"
    "Po otherpunctuation,S symbol,Sm mathsymbol,Sc currencysymbol,Sk modifiersymbol,"
    "So othersymbol,Z separator,Zs spaceseparator,Zl lineseparator,Zp paragraphseparator,C other,"
    "Cc control cntrl,Cf format,Co privateuse";

Diagnostic regex_fault(std::string why) { return error("bad-pattern", {}, std::move(why)); }

/// The inside of a class that matches a Unicode property, or all that lacks it.
Result<std::string> property_class(std::string_view name, bool negated) {
  if (const std::size_t mark = name.find_first_of("=:"); mark != std::string_view::npos) {
    if (name.substr(0, mark).ends_with('!')) negated = !negated;
    name.remove_prefix(mark + 1);
  }
  std::string loose = to_lower(name);
  std::erase_if(loose, [](char c) { return c == '_' || c == '-' || c == ' '; });
  if (loose == "ascii") return negated ? "[:^ascii:]" : "[:ascii:]";
  if (loose == "whitespace") return std::string{negated ? kNonSpaces : kSpaces};
  if (loose == "alphabetic" || loose == "alpha") {
    if (!negated) return R"(\p{L}\p{Nl})";
    return std::string{kNonWordCharacters} + R"(\p{M}\p{Nd}\p{Pc})";
  }
  // Anything but a category is a script, which RE2 wants capitalised.
  std::string known{name};
  if (!known.empty() && known[0] >= 'a' && known[0] <= 'z') {
    known[0] = static_cast<char>(known[0] - 'a' + 'A');
  }
  for (const std::string_view category : split(kCategories, ',')) {
    const std::vector<std::string_view> names = split(category, ' ');
    const auto is_meant = [&](std::string_view one) { return equal_ignoring_case(one, loose); };
    if (std::ranges::any_of(names, is_meant)) known = names.front();
  }
  return fmt::format("\\{}{{{}}}", negated ? 'P' : 'p', known);
}

/// Translates in one pass from left to right, with no syntax tree. A repetition follows what it
/// repeats, so the translator remembers where the last atom or group starts in the output, and can
/// go back to wrap or copy it. Only whether a pattern matches is ever asked, so no group captures.
class RegexTranslator {
 public:
  explicit RegexTranslator(std::string_view pattern) : rest_{pattern} {}

  Result<std::string> translate() && {
    for (skip_blanks(); !rest_.empty(); skip_blanks()) {
      TRY(step());
      if (out_.size() > kMaxTranslatedBytes) return regex_fault("it is too large");
    }
    if (groups_.size() > 1) return regex_fault("a `(` is never closed");
    return std::move(out_);
  }

 private:
  /// A stretch of the output from `start` on, and the most that it repeats any part of itself.
  struct Piece {
    std::size_t start = 0;
    std::size_t repeats = 1;
    /// For a group: whether blanks were ignored outside it.
    bool was_verbose = false;
  };

  bool accept(std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }
  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }
  Result<std::string_view> take_until(char closer) {
    const std::size_t at = rest_.find(closer);
    if (at == std::string_view::npos) return regex_fault(fmt::format("a `{}` is missing", closer));
    return take(at + 1).substr(0, at);
  }
  void skip_blanks() {
    while (verbose_ && !rest_.empty() && (is_space(rest_[0]) || rest_[0] == '#')) {
      take(rest_[0] == '#' ? rest_.find('\n') : 1);
    }
  }

  Status step() {
    if (accept("(")) return open_group();
    if (accept(")")) return close_group();
    if (contains("*+?", rest_.substr(0, 1))) return repeat_simply(take(1).front());
    if (accept("{")) return repeat_counted();
    atom_ = Piece{out_.size()};
    is_repeated_ = false;
    if (rest_[0] == '|') atom_.reset();
    if (accept("[")) return copy_class();
    if (accept("\\")) return copy_escape(false);
    do {
      out_ += take(1);
    } while (!rest_.empty() && is_continuation_byte(rest_[0]));
    return {};
  }

  Status open_group() {
    atom_.reset();
    const Piece group{out_.size(), 1, verbose_};
    std::string flags;
    if (accept("?=") || accept("?!") || accept("?<=") || accept("?<!")) {
      return regex_fault("it looks ahead or behind");
    }
    if (accept("?P<") || accept("?<")) {
      TRY(take_until('>'));
    } else if (accept("?")) {
      flags = take(rest_.find_first_not_of("imsxuUR-"));
      // A flag after `-` is turned off. RE2 lacks `x`, `u` and `R`: the first is carried out here,
      // and the others are dropped.
      if (contains(flags, "x")) verbose_ = flags.find('x') < flags.find('-');
      std::erase_if(flags, [](char c) { return c == 'x' || c == 'u' || c == 'R'; });
      if (flags.ends_with('-')) flags.pop_back();
      if (accept(")")) {
        if (!flags.empty()) out_ += "(?" + flags + ")";
        return {};
      }
      if (!accept(":")) return regex_fault("`(?` starts no known kind of group");
    }
    groups_.push_back(group);
    out_ += "(?" + flags + ":";
    return {};
  }

  Status close_group() {
    if (groups_.size() == 1) return regex_fault("a `)` closes nothing");
    out_ += ')';
    atom_ = groups_.back();
    is_repeated_ = false;
    verbose_ = atom_->was_verbose;
    groups_.pop_back();
    groups_.back().repeats = std::max(groups_.back().repeats, atom_->repeats);
    return {};
  }

  Status start_repeat() {
    if (!atom_) return regex_fault("a repetition has nothing before it");
    // Rust allows a repetition of a repetition, as in `a**`. RE2 needs a group between the two.
    if (is_repeated_) out_.insert(atom_->start, "(?:").append(")");
    is_repeated_ = true;
    // Laziness changes where a match ends, not whether there is one.
    accept("?");
    return {};
  }

  Status repeat_simply(char sign) {
    TRY(start_repeat());
    out_ += sign;
    return {};
  }

  Status repeat_counted() {
    const std::vector<std::string_view> counts = split(TRY(take_until('}')), ',');
    const bool is_endless = counts.size() == 2 && trim(counts[1]).empty();
    const auto least = parse_number<std::uint32_t>(trim(counts.front()));
    const auto most = is_endless ? least : parse_number<std::uint32_t>(trim(counts.back()));
    if (counts.size() > 2 || !least || !most || *most < *least) {
      return regex_fault("a `{` starts no count such as {2,5}; write `\\{` for the character");
    }
    TRY(start_repeat());

    // A count that is too high for RE2 becomes several in a row.
    const std::string atom = out_.substr(atom_->start);
    ASSERT(atom_->repeats >= 1 && atom_->repeats <= kMaxRepeat);
    const std::size_t stride = kMaxRepeat / atom_->repeats;
    out_.resize(atom_->start);
    out_ += "(?:";
    for (std::size_t done = 0; done < *most && out_.size() <= kMaxTranslatedBytes; done += stride) {
      const std::size_t needed = *least > done ? *least - done : 0;
      out_ += fmt::format("{}{{{},{}}}", atom, std::min(needed, stride),
                          std::min(*most - done, stride));
    }
    out_ += is_endless ? atom + "*)" : ")";
    atom_->repeats *= std::clamp<std::size_t>(*most, 1, stride);
    groups_.back().repeats = std::max(groups_.back().repeats, atom_->repeats);
    return {};
  }

  Status copy_class() {
    out_ += accept("^") ? "[^" : "[";
    if (accept("]")) out_ += "\\]";
    // Rust lets classes nest, to unite them. RE2 does not, so the inner brackets are dropped.
    for (std::size_t depth = 1; depth > 0;) {
      skip_blanks();
      if (rest_.empty()) return regex_fault("a `[` is never closed");
      if (accept("&&") || accept("--") || accept("~~") || accept("[^")) {
        return regex_fault("flowsim cannot intersect, subtract or negate inside a class");
      }
      if (accept("[:")) {
        out_.append("[:").append(TRY(take_until(']'))).append("]");
      } else if (accept("[")) {
        ++depth;
      } else if (accept("]")) {
        --depth;
      } else if (accept("\\")) {
        TRY(copy_escape(true));
      } else if (accept("-]")) {
        out_ += "\\-";
        --depth;
      } else {
        out_ += take(1);
      }
    }
    out_ += ']';
    return {};
  }

  Status copy_escape(bool in_class) {
    if (rest_.empty()) return regex_fault("it ends in a backslash");
    const std::string_view letter = take(1);
    const char c = letter[0];
    if (contains("dDsSwWpP", letter)) {
      const std::string members = TRY(read_class_escape(c));
      if (in_class) {
        out_ += members;
      } else {
        out_ += c == 'W' ? fmt::format("[^{}]", kWordCharacters) : "[" + members + "]";
      }
    } else if (contains("xuU", letter)) {
      std::size_t width = 2;
      if (c == 'u') width = 4;
      if (c == 'U') width = 8;
      const std::string_view digits = accept("{") ? TRY(take_until('}')) : take(width);
      out_ += fmt::format("\\x{{{}}}", digits);
    } else if (c == '<' || c == '>') {
      // RE2 cannot tell the start of a word from its end, so either boundary will do.
      out_ += "\\b";
    } else if (is_digit(c) || (is_letter(c) && !contains("afnrtvAzbB", letter))) {
      return regex_fault(fmt::format("Rust has no escape `\\{}`", c));
    } else {
      out_.append("\\").append(letter);
    }
    return {};
  }

  Result<std::string> read_class_escape(char letter) {
    switch (letter) {
      case 'd': return "\\p{Nd}";
      case 'D': return "\\P{Nd}";
      case 's': return std::string{kSpaces};
      case 'S': return std::string{kNonSpaces};
      case 'w': return std::string{kWordCharacters};
      case 'W': return std::string{kNonWordCharacters};
      default: break;
    }
    const std::string_view name = accept("{") ? TRY(take_until('}')) : take(1);
    return property_class(name, letter == 'P');
  }

  std::string_view rest_;
  std::string out_;
  /// The open groups, after one for the whole pattern.
  std::vector<Piece> groups_{Piece{}};
  /// What a repetition here would apply to.
  std::optional<Piece> atom_;
  bool is_repeated_ = false;
  /// Whether the `x` flag is on, under which white space and `#` comments are ignored.
  bool verbose_ = false;
};

}  // namespace

Result<std::string> translate_rust_regex(std::string_view pattern) {
  return RegexTranslator{pattern}.translate();
}

}  // namespace flowsim::schema
