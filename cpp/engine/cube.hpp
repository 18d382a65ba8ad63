// The cube's entry. Its solvers take a state as the 32 bytes of a `Cube`, and look up 54 stickers.
#pragma once

#include "cube/layouts/phase1_layouts.hpp"
#include "cube/optimal/solver.hpp"
#include "cube/text/plain_text.hpp"
#include "cube/twophase/lookup_coordinates.hpp"
#include "cube/twophase/solver.hpp"
#include "engine/registry.hpp"

namespace prunekit::engine {

enum TwoPhaseTables : u8 { kSmall, kFull, kTiny };

// The entries at each depth, in the tables of either phase that several solvers have.
inline constexpr Histogram kPhase1{1,      1,       8,        65,       587,     6984, 80397,
                                   917722, 9507369, 62763602, 92316099, 4718709, 136};
inline constexpr Histogram kPhase2{
    1,       3,       10,       52,       285,      1318,     5671,    26502, 115467, 470846,
    1853056, 6535823, 18349792, 32843350, 34118883, 15974563, 1290346, 19777, 15};

// Their variants are TwoPhaseTables, optimal::Kind and layouts::Layout.
extern const Solver kTwoPhase, kOptimal, kLayouts;
extern const Solver kTwoPhaseInMetrics;

// The two-phase solver and its tables again, without builders and lookups. Firmware that names
// only these links under half of the code.
extern const Solver kTwoPhaseAlone;
extern const Recipes kTwoPhaseAloneRecipes;

// Nothing unless the bytes are a solvable cube.
std::optional<cube::Cube> cube_at(const u8* state);
bool read_cube(Isa isa, std::string_view text, const cube::PlainForms& forms, cube::Cube& cube);

// What the two-phase solvers of all metrics share.
inline constexpr int kMostSolutions = 1000;
using TwoPhaseSearch = FunctionRef<cube::twophase::Outcome(
    const cube::Cube& cube, u32 turns, Stop stop, cube::twophase::Shortlist& list)>;
std::optional<size_t> two_phase_width(Metric metric, const Problem& problem);
Counters solve_two_phase(const Call& call, const Problem& problem, const u8* states, size_t count,
                         const Results& results, TwoPhaseSearch search);

// Whether its goal and its length limit suit a cube.
bool is_cube_problem(const Problem& problem);
// Calls `solve(item, cube)` for each solvable state, with the cube whose solutions take that state
// to the goal, and adds up the counters that it returns.
Counters each_cube(const Problem& problem, const u8* states, size_t count, const Results& results,
                   FunctionRef<Counters(size_t item, const cube::Cube& cube)> solve);

using CoordinateBatch = std::span<const cube::twophase::Coordinates>;
void read_coordinates(Isa isa, const u8* facelets, size_t count,
                      cube::twophase::Coordinates* cubes);
// Lookups give -1 where a coordinate is out of range.
void phase1_depths(Isa isa, Table table, CoordinateBatch cubes, i8* depths);
// These two need the full tables.
cube::MoveList solve_phase1(Isa isa, Table table, const cube::Cube& cube);
void phase1_moves(Isa isa, Table table, CoordinateBatch cubes, int moves_left, i32* moves);

cube::twophase::Result solve_phase2(const Call& call, Table table, const cube::Cube& cube);

}  // namespace prunekit::engine
