// Finds every puzzle with a given number of clues whose only solution is a given grid.
//
// An unavoidable set is the set of cells in which another valid grid differs from this one, and
// clues make a puzzle exactly when they meet every such set. A *pass* calls two bands the *pair*
// and the other the *third band*, which is to hold the most clues. It lists the pair's clue sets
// that meet the pair's known sets, and finishes each in the third band.
//
// A filter may reject only by showing a true set that is unmet, or a count that cannot be kept, and
// the solver proves each find. So any table of sets may be cut short, and no list of clue sets may.
#pragma once

#include "base/executor.hpp"
#include "base/status.hpp"
#include "sudoku/grid.hpp"
#include "sudoku/search/chunk_loop.hpp"
#include "sudoku/search/tally.hpp"

namespace prunekit::sudoku::search {

inline constexpr int kMaxClues = 18;

enum class Method : u8 {
  direct,  // depth first over the pair's unavoidable sets
  chunks,  // every valid set of one band against every valid set of the other
};

enum class Passes : u8 {
  three,       // each band in turn is the third
  six,         // each stack too, and no stack may hold more clues than the third band
  all_thirds,  // one pass: the first two bands, with every third band that fits below them
  // Of the three passes of all those grids, the ones that pair these two bands. So all essentially
  // different pairs together search every grid.
  of_pair
};

// How much each table holds. The defaults are the largest values; smaller ones cost only time.
struct Limits {
  int pair_sets = 4096;
  int socket_sets = 512;  // for each socket
  int cross_sets = 4096;  // for each third band
  int vector_bits = kVectorBits;
  int fifo = 32;
  int tile = kMaxTile;
  int steps = 1 << 19;  // 256 at least; the others may be as low as 1
};

struct Request {
  Grid grid{};
  int clues = 17;
  Method method = Method::direct;
  Passes passes = Passes::three;
  Loop loop = Loop::transposed;
  Limits limits{};
  Mask128 allowed = Mask128::first(kCells);  // the cells that may be clues
};

// Called once for each puzzle, by any worker.
using OnPuzzle = FunctionRef<void(const Grid& puzzle)>;

// The memory that `find_puzzles` needs. Most of it is never touched.
template <Isa>
size_t memory_bytes(Passes passes, int workers);

// Returns ok, stopped, or invalid if the grid is not solved or a number is out of range. The tally
// of a finished search depends on neither the instruction set nor the number of workers.
template <Isa>
Status find_puzzles(const Request& request, u8* memory, Executor& executor, OnPuzzle on_puzzle,
                    Tally& tally);

// For benchmarks: visits the chunks of the first steps of a valid request for the chunk method.
template <Isa>
void sample_chunks(const Request& request, u8* memory, size_t steps,
                   FunctionRef<void(const Chunk&)> visit);

}  // namespace prunekit::sudoku::search
