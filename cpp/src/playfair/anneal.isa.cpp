// Many short walks, each from new random squares. Three judges, each slower and wiser than the
// last, sift what they pass: blurred letter costs, sharp ones, and words.
#include "playfair/anneal.hpp"

#include "playfair/climb.hpp"
#include "playfair/six.hpp"
#include "playfair/walk.hpp"

namespace prunekit::playfair {
namespace {

constexpr size_t kStepsInLeg = 1 << 15;
constexpr size_t kLegsNearBest = 8;
constexpr ClimbRules kPolish{kWalkMoves, 10 * kNat, 0};

// Just warm enough that the walkers do not freeze into a wrong square.
double temperature_for(size_t letters) {
  return kNat * std::min(0.39 + 0.0066 * static_cast<double>(letters), 1.95);
}

// Walks take these in turn: everyday words are found sooner in the warm, rare ones in the cold.
constexpr std::array<double, 3> kWarmths{1.0, 0.9, 1.07};

template <typename Scorer, typename Walk, size_t kLegsInWalk>
class Annealer {
 public:
  Annealer(const Annealing& annealing, Findings& findings, AnnealScratch* scratch,
           Executor& executor)
      : annealing_(annealing),
        findings_(findings),
        scratch_(scratch),
        executor_(executor),
        scorer_(annealing.statistics, findings.ciphertext()) {}

  Counters run() {
    bool running = findings_.readings().empty() || search_near_best();
    const auto workers = static_cast<size_t>(executor_.workers());
    for (u64 first = 0; running && !finished(); first += workers) {
      for (size_t i = 0; i < workers; ++i) scratch_[i].counters = {};
      running = executor_.for_each(workers, [&](size_t i, const Worker& worker) {
        walk_afresh(first + i, scratch_[i], worker.stop);
      });
      // In order, and no further than one thread would have gone.
      for (size_t i = 0; i < workers && !finished() && scratch_[i].counters.nodes > 0; ++i) {
        counters_ += scratch_[i].counters;
        if (findings_.add(scratch_[i].found)) running = search_near_best();
      }
      executor_.report(counters_.nodes, annealing_.max_steps);
    }
    return counters_;
  }

 private:
  bool finished() const { return counters_.nodes >= annealing_.max_steps || findings_.sure(); }

  const Crib& crib() const { return findings_.crib(); }

  Scorer pulled_to(const u32* crib_start) const {
    Scorer scorer = scorer_;
    if (crib_start != nullptr) scorer.pull_to(crib(), *crib_start);
    return scorer;
  }

  auto advance(Walk& walk, Counters& counters) const {
    counters += {kStepsInLeg, kStepsInLeg * scorer_.probes_per_trial()};
    return walk.advance(kStepsInLeg);
  }

  void walk_afresh(u64 number, AnnealScratch& scratch, Stop stop) const {
    const Judge judge(annealing_.lexicon, findings_.ciphertext(), scratch.judge, crib());
    // Walks take the crib's places in turn, and the next warmth after each round.
    const size_t places = std::max<size_t>(crib().starts.size(), 1);
    const Scorer scorer =
        pulled_to(crib().starts.empty() ? nullptr : &crib().starts[number % places]);
    const double warmth = kWarmths[number / places % kWarmths.size()];
    Walk walk(scorer, warmth * temperature_for(scorer_.length()), nullptr,
              Random(annealing_.seed, number));
    Reading best{{}, 1 << 30};
    for (size_t leg = 0; leg < kLegsInWalk && (leg == 0 || !stop()); ++leg) {
      const auto passed = advance(walk, scratch.counters);
      for (const auto& key : {passed, climb_by_letters(scorer, passed)}) {
        const Reading reading{key.square(), judge(key.square())};
        if (reading.cost() < best.cost()) best = reading;
      }
    }
    scratch.found = climb_by_words(scorer, judge, kPolish, best, stop);
  }

  // A new best may be partly right, or have rivals close by. Returns false if it was stopped.
  bool search_near_best() {
    return executor_.for_each(1, [&](size_t, const Worker& worker) {
      const Judge judge(annealing_.lexicon, findings_.ciphertext(), scratch_->judge, crib());
      for (bool improved = true; improved && !worker.stop();) {
        improved = false;
        const Scorer scorer = pulled_to(judge.crib_start(findings_.readings()[0].square));
        Walk walk(scorer, 0.85 * temperature_for(scorer_.length()), &findings_.readings()[0].square,
                  Random(~annealing_.seed, counters_.nodes));
        for (size_t leg = 0; leg < kLegsNearBest && !worker.stop(); ++leg) {
          const Square square = advance(walk, counters_).square();
          const Reading start{square, judge(square)};
          improved |= findings_.add(climb_by_words(scorer, judge, kPolish, start, worker.stop));
        }
      }
    });
  }

  const Annealing& annealing_;
  Findings& findings_;
  AnnealScratch* scratch_;
  Executor& executor_;
  Scorer scorer_;
  Counters counters_;
};

}  // namespace

template <Isa>
Counters anneal(const Annealing& annealing, Findings& findings, AnnealScratch* scratch,
                Executor& executor) {
  const bool has_crib = !findings.crib().starts.empty();
  if (findings.ciphertext().size() < fewest_to_anneal(findings.symbols(), has_crib)) return {};
  if (findings.symbols() == kLetters) {
    return Annealer<Scorer, Walk, 16>(annealing, findings, scratch, executor).run();
  }
  return Annealer<SixScorer, SixWalk, 32>(annealing, findings, scratch, executor).run();
}

template Counters anneal<simd::kIsa>(const Annealing&, Findings&, AnnealScratch*, Executor&);

}  // namespace prunekit::playfair
