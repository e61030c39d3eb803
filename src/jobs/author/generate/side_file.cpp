#include "jobs/author/generate/side_file.hpp"

#include "base/text.hpp"
#include "data/yaml/edit/rewrite.hpp"
#include "data/yaml/edit/spelling.hpp"

namespace flowsim::author {
namespace {

/// Without the last line feed.
std::string indented(std::string_view lines, const std::string& indent) {
  return indent + replace_all(trim(lines), "\n", "\n" + indent);
}

/// The ways to add `entries`, which spell `added`, to a mapping. The best is first.
edit::Splices ways_to_extend(const yaml::Node& mapping, const std::string& entries,
                             doc::Value added) {
  const std::string& text = mapping.file->text();
  if (mapping.style == yaml::Style::Flow) {
    const std::string members = join(edit::spell_members(added, edit::Syntax::Yaml), ", ");
    return {
        {mapping.begin + 1, mapping.begin + 1, members + (mapping.entries.empty() ? "" : ", ")}};
  }
  const std::string lines = indented(entries, edit::indent_to(text, mapping.begin));
  const std::size_t top = edit::line_start(text, mapping.begin);
  return {{text.size(), text.size(), (text.ends_with('\n') ? "\n" : "\n\n") + lines + "\n"},
          edit::insert_below(text, mapping.end, "\n" + lines),
          {top, top, lines + "\n\n"}};
}

doc::Document with_collections(doc::Value catalog, doc::Value added) {
  doc::Builder collections;
  const doc::Value present = catalog.find("collections");
  if (present) {
    collections.begin_object(present);
  } else {
    collections.begin_object();
  }
  for (const auto [name, definition] : added.members()) collections.key(name).value(definition);
  collections.end();
  doc::Builder whole;
  whole.object_with(catalog, "collections", collections.view());
  return whole.finish();
}

}  // namespace

std::string collections_section(const std::string& entries) {
  return "collections:\n" + indented(entries, "  ") + "\n";
}

Result<edit::Splice> add_collections(const yaml::Node& root, const std::string& entries) {
  const std::string section = collections_section(entries);
  if (root.is_null() && root.begin == root.end) {
    const std::string& text = root.file->text();
    const bool ends_line = text.empty() || text.ends_with('\n');
    return edit::Splice{text.size(), text.size(), (ends_line ? "" : "\n") + section};
  }
  const auto tree =
      TRY(yaml::Tree::parse(SourceFile::make("stand-ins", section), yaml::MergeKeys::Apply));
  const doc::Document parsed = yaml::to_document(tree.root());
  const doc::Value added = parsed.root().find("collections");
  const doc::Document intended = with_collections(yaml::to_document(root).root(), added);

  // YAML has too many layouts to be sure of a place, so try each, and read the result back.
  const yaml::Node* present = root.find("collections");
  for (const edit::Splice& way : present ? ways_to_extend(*present, entries, added)
                                         : ways_to_extend(root, section, parsed.root())) {
    if (edit::reads_as(*root.file, {way}, yaml::MergeKeys::Apply, intended.root())) return way;
  }
  return error("cannot-generate", (present ? *present : root).where(),
               "stand-ins cannot be added here without changing what the file says")
      .with_hint("write `collections` as a plain mapping, with no alias");
}

}  // namespace flowsim::author
