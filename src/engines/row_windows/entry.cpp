#include "engines/row_windows/entry.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/suggest.hpp"
#include "base/text.hpp"

namespace flowsim::row_windows {
namespace {

/// Whether an operator takes a `frame`. A Bounded one needs a number on both sides.
enum class FrameRule { Forbidden, Required, Bounded };

/// What an entry of one operator has to give.
struct Signature {
  std::string_view type;
  Operator op;
  bool reads_field;
  FrameRule frame;
};

constexpr std::array<Signature, 11> kSignatures{{
    {"WIN_LAG", Operator::Lag, true, FrameRule::Forbidden},
    {"WIN_LEAD", Operator::Lead, true, FrameRule::Forbidden},
    {"WIN_ROW_NUMBER", Operator::RowNumber, false, FrameRule::Forbidden},
    {"WIN_RANK", Operator::Rank, false, FrameRule::Forbidden},
    {"WIN_DENSE_RANK", Operator::DenseRank, false, FrameRule::Forbidden},
    {"WIN_RUNNING_SUM", Operator::RunningSum, true, FrameRule::Required},
    {"WIN_RUNNING_AVG", Operator::RunningAverage, true, FrameRule::Required},
    {"WIN_MOVING_AVG", Operator::MovingAverage, true, FrameRule::Bounded},
    {"WIN_EWMA", Operator::Ewma, true, FrameRule::Required},
    {"WIN_DELTA", Operator::Delta, true, FrameRule::Forbidden},
    {"WIN_PCT_CHANGE", Operator::PercentChange, true, FrameRule::Forbidden},
}};

void refuse(const yaml::Field& field, std::string message, std::string hint) {
  field.report(
      error("bad-row-window", field.where(), std::move(message)).with_hint(std::move(hint)));
}

std::optional<ColumnName> read_name(const yaml::Field& field) {
  auto name = field.string();
  if (!name) return std::nullopt;
  return ColumnName{std::move(*name), field.where()};
}

const Signature* find_signature(const yaml::Field& field, const std::string& type) {
  std::vector<std::string> types;
  for (const Signature& signature : kSignatures) {
    if (signature.type == type) return &signature;
    types.emplace_back(signature.type);
  }
  // Every name starts with WIN_, so any two look alike. Suggest only a very close one.
  const auto near = nearest(type, types, 2);
  std::string hint = near ? proposal(*near) : "use one of " + join(types, ", ");
  for (const std::string& known : types) {
    if (equal_ignoring_case(known, type) || equal_ignoring_case(known, "WIN_" + type))
      hint = proposal(known);
  }
  refuse(field, fmt::format("there is no operator `{}`", abbreviate(type)), hint);
  return nullptr;
}

void check_field(const yaml::Field& source, const Signature& signature) {
  const yaml::Field field = source.optional("field").or_null();
  if (signature.reads_field && !field) {
    refuse(source, fmt::format("{} needs a `field`", signature.type),
           "name the column that it reads");
  } else if (!signature.reads_field && field) {
    refuse(field, fmt::format("{} takes no `field`", signature.type),
           "it follows `order_by` alone; name its column with `label`");
  }
}

Frame read_frame(const yaml::Field& source, const Signature& signature) {
  const yaml::Field frame = source.optional("frame").or_null();
  const bool is_bounded = signature.frame == FrameRule::Bounded;
  if (signature.frame == FrameRule::Forbidden) {
    if (frame) refuse(frame, fmt::format("{} takes no `frame`", signature.type), "remove it");
    return {};
  }
  if (!frame) {
    refuse(source, fmt::format("{} needs a `frame`", signature.type),
           is_bounded ? "for the last three rows, add {mode: rows, preceding: 2, following: 0}"
                      : "for all rows so far, add {mode: rows, preceding: null, following: 0}");
  }
  if (!frame.object({"mode", "preceding", "following"})) return {};
  frame.required("mode").one_of({"rows"});
  const auto read_bound = [&](std::string_view side) {
    const yaml::Field bound = frame.optional(side).or_null();
    if (!bound && is_bounded) {
      refuse(frame, fmt::format("{} needs a number for `{}`", signature.type, side),
             "give both bounds, or use WIN_RUNNING_AVG");
    }
    const auto rows = bound.integer(0, INT64_MAX);
    return rows ? static_cast<std::size_t>(*rows) : Frame::kUnbounded;
  };
  return {read_bound("preceding"), read_bound("following")};
}

double read_alpha(const yaml::Field& source, const yaml::Field& params) {
  const bool is_mapping = params.object({"alpha"});
  const yaml::Field alpha = params.optional("alpha");
  if (!alpha) {
    if (is_mapping || !params) {
      refuse(params ? params : source, "WIN_EWMA needs `alpha` in its `params`",
             "give the weight of the newest row, as in {alpha: 0.3}");
    }
    return 1;
  }
  const double weight = alpha.node()->is_number() ? alpha.node()->scalar.root().to_double() : 0;
  if (weight <= 0 || weight > 1) alpha.mismatch("a number above 0 and at most 1");
  return weight;
}

void read_params(const yaml::Field& source, WindowEntry& entry) {
  const yaml::Field params = source.optional("params").or_null();
  const auto read_distance = [&](std::string_view key, std::int64_t least) {
    return static_cast<std::size_t>(
        params.optional(key).or_null().integer(least, INT64_MAX).value_or(1));
  };
  if (entry.op == Operator::Lag || entry.op == Operator::Lead) {
    params.object({"offset", "default"});
    entry.distance = read_distance("offset", 0);
    if (const yaml::Field fallback = params.optional("default"))
      entry.fallback = yaml::to_document(*fallback.node());
  } else if (entry.op == Operator::Delta || entry.op == Operator::PercentChange) {
    params.object({"periods"});
    entry.distance = read_distance("periods", 1);
  } else if (entry.op == Operator::Ewma) {
    entry.alpha = read_alpha(source, params);
  } else if (!params.map().empty()) {
    refuse(params, fmt::format("{} takes no `params`", entry.type), "remove them");
  }
}

/// The default is the type and the field, as in `WIN_LAG_price`. So a label is empty only in a
/// faulty entry that has no type.
ColumnName read_label(const yaml::Field& source, const WindowEntry& entry) {
  const auto label = read_name(source.optional("label").or_null());
  if (label && !label->value.empty()) return *label;
  const bool has_suffix = entry.field && !entry.type.empty();
  return {has_suffix ? entry.type + "_" + entry.field->value : entry.type, source.where()};
}

}  // namespace

std::vector<OrderKey> read_order(const yaml::Field& keys) {
  std::vector<OrderKey> order;
  for (const yaml::Field& key : keys.list()) {
    if (key.node()->is_string()) {
      refuse(key, "an order key is a mapping, not a bare name",
             fmt::format("write {{field: {}}}", abbreviate(key.node()->text)));
    } else if (key.object({"field", "desc"})) {
      const bool descending = key.optional("desc").or_null().boolean().value_or(false);
      if (auto name = read_name(key.required("field")))
        order.push_back({std::move(*name), descending});
    }
  }
  return order;
}

WindowEntry read_entry(const yaml::Field& source) {
  WindowEntry entry;
  if (!source.object({"type", "field", "label", "partition_by", "order_by", "frame", "params"}))
    return entry;
  const yaml::Field type = source.required("type");
  const auto written_type = type.string();
  entry.type = written_type.value_or("");
  entry.field = read_name(source.optional("field").or_null());
  entry.label = read_label(source, entry);
  for (const yaml::Field& column : source.optional("partition_by").or_null().list()) {
    if (auto name = read_name(column)) entry.partition.push_back(std::move(*name));
  }
  const yaml::Field order = source.required("order_by");
  entry.order = read_order(order);
  if (order && order.node()->is_array() && order.node()->items.empty())
    refuse(order, "`order_by` is empty", "give at least one key, as in [{field: day}]");

  if (const Signature* signature = written_type ? find_signature(type, entry.type) : nullptr) {
    entry.op = signature->op;
    check_field(source, *signature);
    entry.frame = read_frame(source, *signature);
    read_params(source, entry);
  }
  return entry;
}

}  // namespace flowsim::row_windows
