#include "catalog/spec/grammar.hpp"

namespace flowsim::spec {
namespace {

Task read_task_fields(const Field& field, Files& files, yaml::Names endpoints) {
  const auto [kind, endpoint] = field.required("endpoint").variant(endpoints);
  if (kind == "python") {
    endpoint.map();
  } else {
    read_connector(kind, endpoint, files);
  }
  read_string_map(field.optional("secrets"));
  const Shards shards = read_shards(field.optional("shards"));
  Task task;
  task.disabled = shards.disabled;
  task.indirect_specs = shards.indirect_specs;
  return task;
}

Task::Binding read_binding_fields(const Field& field, Files& files, Source source) {
  files.opaque(field.required("resource"));
  field.optional("backfill").integer(0, UINT32_MAX);
  return {std::move(source), field.optional("disable").boolean().value_or(false)};
}

void read_schema_change_policy(const Field& field) {
  field.optional("onIncompatibleSchemaChange")
      .or_null()
      .one_of({"abort", "backfill", "disableBinding", "disableTask"});
}

void read_auto_discover(const Field& field) {
  field.object({"addNewBindings", "evolveIncompatibleCollections"});
  field.optional("addNewBindings").boolean();
  field.optional("evolveIncompatibleCollections").boolean();
}

void read_source_capture(const Field& task) {
  const Field older = task.optional("sourceCapture");
  const Field source = task.optional("source");
  if (source && older) {
    task.report(error("bad-value", older.where(), "`sourceCapture` is another name for `source`")
                    .with_hint("remove one of them"));
  }
  const Field capture = source ? source.or_null() : older.or_null();
  if (capture && !capture.node()->is_object()) capture.string();
}

void read_field_selection(const Field& field) {
  field.object({"recommended", "require", "include", "exclude", "groupBy"});
  for (const char* key : {"require", "include"}) field.optional(key).map();
  for (const char* key : {"exclude", "groupBy"}) {
    for (const Field& name : field.optional(key).list()) name.string();
  }
  const Field depth = field.optional("recommended");
  if (depth && depth.node()->is_number()) {
    depth.integer(0, INT64_MAX);
  } else {
    depth.boolean();
  }
}

}  // namespace

Task read_capture(const Field& field, Files& files) {
  field.object({"endpoint", "bindings", "autoDiscover", "interval", "redactSalt", "secrets",
                "shards", "expectPubId", "delete", "reset"});
  Task task = read_task_fields(field, files, {"connector", "local", "python"});
  read_auto_discover(field.optional("autoDiscover").or_null());
  field.optional("interval").duration();
  read_redact_salt(field.optional("redactSalt"));
  for (const Field& binding : field.required("bindings").list()) {
    binding.object({"resource", "target", "disable", "backfill"});
    task.bindings.push_back(
        read_binding_fields(binding, files, {read_name(binding.required("target"))}));
  }
  return task;
}

Task read_materialization(const Field& field, Files& files) {
  field.object({"endpoint", "bindings", "source", "sourceCapture", "onIncompatibleSchemaChange",
                "targetNaming", "triggers", "syncSchedule", "secrets", "shards", "expectPubId",
                "delete", "reset"});
  Task task = read_task_fields(field, files, {"connector", "local", "dekaf"});
  read_source_capture(field);
  read_schema_change_policy(field);
  for (const Field& binding : field.required("bindings").list()) {
    binding.object({"resource", "source", "fields", "priority", "disable", "backfill",
                    "onIncompatibleSchemaChange"});
    task.bindings.push_back(
        read_binding_fields(binding, files, read_source(binding.required("source"))));
    read_field_selection(binding.optional("fields"));
    binding.optional("priority").integer(INT32_MIN, INT32_MAX);
    read_schema_change_policy(binding);
  }
  return task;
}

}  // namespace flowsim::spec
