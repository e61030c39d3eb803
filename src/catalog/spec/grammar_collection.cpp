#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <variant>

#include "catalog/spec/grammar.hpp"

namespace flowsim::spec {
namespace {

using Role = MissingSql::Role;

Pointers read_pointers(const Field& field) {
  const std::size_t errors_before = field.error_count();
  Pointers pointers{{}, field.where()};
  for (const Field& pointer : field.list()) pointers.value.push_back(read_name(pointer));
  return field.error_count() == errors_before ? pointers : Pointers{};
}

Projection read_projection(const Name& name, const Field& field) {
  if (!field.node()->is_object()) return {name, read_name(field)};
  field.object({"location", "partition"});
  return {name, read_name(field.required("location")),
          field.optional("partition").boolean().value_or(false)};
}

void read_projections(const Field& field, Collection& collection) {
  const std::size_t errors_before = field.error_count();
  for (const auto& [name, written] : field.map()) {
    Projection projection = read_projection(name, written);
    if (projection.pointer.where) collection.projections.push_back(std::move(projection));
  }
  collection.projections_broken = field.error_count() > errors_before;
}

void read_journals(const Field& field) {
  if (!field.object({"fragments"})) return;
  const Field fragments = field.required("fragments");
  fragments.object({"length", "compressionCodec", "retention", "flushInterval"});
  fragments.optional("length").or_null().integer(0, UINT32_MAX);
  fragments.optional("compressionCodec")
      .or_null()
      .one_of({"NONE", "GZIP", "ZSTANDARD", "SNAPPY", "GZIP_OFFLOAD_DECOMPRESSION"});
  fragments.optional("retention").or_null().duration();
  fragments.optional("flushInterval").or_null().duration();
}

Shuffle read_shuffle(const Field& field, Files& files, std::optional<Role> lambda_role) {
  if (!field) return {};
  if (!field.node()->is_object()) {
    if (field.node()->text == "any") return {Shuffle::Kind::Any, field.where()};
    field.mismatch("`any`, `{key: […]}` or `{lambda: …}`");
    return {Shuffle::Kind::Key, field.where()};
  }
  const auto [kind, value] = field.variant({"key", "lambda"});
  if (kind != "lambda") return {Shuffle::Kind::Key, field.where(), read_pointers(value)};
  files.opaque(value, lambda_role);
  return {Shuffle::Kind::Lambda, field.where()};
}

/// A module's code is in its methods, so its lambda can only promise to publish nothing.
bool read_module_lambda(const Field& lambda) {
  if (!lambda) return false;
  if (lambda.node()->is_object()) return lambda.required("readOnly").boolean().value_or(false);
  lambda.report(error("bad-value", lambda.where(),
                      "the `lambda` of a TypeScript or Python transform can only be "
                      "`{readOnly: true}` or `{readOnly: false}`")
                    .with_hint("remove it, and write the transform as a method of the module"));
  return false;
}

Transform read_transform(const Field& field, Files& files, const Derive& derive) {
  field.object(
      {"name", "source", "shuffle", "lambda", "priority", "readDelay", "disable", "backfill"});
  const Field lambda = field.optional("lambda");
  const std::size_t errors_before = field.error_count();
  const auto role = derive.kind.value == "sqlite" ? std::optional{Role::Lambda} : std::nullopt;
  auto sql = files.opaque(lambda, role);
  const bool was_read = field.error_count() == errors_before;
  const bool disabled = field.optional("disable").boolean().value_or(false);
  const bool is_read_only = was_read && !disabled && !derive.disabled &&
                            std::holds_alternative<UsingModule>(derive.code) &&
                            read_module_lambda(files.parsed(lambda, "`lambda`").or_null());
  const Duration delay = field.optional("readDelay").or_null().duration().value_or(Duration{0});
  return {
      .name = read_name(field.required("name")),
      .where = field.where(),
      .source = read_source(field.required("source")),
      .shuffle = read_shuffle(field.optional("shuffle"), files, role),
      .lambda = std::move(sql),
      .lambda_where = lambda.or_null().where(),
      .lambda_broken = !was_read,
      .is_read_only = is_read_only,
      .priority = static_cast<std::int32_t>(
          field.optional("priority").integer(INT32_MIN, INT32_MAX).value_or(0)),
      .read_delay = std::chrono::floor<std::chrono::seconds>(delay),
      .disabled = disabled,
      .backfill =
          static_cast<std::uint32_t>(field.optional("backfill").integer(0, UINT32_MAX).value_or(0)),
      .backfill_where = field.optional("backfill").where(),
  };
}

/// The newest Flow may list a project's `files` in place of one `module`.
void read_module(const Field& body, Files& files, Derive& derive) {
  std::map<std::string, std::string> dependencies;
  for (const auto& [package, version] : body.optional("dependencies").map()) {
    dependencies[package.value] = version.string().value_or("");
  }
  if (body.optional("files")) {
    files.opaque(body.optional("module"));
  } else {
    UsingModule written = files.module(body.required("module"));
    written.dependencies = std::move(dependencies);
    derive.code = std::move(written);
  }
  files.opaque(body.optional("config"));
}

void read_using(const Field& field, Files& files, Derive& derive) {
  const auto [kind, body] =
      field.variant({"sqlite", "stream", "typescript", "python", "connector", "local"});
  if (!body) return;
  derive.kind = {kind, field.node()->entries.front().key->where()};
  if (kind == "sqlite") {
    body.object({"migrations"});
    UsingSqlite sqlite;
    for (const Field& migration : body.optional("migrations").list()) {
      sqlite.migrations.push_back(files.text(migration, Role::Migration));
    }
    derive.code = std::move(sqlite);
  } else if (kind == "stream") {
    body.object({"query"});
    derive.code = UsingStream{files.text(body.required("query"))};
  } else if (kind == "typescript") {
    body.object({"module", "files", "config", "spec"});
    read_module(body, files, derive);
  } else if (kind == "python") {
    body.object({"module", "dependencies", "files", "config", "spec"});
    read_module(body, files, derive);
  } else {
    read_connector(kind, body, files);
  }
}

/// Flow's first syntax for derivations is still about in old examples.
bool refuse_obsolete(const Field& field, yaml::Names keys) {
  if (!field.node()->is_object()) return false;
  for (const yaml::Entry& entry : field.node()->entries) {
    if (std::find(keys.begin(), keys.end(), entry.name()) == keys.end()) continue;
    field.report(
        error("obsolete-syntax", entry.key->where(),
              fmt::format("`{}` is obsolete syntax, which Flow no longer accepts", entry.name()))
            .with_hint("write `derive:` with `using:` and a list of `transforms:`; what was in a "
                       "`register:` now lives in SQLite tables"));
    return true;
  }
  return false;
}

Derive read_derive(const Field& field, Files& files) {
  Derive derive;
  derive.using_broken = refuse_obsolete(field, {"register"}) ||
                        (!field.optional("using") && refuse_obsolete(field, {"transform"}));
  if (derive.using_broken) return derive;
  field.object({"using", "transforms", "shuffleKeyTypes", "redactSalt", "secrets", "shards"});
  const std::size_t errors_before = field.error_count();
  read_using(field.required("using"), files, derive);
  derive.using_broken = field.error_count() > errors_before;
  const Shards shards = read_shards(field.optional("shards"));
  derive.disabled = shards.disabled;
  derive.indirect_specs = shards.indirect_specs;
  derive.uses_runtime_v2 = shards.runtime_v2;
  for (const Field& transform : field.required("transforms").list()) {
    derive.transforms.push_back(read_transform(transform, files, derive));
  }
  const Field types = field.optional("shuffleKeyTypes");
  derive.shuffle_key_types.where = types.where();
  for (const Field& type : types.list()) {
    derive.shuffle_key_types.value.push_back(
        type.one_of({"boolean", "integer", "string"}).value_or(""));
  }
  derive.redact_salt = read_redact_salt(field.optional("redactSalt"));
  read_string_map(field.optional("secrets"));
  return derive;
}

}  // namespace

Collection read_collection(const Field& field, Files& files) {
  Collection collection;
  if (refuse_obsolete(field, {"derivation", "register"})) return collection;
  field.object({"key", "schema", "writeSchema", "readSchema", "projections", "journals", "derive",
                "expectPubId", "delete", "reset"});
  collection.key = read_pointers(field.required("key"));
  collection.schema = field.optional("schema").or_null().node();
  collection.write_schema = field.optional("writeSchema").or_null().node();
  collection.read_schema = field.optional("readSchema").or_null().node();
  read_projections(field.optional("projections"), collection);
  read_journals(field.optional("journals"));
  if (const Field derive = field.optional("derive").or_null()) {
    collection.derive = read_derive(derive, files);
  }
  return collection;
}

}  // namespace flowsim::spec
