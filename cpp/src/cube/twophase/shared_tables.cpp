#include "cube/twophase/tables.hpp"
#include "table/fill.hpp"

namespace prunekit::cube::twophase {
namespace {

Cube with_twist(u32 twist) {
  Cube cube;
  set_twist(cube, twist);
  return cube;
}

Pieces layers_of(const Cube& cube) {
  Pieces layers{};
  for (int i = 0; i < 8; ++i) {
    layers[i] = static_cast<u8>(piece_of(cube.corners[i]));
    layers[8 + i] = static_cast<u8>(8 + cube.edges[i] % 8);
  }
  return layers;
}

Frame frame_of(int number) {
  const Symmetry& symmetry = kSymmetry[number];
  const auto slots_of = [&](u32 moves) {
    u32 slots = 0;
    while (moves != 0) slots |= 1U << MoveMasks::slot_of(symmetry.move[pop_lowest(moves)]);
    return slots;
  };
  Frame frame{};
  std::copy_n(symmetry.then.begin(), kAxisSymmetries, frame.then.begin());
  frame.inverse = symmetry.inverse;
  for (u8 move = 0; move < kMoves; ++move) {
    frame.move[MoveMasks::slot_of(symmetry.move[move])] = move;
    const u32 after = moves_after(face_of(move));
    frame.slots_after[move] = slots_of(after);
    // A phase 1 that ends with R2 L is the shorter one that ends with L, and R2 is phase 2's.
    const u32 commuting = turn_of(move) == 1 ? moves_of_face(opposite(face_of(move))) : 0;
    frame.last_slots_after[move] = slots_of(after & ~commuting);
  }
  frame.slots_after[kNoMove] = frame.last_slots_after[kNoMove] = MoveMasks::kAll;
  return frame;
}

void build_phase1_steps(SharedTables& shared) {
  shared.twists.build(
      [](u32 twist, int symmetry) { return twist_of(image(with_twist(twist), symmetry)); });
  for (int symmetry = 0; symmetry < kAxisSymmetries; ++symmetry) {
    const Frame frame = frame_of(symmetry);
    std::memcpy(&shared.frames[symmetry], &frame, sizeof frame);
  }
  for (int move = 0; move < kMoves; ++move) {
    const int slot = MoveMasks::slot_of(move);
    for (int symmetry = 0; symmetry < kAxisSymmetries; ++symmetry) {
      shared.edge_steps[slot][symmetry] = (kMoveCubes[move] * kSymmetry[symmetry].after).edges;
    }
    for (u32 twist_class = 0; twist_class < kTwistClasses; ++twist_class) {
      const Cube cube = with_twist(shared.twists.representative[twist_class]);
      shared.twist_steps[twist_class][slot] =
          shared.twists.reduced[twist_of(cube * kMoveCubes[move])];
    }
  }
}

void build_phase2_steps(SharedTables& shared) {
  build_corner_classes(shared.corners);
  for (const u8 move : kPhase2Moves) shared.layer_moves[move] = layers_of(kMoveCubes[move]);
  for (int symmetry = 0; symmetry < kAxisSymmetries; ++symmetry) {
    shared.layer_symmetries[symmetry][0] = layers_of(kSymmetry[symmetry].before);
    shared.layer_symmetries[symmetry][1] = layers_of(kSymmetry[symmetry].after);
  }
  const auto slice_order = [](const Cube& cube) {
    return static_cast<u8>(order_of(cube.edges, 8, 4));
  };
  for (u32 order = 0; order < kOrdersOf4; ++order) {
    Cube cube;
    set_order(cube.edges, 8, 4, order);
    for (const u8 move : kPhase2Moves) {
      shared.slice_order_steps[order][move] = slice_order(cube * kMoveCubes[move]);
      shared.slice_order_before[move][order] = slice_order(kMoveCubes[move] * cube);
    }
    for (int symmetry = 0; symmetry < kAxisSymmetries; ++symmetry) {
      shared.slice_order_images[symmetry][order] = slice_order(image(cube, symmetry));
    }
  }
}

struct CornersAndSlice {
  const SharedTables& shared;

  static size_t entries() { return size_t{kCornerClasses} * kOrdersOf4; }

  bool any_neighbour(size_t index, const auto& visit) const {
    Pieces corners = kHome;
    set_order(corners, 0, kCorners, shared.corners.representative[index / kOrdersOf4]);
    return std::ranges::any_of(kPhase2Moves, [&](int move) {
      const u32 reduced =
          shared.corners.reduced[order_of_product(corners, kMoveCubes[move].corners)];
      const u32 slice = shared.slice_order_steps[index % kOrdersOf4][move];
      return visit((reduced >> 4) * kOrdersOf4 + shared.slice_order_images[reduced & 15][slice]);
    });
  }

  void for_each_twin(size_t index, const auto& visit) const {
    const size_t slice = index % kOrdersOf4;
    for (u32 keeping = shared.corners.stabilizer[index / kOrdersOf4] & ~1U; keeping != 0;) {
      visit(index - slice + shared.slice_order_images[pop_lowest(keeping)][slice]);
    }
  }
};

}  // namespace

void SharedTables::build() {
  std::memset(this, 0, sizeof *this);
  build_phase1_steps(*this);
  build_phase2_steps(*this);
  table::fill_breadth_first(CornersAndSlice{*this}, corners_and_slice);
}

}  // namespace prunekit::cube::twophase
