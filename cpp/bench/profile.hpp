// Writes the profile of docs/profiles.md.
#pragma once

#include "bench/figures.hpp"
#include "bench/text.hpp"

namespace prunekit::bench {

void write_profile(Sink sink, const Setup& setup, const Figures& figures);
void write_why_skipped(Sink sink, const Setup& setup, const WorkloadResult& result);

}  // namespace prunekit::bench
