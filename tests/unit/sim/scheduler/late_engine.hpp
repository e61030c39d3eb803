#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <string>
#include <utility>
#include <vector>

#include "data/doc/builder.hpp"
#include "engines/engine.hpp"
#include "model.hpp"

namespace flowsim::test {

/// Does what the model's transforms do, as an engine in another process would: it says nothing
/// until a commit is collected, which may be many commits later.
class LateProgram final : public engine::Program {
 public:
  /// `most_in_flight` is raised to the most commits that an engine has had waiting. A read of the
  /// document whose id is `poison` fails.
  LateProgram(std::vector<model::Transform> transforms, std::size_t& most_in_flight,
              std::string poison = {})
      : transforms_{std::move(transforms)},
        most_in_flight_{most_in_flight},
        poison_{std::move(poison)} {}

  Result<std::unique_ptr<engine::Engine>> open(const engine::OpenRequest&) const override {
    return std::make_unique<Engine>(*this);
  }
  engine::Traits traits() const override { return {.answers_late = true}; }

 private:
  class Engine final : public engine::Engine {
   public:
    explicit Engine(const LateProgram& program) : program_{program} {}

    Status read(const engine::Read& read, engine::Host&) override {
      open_.push_back({read.id, read.transform, read.message.document});
      return {};
    }

    Status commit(engine::Host&) override {
      committed_.push_back(std::exchange(open_, {}));
      program_.most_in_flight_ = std::max(program_.most_in_flight_, committed_.size());
      return {};
    }

    Status collect(engine::Host& host) override {
      for (const Kept& read : committed_.front()) TRY(answer(read, host));
      committed_.pop_front();
      return {};
    }

    Result<std::string> save() override { return std::string{"nothing"}; }

   private:
    struct Kept {
      engine::ReadId id;
      std::size_t transform;
      doc::Document document;
    };

    Status answer(const Kept& read, engine::Host& host) const {
      const doc::Value source = read.document.root();
      const std::string_view id = source.find("id").as_string();
      if (id == program_.poison_) {
        host.blame(read.id);
        return error("sql-error", {}, "poisoned");
      }
      const std::int64_t hop = source.find("hop").as_integer();
      if (hop >= model::kLastHop) return {};
      doc::Builder output;
      output.begin_object();
      output.key("id").string(fmt::format("{}.{}", id, program_.transforms_[read.transform].name));
      output.key("side").integer(1 - source.find("side").as_integer());
      output.key("hop").integer(hop + 1);
      output.end();
      return host.emit(read.id, output.view());
    }

    const LateProgram& program_;
    std::vector<Kept> open_;
    std::deque<std::vector<Kept>> committed_;
  };

  std::vector<model::Transform> transforms_;
  std::size_t& most_in_flight_;
  std::string poison_;
};

}  // namespace flowsim::test
