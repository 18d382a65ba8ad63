// A coordinate: the patterns that some of the stickers can really reach, numbered from the goal.
#pragma once

#include "base/function_ref.hpp"
#include "twisty/model.hpp"

namespace prunekit::twisty {

// What a coordinate sees of a state: some of its places, and there a shade for each colour.
struct Projection {
  std::span<const u16> places;  // whole orbits
  std::span<const u8> shades;   // a row for each of them
};

class Coordinate {
 public:
  static constexpr u32 kAbsent = ~u32{0};

  // The memory that up to `capacity` values take.
  static u64 bytes(const Model& model, const Projection& projection, u32 capacity);

  // The memory is zeroed. It and the projection must outlive the coordinate.
  Coordinate(const Model& model, const Projection& projection, u32 capacity, u8* memory);

  // Returns false if there are too many values, or if it was stopped.
  [[nodiscard]] bool enumerate(const Model& model, Stop stop);

  u32 size() const { return size_; }
  // The value after each move.
  const u32* after(u32 value) const { return moves_ + value * move_count_; }
  // The value of a state in the goal's colours, or kAbsent. `key` is room for kMaxStickers bytes.
  u32 find(const Colour* state, u8* key) const;

 private:
  u8* key_of(u32 value) const { return keys_ + value * key_bytes_; }
  void project(const Colour* state, u8* key) const;
  size_t home_of(const u8* key) const;
  u32& slot_of(const u8* key, size_t home) const;
  u32 add(const u8* key, size_t home);

  Projection projection_;
  size_t stickers_;
  size_t key_bytes_;
  size_t move_count_;
  u32 capacity_;
  u32 size_ = 0;
  size_t slot_mask_;
  u8* keys_;    // a shade for each place, for each value
  u32* slots_;  // a hash table of value + 1
  u32* moves_;
  u16* local_;  // the turns as permutations of a key
};

}  // namespace prunekit::twisty
