#pragma once

#include "catalog/spec/catalog.hpp"
#include "catalog/spec/files.hpp"

/// Flow's grammar, with a reader for each part. A Field reports a value of the wrong form as it is
/// read, and then acts as if it were absent. So readers need no error handling, and a call whose
/// result is unused, such as `field.optional("protobuf").boolean()`, checks a value that Flow
/// requires to be well formed but that flowsim has no use for.
namespace flowsim::spec {

Collection read_collection(const Field& field, Files& files);
Task read_capture(const Field& field, Files& files);
Task read_materialization(const Field& field, Files& files);
Test read_test(const Field& field, Files& files);
Assumption read_assumption(const Field& field);

/// `delete`, `reset` and `expectPubId`.
void read_publication_fields(const Field& field, Entity& entity);
/// The name has no location if the field is absent or is not a string.
Name read_name(const Field& field);
Source read_source(const Field& field);
/// The `connector`, `local` or `dekaf` of an endpoint or of `using`.
void read_connector(const std::string& kind, const Field& field, Files& files);
std::string read_redact_salt(const Field& field);
void read_string_map(const Field& field);

struct Shards {
  bool disabled = false;
  bool indirect_specs = false;
  bool runtime_v2 = false;
};
Shards read_shards(const Field& field);

}  // namespace flowsim::spec
