// Runs code for a batch of invocations at once.
//
// A *batch* is a tile of pixels or a workgroup. Each invocation is a *lane*, and each 32 lanes are a *wave*. All lanes
// go through the code together, in its order, so that the cost of a step is shared by hundreds of them, neighbours can
// be read for derivatives, and a barrier has nothing to wait for. The *active* lanes are those whose own path has the
// current step. The others wait at a later *target*, and code that has no active lane is skipped.
//
// A step computes all lanes of each wave that has an active one. That is harmless, since a value is only read where
// no more lanes are active than where it was made. Only variables, phis and memory are written under the mask.
//
// A register is *uniform* while all lanes are known to have one value. That follows from the operands as the code
// runs, and a step on uniform operands computes a single wave.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "spirv/run/machine/code.h"
#include "spirv/run/machine/lane_set.h"

namespace shaderd::spirv::run {

enum class Ending : std::uint8_t { Finished, TooLong, Cancelled };

struct Budget {
  std::uint64_t steps = 0;
  /// May be null.
  const std::atomic<bool>* isCancelled = nullptr;
};

class Machine {
 public:
  /// Reads a register lane by lane.
  struct View {
    const Word* words;
    Word spread;

    Word operator[](Word lane) const { return words[(kWaveSize + lane) & spread]; }
  };

  Machine(const Code& code, Word laneCount, const Budget& budget);
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;

  static std::uint64_t bytesFor(const Code& code, Word laneCount);

  /// Runs one batch. Unless it finishes, the machine is of no more use.
  Ending run();
  /// After `TooLong`: the loop that had gone round most often.
  Origin longestLoop() const;
  /// Of the last batch.
  std::uint64_t stepsTaken() const { return stepsTaken_; }

  // Registers. Each starts with a wave for its uniform value, and then has one for each wave of the batch.

  Word* wordsOf(Register place) const { return words_ + place * stride_; }
  /// What turns the index of a lane's word into that of the word to read: all ones, or zero if it is uniform.
  Word& spreadOf(Register place) { return spreads_[place]; }
  bool isUniform(Register place) const { return spreads_[place] == 0; }
  bool areUniform(std::span<const Register> places) const {
    return std::ranges::all_of(places, [this](Register place) { return isUniform(place); });
  }
  View view(Register place) const { return {wordsOf(place), spreads_[place]}; }
  Word read(Register place, Word lane) const { return view(place)[lane]; }
  void setUniform(Register place, Word value);
  /// For the active waves.
  void copy(Register to, Register from);
  /// The same, from the register that each lane's offset leads to, at four bytes for each register behind `first`.
  void gather(Register to, Register first, Register offsets);
  /// Gives the words of a register's lanes, to be written. The first forgets their values; the second keeps them.
  Word* overwrite(Register place) {
    spreads_[place] = kAllBits;
    return wordsOf(place) + kWaveSize;
  }
  Word* modify(Register place);

  // Lanes.

  LaneSet& active() { return active_; }
  const LaneSet& allLanes() const { return allLanes_; }
  LaneSet& waitingAt(Target target) { return waiting_[target]; }
  /// The lanes that only serve their neighbours' derivatives: they write no memory, and have no pixel.
  LaneSet& helpers() { return helpers_; }

  template <typename Visitor>
  void forEachWriter(Visitor visit) const {
    active_.forEach([&](Word lane) {
      if (!helpers_.has(lane)) {
        visit(lane);
      }
    });
  }

  // The kernels that have no vector instructions.

  /// The active lanes go to wait at `subject`.
  static const Step* leave(const Step* step, Machine& machine);
  /// The lanes that wait at `subject` join the active ones.
  static const Step* resume(const Step* step, Machine& machine);
  /// Goes round the loop `subject` again.
  static const Step* repeat(const Step* step, Machine& machine);
  static const Step* finishLoop(const Step* step, Machine& machine);
  static const Step* callRoutine(const Step* step, Machine& machine);
  static const Step* stop(const Step* step, Machine& machine);

 private:
  bool isCancelled() const {
    return budget_.isCancelled != nullptr && budget_.isCancelled->load(std::memory_order_relaxed);
  }

  const Code& code_;
  Budget budget_;
  std::size_t stride_;
  std::vector<Word> storage_;
  /// Aligned for any vector.
  Word* words_ = nullptr;
  std::vector<Word> spreads_;

  LaneSet active_;
  LaneSet allLanes_;
  LaneSet helpers_;
  std::vector<LaneSet> waiting_;

  std::uint64_t stepsTaken_ = 0;
  /// For each loop that is under way, how often it has gone round.
  std::vector<std::uint64_t> rounds_;
  Ending ending_ = Ending::Finished;
};

}  // namespace shaderd::spirv::run
