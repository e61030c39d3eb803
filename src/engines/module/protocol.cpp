#include "engines/module/protocol.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <nlohmann/json.hpp>
#include <vector>

#include "base/bytes.hpp"
#include "base/text.hpp"
#include "catalog/collection/shard_hash.hpp"
#include "data/doc/json_writer.hpp"
#include "engines/module/runtime.hpp"
#include "engines/module/types/types.hpp"

namespace flowsim::module {
namespace {

// Each file of harness/, as a constant that is named after it.
#include <embedded/harness_files.inc>

/// Makes modules of the pairs of name and source in its arguments, and runs the last. The working
/// folder leaves the path, since Flow ships no file beside the module.
constexpr std::string_view kPythonLoader = R"(import sys
sys.path[:] = [folder for folder in sys.path if folder]
for name, source in zip(sys.argv[1::2], sys.argv[2::2]):
    loaded = sys.modules[name] = type(sys)(name)
    exec(compile(source, name, "exec"), vars(loaded))
del sys.argv[1:]
loaded.main())";

std::string data_url(std::string_view media_type, std::string_view text) {
  return fmt::format("data:application/{};base64,{}", media_type, encode_base64(text));
}

Launch deno_launch(const Definition& definition, const Limits& limits) {
  const std::string base_class = data_url("typescript", kBaseClassTs);
  const nlohmann::json imports{{"flowsim/world.ts", data_url("typescript", kWorldTs)},
                               {"flowsim/base_class.ts", base_class},
                               {definition.types_import, base_class}};
  const std::string packages = folder_with_node_modules(definition);
  Launch launch = runtime_launch(
      Language::TypeScript,
      {"run", "--quiet", "--no-prompt", "--no-check", "--no-lock", "--no-config", "--allow-import",
       limits.modules_reach_network ? "--allow-net" : "--cached-only",
       packages.empty() ? "--node-modules-dir=none" : "--node-modules-dir=manual",
       "--import-map=" + data_url("json", nlohmann::json{{"imports", imports}}.dump()),
       data_url("typescript", kHarnessTs)});
  launch.folder = packages;
  return launch;
}

template <typename Number>
void append_number(Number number, std::string& out) {
  std::array<char, 24> digits{};
  out.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
}

void append_seed(std::uint64_t seed, std::string& out) {
  std::array<char, 16> digits{};
  for (char& digit : digits) {
    digit = "0123456789abcdef"[seed >> 60];
    seed <<= 4;
  }
  out.append(digits.data(), digits.size());
}

/// The hashes that a shard owns, as Flow tells TypeScript of them: with zeros left out.
std::string range_of(std::uint32_t shard, std::uint32_t shard_count) {
  const auto start_of = [&](std::uint64_t index) { return (index << 32) / shard_count; };
  const std::string begin = shard == 0 ? "" : fmt::format(R"("keyBegin":{},)", start_of(shard));
  return fmt::format(R"({{{}"keyEnd":{},"rClockEnd":{}}})", begin, start_of(shard + 1) - 1,
                     UINT32_MAX);
}

}  // namespace

Launch harness_launch(const Definition& definition, const Limits& limits) {
  if (definition.language == Language::TypeScript) return deno_launch(definition, limits);
  return runtime_launch(Language::Python, {"-c", std::string{kPythonLoader}, "flowsim_world",
                                           kFlowsimWorldPy, "flowsim_harness", kFlowsimHarnessPy});
}

std::string describe_module(const Definition& definition, const Limits& limits) {
  ASSERT(definition.written->source);
  const std::string& source = definition.written->source->text();
  std::vector<std::string> methods;
  std::vector<std::string> read_types;
  for (const Transform& transform : definition.transforms) {
    methods.push_back(transform.method);
    read_types.push_back("Read" + transform.type_name);
  }
  nlohmann::json description{{"methods", methods}, {"isV2", definition.is_v2}};
  if (definition.language == Language::TypeScript) {
    description["source"] = encode_base64(source);
  } else {
    description["source"] = source;
    description["package"] = definition.types_import;
    description["types"] =
        definition.project_types ? *definition.project_types : python_types(definition);
    description["readTypes"] = read_types;
    description["reachesNetwork"] = limits.modules_reach_network;
  }
  return description.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

std::string opening_line(const engine::OpenRequest& request, std::string_view state,
                         std::uint64_t seed, bool is_reset) {
  // The time is text, as it is in a part's header.
  return fmt::format(
      R"({}{{"shard":{},"shards":{},"now":"{}","seed":"{:016x}","range":{},"state":{}}}{})",
      is_reset ? 'Z' : 'O', request.shard, request.shard_count, unix_micros(request.now), seed,
      range_of(request.shard, request.shard_count), state, '\n');
}

void append_part_header(std::uint32_t shard, Instant now, std::size_t reads, bool is_careful,
                        std::string& out) {
  out += 'T';
  append_number(shard, out);
  out += ' ';
  append_number(unix_micros(now), out);
  out += ' ';
  append_number(reads, out);
  out += is_careful ? " careful\n" : "\n";
}

ReadWriter::ReadWriter(const Definition& definition)
    : definition_{definition},
      sends_shuffle_{contains(definition.written->source->text(), "shuffle")} {}

void ReadWriter::append(const engine::Read& read, std::uint64_t seed, std::string& out) {
  const doc::Value document = read.message.document.root();
  append_number(read.transform, out);
  out += ' ';
  append_seed(seed, out);
  if (definition_.language == Language::TypeScript) {
    if (sends_shuffle_) {
      append_shuffle(definition_.transforms[read.transform].shuffle_key, document, out);
    }
    out += '\t';
    doc::write_json(document, out);
    out += '\n';
    return;
  }
  // As the generated `Request.Read…` model has it, so that pydantic can parse it whole.
  out += R"( {"transform":)";
  append_number(read.transform, out);
  out += R"(,"doc":)";
  doc::write_json(document, out);
  out += "}\n";
}

void ReadWriter::append_shuffle(const doc::Key& key, doc::Value document, std::string& out) {
  if (key.empty()) {
    out += R"({"key":[]})";
    return;
  }
  packed_key_.clear();
  out += R"({"key":)";
  for (const doc::Extractor& part : key) {
    out += &part == key.data() ? '[' : ',';
    const doc::Value value = part.extract(document);
    doc::write_json(value, out);
    collection::pack_key_part(value, packed_key_);
  }
  out += R"(],"hash":)";
  append_number(collection::hash_packed_key(packed_key_), out);
  out += '}';
}

}  // namespace flowsim::module
