// Playfair's entry. Its table is built from words, so the registry holds no builder for it.
#pragma once

#include "engine/registry.hpp"
#include "playfair/anneal.hpp"
#include "playfair/sweep.hpp"

namespace prunekit::engine {

extern const Solver kPlayfair;

// The kernels' headers state the contracts of these two. Their scratch memory is one
// playfair::AnnealScratch for each worker.
Counters sweep(const Call& call, const playfair::Keywords& keywords,
               const playfair::Lexicon& lexicon, const playfair::Statistics& statistics,
               playfair::Findings& findings);
Counters anneal(const Call& call, const playfair::Annealing& annealing,
                playfair::Findings& findings);

// The rest work from plain text, as word_list.hpp reads it, with J as I.

// Nothing if the list has no word, or too many.
std::optional<Sizes> playfair_sizes(const char* words);
bool build_playfair(const Call& call, const char* words, u8* block);
// Tries each word as the keyword, and then anneals until it is sure. It returns many_solutions for
// a message that is too short for that. `plaintext` needs as much room as the ciphertext.
Status crack(const Call& call, Table table, const char* words, const char* ciphertext, u64 seed,
             char* square, char* plaintext);

}  // namespace prunekit::engine
