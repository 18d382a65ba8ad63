#include "cube/twophase/bounds.hpp"
#include "table/fill.hpp"

namespace prunekit::cube::twophase {
namespace {

using Small = Bounds<SmallTables>;

struct TwistGraph {
  static constexpr u32 kRow = kSlices * SmallTables::kSliceFlips;

  const SharedTables& shared;

  static size_t entries() { return SmallTables::kTwistEntries; }

  static Phase1State state_at(size_t index) {
    const u32 column = index % kRow;
    return {edges_with(column / SmallTables::kSliceFlips, column % SmallTables::kSliceFlips << 8),
            static_cast<u32>(index / kRow << 4)};
  }
  static size_t index_of(Phase1State state) {
    return Small::twist_index(Small::phase1_entry(state));
  }

  bool any_neighbour(size_t index, const auto& visit) const {
    const Phase1State state = state_at(index);
    for (u32 slots = MoveMasks::kAll; slots != 0;) {
      if (visit(index_of(state.after(shared, pop_lowest(slots))))) return true;
    }
    return false;
  }

  void for_each_twin(size_t index, const auto& visit) const {
    u32 keeping = shared.twists.stabilizer[index / kRow] & ~1U;
    if (keeping == 0) return;
    const Phase1State state = state_at(index);
    while (keeping != 0) {
      visit(index_of({edges_image(state.edges, pop_lowest(keeping)), state.twist}));
    }
  }
};

struct PatternGraph {
  static size_t entries() { return kEdgePatterns; }

  static bool any_neighbour(size_t index, const auto& visit) {
    const Bytes16 edges = edges_with(static_cast<u32>(index));
    for (int move = 0; move < kMoves; ++move) {
      if (visit(pattern_of(edges_after(edges, move)))) return true;
    }
    return false;
  }
};

class EdgeGraph {
 public:
  explicit EdgeGraph(const SmallTables& tables) : bounds_{tables} {
    for (u32 positions = 0; positions < 256; ++positions) {
      if (std::popcount(positions) != 4) continue;
      u64& corners = corners_[tables.layer_splits[positions]];
      for (int i = 0; i < kCorners; ++i) corners |= u64{positions >> i & 1} << (8 * i + 2);
    }
    for (u32 edge_class = 0; edge_class < kCornerClasses; ++edge_class) {
      Pieces edges = kHome;
      set_order(edges, 0, 8, tables.edges.representative[edge_class]);
      edges_[edge_class] = std::bit_cast<Words>(edges)[0] | 0x0808080808080808;
    }
  }

  static size_t entries() { return SmallTables::kEdgeEntries; }

  bool any_neighbour(size_t index, const auto& visit) const {
    const Phase2State state = state_at(index);
    return std::ranges::any_of(kPhase2Moves, [&](int move) {
      return visit(bounds_.phase2_entry(state.after(bounds_.tables.shared, move), 0));
    });
  }

  void for_each_twin(size_t index, const auto& visit) const {
    const auto edge_class = static_cast<u32>(index / kRow);
    for (u32 keeping = bounds_.tables.edges.stabilizer[edge_class] & ~1U; keeping != 0;) {
      const Phase2State seen = state_at(index).image(bounds_.tables.shared, pop_lowest(keeping));
      visit(bounds_.edge_index(edge_class, seen));
    }
  }

 private:
  static constexpr u32 kRow = SmallTables::kLayerSplits * kOrdersOf4;

  // One corner of each layer stands for all four.
  Phase2State state_at(size_t index) const {
    const Words layers{corners_[index % kRow / kOrdersOf4], edges_[index / kRow]};
    return {simd::as_bytes(layers), static_cast<u32>(index % kOrdersOf4)};
  }

  Small bounds_;
  u64 corners_[SmallTables::kLayerSplits]{};
  u64 edges_[kCornerClasses];
};

// The depths come as nibbles at the start of the same memory, so they are widened from the end.
void derive_masks(const TwistGraph& graph, MoveMasks* entries, Stop stop) {
  for (size_t index = graph.entries(); index-- > 0;) {
    entries[index] = MoveMasks::at_depth(Nibbles::get(reinterpret_cast<u8*>(entries), index));
  }
  for (size_t index = 0; index < graph.entries() && (index % 4096 != 0 || !stop()); ++index) {
    MoveMasks masks = entries[index];
    int move = 0;
    graph.any_neighbour(index, [&](size_t neighbour) {
      masks.note(MoveMasks::slot_of(move++), entries[neighbour].depth());
      return false;
    });
    entries[index] = masks;
  }
}

void build_edge_coordinates(SmallTables& tables) {
  tables.edges.build([&](u32 order, int symmetry) {
    Cube cube;
    set_order(cube.edges, 0, 8, order);
    return Phase2State::of(cube).image(tables.shared, symmetry).edge_order();
  });
  for (u32 positions = 0xf0, rank = 0; positions > 0; --positions) {
    if (std::popcount(positions) == 4) tables.layer_splits[positions] = static_cast<u8>(rank++);
  }
}

}  // namespace

template <Isa>
bool build(SmallTables& tables, Executor& executor) {
  std::memset(&tables, 0, sizeof tables);
  tables.shared.build();
  build_edge_coordinates(tables);
  const bool finished = executor.for_each(3, [&](size_t part, const Worker& worker) {
    const auto fill = [&](const auto& graph, u8* depths) {
      table::fill_breadth_first(graph, depths, [&](u64 filled) {
        if (part == 0) executor.report(filled, graph.entries());
        return worker.stop();
      });
    };
    if (part == 0) fill(EdgeGraph(tables), tables.edge_depths);
    if (part == 1) {
      fill(TwistGraph{tables.shared}, reinterpret_cast<u8*>(tables.twist_masks));
      derive_masks(TwistGraph{tables.shared}, tables.twist_masks, worker.stop);
    }
    if (part == 2) fill(PatternGraph{}, tables.pattern_depths);
  });
  if (finished) tables.shared.mark_complete();
  return finished;
}

template bool build<simd::kIsa>(SmallTables&, Executor&);

}  // namespace prunekit::cube::twophase
