#include "jobs/author/templates.hpp"

#include <array>

#include "base/paths.hpp"

namespace flowsim::author {
namespace {

struct TemplateFile {
  std::string_view template_name;
  std::string_view path;
  std::string_view text;
};

constexpr auto kTemplateFiles = std::to_array<TemplateFile>({
#include <embedded/template_files.inc>
});

}  // namespace

std::vector<std::string> template_names() {
  std::vector<std::string> names;
  for (const TemplateFile& file : kTemplateFiles) {
    if (names.empty() || names.back() != file.template_name) names.emplace_back(file.template_name);
  }
  return names;
}

std::vector<NewFile> template_files(std::string_view name, std::string_view folder) {
  std::vector<NewFile> files;
  for (const TemplateFile& file : kTemplateFiles) {
    if (file.template_name != name) continue;
    files.push_back({join_path(folder, file.path), std::string{file.text}});
  }
  return files;
}

Result<std::vector<std::string>> init_project(std::string_view name, std::string_view folder) {
  const std::vector<NewFile> files = template_files(name, folder);
  ASSERT(!files.empty());
  TRY(create_files(files));
  std::vector<std::string> paths;
  paths.reserve(files.size());
  for (const NewFile& file : files) paths.push_back(file.path);
  return paths;
}

}  // namespace flowsim::author
