#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "jobs/preview/report/event_log.hpp"
#include "jobs/preview/report/graph.hpp"
#include "jobs/preview/report/recording.hpp"
#include "jobs/preview/report/sampler.hpp"
#include "sim/scheduler/events.hpp"

namespace flowsim::report {

/// Makes the recording of one simulation, and changes nothing that the simulation does. It must be
/// made before the simulation, and outlive it.
class Recorder {
 public:
  /// Records a simulation for as long as this lives, and then leaves the recording in `result`. So
  /// a run that returns a failure early has one too. It borrows all of its arguments.
  class Take {
   public:
    Take(Recorder& recorder, sim::Simulation& simulation, std::span<const plan::DerivationId> shown,
         std::optional<Recording>& result)
        : recorder_{recorder}, shown_{shown}, result_{result} {
      recorder.look_at(simulation);
    }
    Take(const Take&) = delete;
    Take& operator=(const Take&) = delete;
    ~Take() { result_ = std::move(recorder_).finish(shown_); }

   private:
    Recorder& recorder_;
    std::span<const plan::DerivationId> shown_;
    std::optional<Recording>& result_;
  };

  /// Borrows `plan`.
  Recorder(const plan::Plan& plan, const plan::DerivationSet& running, const Limits& limits)
      : graph_{plan, running}, log_{plan, graph_, limits.memory_bytes}, sampler_{graph_} {}
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;

  /// Adds its observers to those for the simulation.
  void join(std::vector<sim::Observer*>& observers) {
    observers.insert(observers.end(), {&log_.linker(), &log_, &sampler_});
  }
  /// Call it before anything runs.
  void look_at(sim::Simulation& simulation) { sampler_.look_at(simulation); }
  /// Call it when the run has ended or failed, while the simulation still exists.
  Recording finish(std::span<const plan::DerivationId> shown) && {
    Recording recording{graph_.outline(shown), std::move(log_).finish()};
    sampler_.finish(recording.counts);
    return recording;
  }

 private:
  Graph graph_;
  EventLog log_;
  Sampler sampler_;
};

}  // namespace flowsim::report
