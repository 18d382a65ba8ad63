// One workload's memory, clock and checks. A workload has this shape:
//
//     take memory and tables;
//     while (trial.again()) {
//       for each piece: make the inputs, trial.time(work), check the answers, hash both;
//     }
//
// So no more than a piece of the inputs is held at once.
#pragma once

#include "bench/digest.hpp"
#include "bench/figures.hpp"
#include "engine/registry.hpp"

namespace prunekit::bench {

class Trial {
 public:
  Trial(const Setup& setup, WorkloadResult& result);

  // Room in the buffer, on a cache line's boundary and with no initial value. If there is too
  // little, it is null, and the workload is skipped.
  template <typename T = u8>
  T* take(size_t count) {
    return reinterpret_cast<T*>(take_bytes(u64{count} * sizeof(T)));
  }
  size_t room() const;
  // How many items of this size to work on at once.
  size_t piece_length(size_t item_bytes, size_t most) const;
  // Skips the workload after all, for want of so many more bytes.
  void lack(u64 bytes) { take_bytes(room() + bytes); }
  bool is_sound() const { return result_.bytes_wanted == 0 && fault_.empty(); }

  // The workload's table: the port's own if it has that one, or else built here.
  engine::Table table();
  const engine::Recipe& recipe() const;
  engine::Call call(u8* scratch = nullptr);

  // Checks and records the last sample, and says whether to take another.
  bool again();
  void time(FunctionRef<Counters()> work);
  void require(bool holds, std::string_view fault);
  std::string_view fault() const { return fault_; }

  const Workload& workload;
  const Isa isa;
  // Each sample starts them afresh. `known` must come to the workload's `answers`, if it has any.
  Digest inputs, answers, known;

 private:
  u8* take_bytes(u64 size);
  void record();

  const Setup& setup_;
  WorkloadResult& result_;
  SerialExecutor executor_;
  u64 taken_ = 0;
  std::string_view fault_;
  bool sampling_ = false;
  double start_ = 0;
  double seconds_ = 0;
  Counters counters_;
};

void build_table(Trial& trial);
void look_up_cubes(Trial& trial);
void solve_cubes(Trial& trial);
void look_up_pyraminxes(Trial& trial);
void solve_pyraminxes(Trial& trial);
void solve_sudokus(Trial& trial);
void loop_over_chunks(Trial& trial);
void loop_over_random_chunk(Trial& trial);

}  // namespace prunekit::bench
