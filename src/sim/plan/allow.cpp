#include "sim/plan/allow.hpp"

#include <algorithm>
#include <set>

#include "base/codes.hpp"
#include "base/text.hpp"
#include "data/sql/tokenizer.hpp"

namespace flowsim::plan {
namespace {

constexpr std::string_view kMarker = "flowsim:";
constexpr auto kNone = std::string_view::npos;

/// Takes the next word of a list that spaces or commas separate. Empty at anything else.
std::string_view take_word(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t,"), text.size()));
  std::size_t length = 0;
  while (length < text.size() && (is_letter(text[length]) || text[length] == '-')) ++length;
  const std::string_view word = text.substr(0, length);
  text.remove_prefix(length);
  return word;
}

/// The list that follows `allow` at the start of `after_marker`, as views of it. A reason may
/// follow the list, which ends before the first later word that does not look like a code, with a
/// hyphen inside.
std::vector<std::string_view> listed_codes(std::string_view after_marker) {
  std::vector<std::string_view> codes;
  if (take_word(after_marker) != "allow") return codes;
  for (;;) {
    const std::string_view word = take_word(after_marker);
    const bool looks_like_code = contains(word, "-") && !word.starts_with('-');
    if (looks_like_code || codes.empty()) codes.push_back(word);
    if (!looks_like_code) return codes;
  }
}

/// Whether a comment on `line` also covers the next line. It does if the line is all comment, or is
/// one such as `lambda: |`, which only opens the SQL below it.
bool leads_into_next(std::string_view line) {
  line = trim(line);
  if (line.starts_with('#') || line.starts_with("--")) return true;
  line = trim(line.substr(0, line.find(" #")));
  // YAML lets a block's `|` or `>` have modifiers, as in `|-` and `|2`.
  line = line.substr(0, line.find_last_not_of("+-0123456789") + 1);
  return line.ends_with(": |") || line.ends_with(": >") || line == "- |" || line == "- >";
}

/// Finds the `flowsim: allow` comments that apply to a diagnostic, in YAML and in SQL.
class AllowComments {
 public:
  explicit AllowComments(const spec::Catalog& catalog) {
    for (const spec::Collection& collection : catalog.collections) {
      if (!collection.derive) continue;
      for (const MappedText& block : collection.derive->migrations()) note_quoted(block);
      for (const spec::Transform& transform : collection.derive->transforms) {
        if (transform.lambda) note_quoted(*transform.lambda);
      }
    }
  }

  bool allow(const Diagnostic& diagnostic) const {
    if (!diagnostic.where) return false;
    const SourceFile& file = *diagnostic.where.file;
    for (std::size_t line = diagnostic.where.line();; --line) {
      for (const AllowComment& comment : on_line(file, line)) {
        if (std::ranges::count(comment.codes, diagnostic.code, &spec::Name::value) > 0) return true;
      }
      if (line <= 1 || !leads_into_next(file.line_text(line - 1))) return false;
    }
  }

  std::vector<AllowComment> on_line(const SourceFile& file, std::size_t line) const {
    std::vector<AllowComment> comments;
    const std::string_view text = file.line_text(line);
    const std::size_t start = file.start_of_line(line);
    for (auto at = text.find(kMarker); at != kNone; at = text.find(kMarker, at + 1)) {
      const std::string_view before = trim(text.substr(0, at));
      if (!before.ends_with('#') && !before.ends_with("--")) continue;
      if (quoted_.contains({file.path(), start + at})) continue;
      AllowComment comment;
      for (const std::string_view code : listed_codes(text.substr(at + kMarker.size()))) {
        const auto column = static_cast<std::size_t>(code.data() - text.data());
        comment.codes.push_back({std::string{code}, file.at(start + column)});
      }
      if (!comment.codes.empty()) comments.push_back(std::move(comment));
    }
    return comments;
  }

 private:
  /// The tokenizer skips comments, so a marker inside one of its tokens is in a string or a name.
  void note_quoted(const MappedText& block) {
    if (!contains(block.text(), kMarker)) return;
    for (const sql::Token& token : sql::tokenize(block.text())) {
      for (auto at = token.text.find(kMarker); at != kNone; at = token.text.find(kMarker, at + 1)) {
        const Location where = block.locate(token.offset + at);
        if (where) quoted_.emplace(where.file->path(), where.offset);
      }
    }
  }

  /// The paths and offsets of markers inside SQL strings, which are no comments.
  std::set<std::pair<std::string, std::size_t>> quoted_;
};

}  // namespace

std::span<const std::string_view> allowable_codes() {
  static const std::vector<std::string_view> kAllowable = [] {
    std::vector<std::string_view> names = code_names();
    std::erase_if(names, [](std::string_view name) { return !find_code(name)->is_allowable(); });
    return names;
  }();
  return kAllowable;
}

std::vector<AllowComment> list_allow_comments(const spec::Catalog& catalog) {
  const AllowComments finder{catalog};
  std::vector<AllowComment> all;
  for (const std::string& path : catalog.library->paths()) {
    // One that could not be read has been reported.
    const auto file = catalog.library->text(path, {});
    if (!file || !contains((*file)->text(), kMarker)) continue;
    const std::size_t last_line = (*file)->line_of((*file)->text().size());
    for (std::size_t line = 1; line <= last_line; ++line) {
      for (AllowComment& comment : finder.on_line(**file, line)) all.push_back(std::move(comment));
    }
  }
  return all;
}

void drop_allowed(std::vector<Diagnostic>& diagnostics, const std::vector<std::string>& codes,
                  const spec::Catalog& catalog) {
  const AllowComments comments{catalog};
  std::erase_if(diagnostics, [&](const Diagnostic& one) {
    return one.severity != Severity::Error &&
           (std::find(codes.begin(), codes.end(), one.code) != codes.end() || comments.allow(one));
  });
}

}  // namespace flowsim::plan
