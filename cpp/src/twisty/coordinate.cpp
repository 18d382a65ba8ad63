#include "twisty/coordinate.hpp"

#include <algorithm>
#include <cstring>

#include "base/random.hpp"

namespace prunekit::twisty {
namespace {

// So many values are turned at a time, so that their slots can be prefetched.
constexpr u32 kBatch = 32;

size_t key_bytes(const Projection& projection) { return round_up(projection.places.size(), 8); }
u64 slot_count(u32 capacity) { return std::bit_ceil(u64{capacity} * 2); }

u64 word_at(const u8* bytes) {
  u64 word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

}  // namespace

u64 Coordinate::bytes(const Model& model, const Projection& projection, u32 capacity) {
  const u64 moves = model.moves.size();
  return (u64{capacity} + kBatch) * key_bytes(projection) +
         sizeof(u32) * (slot_count(capacity) + capacity * moves) +
         sizeof(u16) * (moves * projection.places.size() + model.stickers);
}

Coordinate::Coordinate(const Model& model, const Projection& projection, u32 capacity, u8* memory)
    : projection_(projection),
      stickers_(model.stickers),
      key_bytes_(key_bytes(projection)),
      move_count_(model.moves.size()),
      capacity_(capacity),
      slot_mask_(static_cast<size_t>(slot_count(capacity)) - 1),
      keys_(memory),
      slots_(reinterpret_cast<u32*>(key_of(capacity + kBatch))),
      moves_(slots_ + slot_mask_ + 1),
      local_(reinterpret_cast<u16*>(moves_ + capacity * move_count_)) {
  const std::span<const u16> places = projection.places;
  u16* rank = local_ + move_count_ * places.size();
  for (size_t i = 0; i < places.size(); ++i) rank[places[i]] = static_cast<u16>(i);
  for (size_t move = 0; move < move_count_; ++move) {
    for (size_t i = 0; i < places.size(); ++i) {
      local_[move * places.size() + i] = rank[model.turn(move)[places[i]]];
    }
  }
}

void Coordinate::project(const Colour* state, u8* key) const {
  const auto [places, shades] = projection_;
  // A word at a time, as it is read: a load waits long for the eight stores that make it.
  for (size_t first = 0, stickers = stickers_; first < places.size(); first += 8) {
    u64 word = 0;
    for (size_t i = std::min(first + 8, places.size()); i-- > first;) {
      word = word << 8 | shades[i * stickers + state[places[i]]];
    }
    std::memcpy(key + first, &word, sizeof word);
  }
}

size_t Coordinate::home_of(const u8* key) const {
  u64 hash = 0;
  for (size_t at = 0; at < key_bytes_; at += 8) hash = Random::mix(hash + word_at(key + at));
  return static_cast<size_t>(hash) & slot_mask_;
}

u32& Coordinate::slot_of(const u8* key, size_t home) const {
  for (;; home = (home + 1) & slot_mask_) {
    u32& slot = slots_[home];
    if (slot == 0) return slot;
    const u8* known = key_of(slot - 1);
    u64 difference = 0;
    for (size_t at = 0; at < key_bytes_; at += 8) {
      difference |= word_at(key + at) ^ word_at(known + at);
    }
    if (difference == 0) return slot;
  }
}

u32 Coordinate::add(const u8* key, size_t home) {
  u32& slot = slot_of(key, home);
  if (slot == 0 && size_ < capacity_) {
    std::memcpy(key_of(size_), key, key_bytes_);
    slot = ++size_;
  }
  return slot - 1;
}

u32 Coordinate::find(const Colour* state, u8* key) const {
  project(state, key);
  return slot_of(key, home_of(key)) - 1;
}

bool Coordinate::enumerate(const Model& model, Stop stop) {
  u8* const turned = key_of(capacity_);
  for (size_t goal = 0; goal < model.goal_count(); ++goal) {
    project(model.goal(goal), turned);
    if (add(turned, home_of(turned)) == kAbsent) return false;
  }

  const size_t width = projection_.places.size();
  for (u32 first = 0, count = 0; first < size_; first += count) {
    if (stop()) return false;
    count = std::min(kBatch, size_ - first);
    for (size_t move = 0; move < move_count_; ++move) {
      if (model.moves[move].first != move) continue;
      const u16* sources = local_ + move * width;
      for (u32 i = 0; i < count; ++i) {
        const u8* __restrict from = key_of(first + i);
        u8* __restrict to = turned + i * key_bytes_;
        for (size_t place = 0; place < width; ++place) to[place] = from[sources[place]];
      }
      size_t homes[kBatch];
      for (u32 i = 0; i < count; ++i) {
        homes[i] = home_of(turned + i * key_bytes_);
        prefetch(slots_ + homes[i]);
      }
      for (u32 i = 0; i < count; ++i) {
        if (slots_[homes[i]] != 0) prefetch(key_of(slots_[homes[i]] - 1));
      }
      for (u32 i = 0; i < count; ++i) {
        const u32 value = add(turned + i * key_bytes_, homes[i]);
        if (value == kAbsent) return false;
        moves_[(first + i) * move_count_ + move] = value;
      }
    }
  }

  for (const u8 move : model.making_order) {
    const Move& made = model.moves[move];
    if (stop()) return false;
    for (u32 value = 0; made.first != move && value < size_; ++value) {
      moves_[value * move_count_ + move] = after(after(value)[made.first])[made.second];
    }
  }
  return true;
}

}  // namespace prunekit::twisty
