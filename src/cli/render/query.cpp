#include "cli/render/query.hpp"

#include <nlohmann/json.hpp>

#include "cli/render/diagnostic.hpp"
#include "data/doc/json_writer.hpp"

namespace flowsim::cli {

Status QueryPrinter::add_view_row(const std::string& target,
                                  const std::optional<std::vector<std::string>>& columns,
                                  doc::Value row) {
  std::string& out = console_.held();
  out.append("[").append(json_string(target)).append(",");
  if (columns) {
    rows_.begin(*columns);
    rows_.write_json(row);
  } else {
    doc::write_json(row, out);
  }
  out += "]\n";
  return console_.flush_if_full();
}

std::string render_prediction(const query::Report& report) {
  nlohmann::ordered_json prediction;
  prediction["errors"] =
      nlohmann::ordered_json::parse(render_json_list(report.diagnostics.sorted()));
  prediction["streamable"] = report.is_streamable;
  return prediction.dump() + "\n";
}

}  // namespace flowsim::cli
