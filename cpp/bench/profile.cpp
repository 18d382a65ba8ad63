#include "bench/profile.hpp"

#include "bench/digest.hpp"

namespace prunekit::bench {
namespace {

#if defined(__clang__)
constexpr const char* kCompiler = "Clang " __clang_version__;
#else
constexpr const char* kCompiler = "GCC " __VERSION__;
#endif

Quoted quoted_or(const char* text, const char* otherwise) {
  return {text != nullptr ? text : otherwise};
}

// Writes what `write_item` makes of each item that is `wanted`, with commas between.
void write_each(Sink sink, const auto& items, std::string_view comma, const auto& wanted,
                const auto& write_item) {
  std::string_view before;
  for (const auto& item : items) {
    if (!wanted(item)) continue;
    sink(before);
    write_item(item);
    before = comma;
  }
}
constexpr auto kAll = [](const auto& /*item*/) { return true; };

void write_samples(Sink sink, std::string_view name, const Samples& samples) {
  write(sink, Quoted{name}, ": [");
  write_each(sink, std::span(samples.values).first(samples.count), ", ", kAll,
             [&](float seconds) { write(sink, Fraction{seconds}); });
  sink("]");
}

void write_machine(Sink sink, const Setup& setup) {
  const prunekit_port& port = setup.port;
  // Release 0.1.0 ignores the field "emulator", so the processor's name says it too.
  const bool emulated = port.emulator != nullptr;
  write(sink, R"("machine": {"cpu": )",
        emulated ? Quoted{"emulated"} : quoted_or(port.cpu, "unknown"), R"(, "emulator": )");
  emulated ? write(sink, Quoted{port.emulator}) : sink("null");
  write(sink, R"(, "architecture": )", Quoted{PRUNEKIT_PROCESSOR}, R"(, "system": )",
        quoted_or(port.system, "unknown"), ",\n",
        R"("cores": 1, "cpu_quota": null, "caches": {}, "memory": )", port.buffer_size,
        R"(, "instruction_set": )", Quoted{isa_name(setup.isa)}, R"(, "instruction_sets": [)");
  write_each(sink, kAllIsas, ", ", isa_supported,
             [&](Isa isa) { write(sink, Quoted{isa_name(isa)}); });
  write(sink, "],\n", R"("compiler": )", Quoted{kCompiler},
        R"(, "python": "", "huge_pages_granted": null, "huge_pages_in_tables": null, )",
        R"("steal": null, "other_load": 0})");
}

void write_probe(Sink sink, const ProbeResult& probe) {
  write(sink, R"({"probe": {"name": )", Quoted{probe.name}, R"(, "region_bytes": )",
        probe.region_bytes, R"(, "pages": )", probe.region_bytes != 0 ? R"("small")" : "null",
        R"(, "in_flight": )", probe.in_flight, R"(, "bits": )", probe.bits, "}, ");
  write_samples(sink, "samples", probe.samples);
  sink("}");
}

void write_workload(Sink sink, const WorkloadResult& result) {
  const Workload& workload = *result.workload;
  Digest identity;
  identity.begin_list(4);
  identity.add_text(workload.id);
  identity.add_text(workload.unit);
  identity.add_number(workload.operations);
  identity.add_text(workload.inputs);
  const auto [nodes, reads] = result.counters;
  write(sink, R"({"id": )", Quoted{workload.id}, R"(, "kind": )", Quoted{workload.kind},
        R"(, "unit": )", Quoted{workload.unit}, R"(, "operations": )", workload.operations,
        R"(, "threads": 1, "identity": )", Quoted{Hex(identity.value())}, ",\n",
        R"("signature": ")", nodes, ":", Hex(result.answers), R"(", "nodes": )", nodes,
        R"(, "table_reads": )", reads, R"(, "table_bytes": )", workload.table_bytes,
        R"(, "entries": )", workload.entries, R"(, "floor": null, "checked": true,)", "\n");
  write_samples(sink, "samples", result.samples);
  sink("}");
}

}  // namespace

void write_why_skipped(Sink sink, const Setup& setup, const WorkloadResult& result) {
  write(sink, "it needs at least ", result.bytes_wanted, " bytes, and the buffer has ",
        setup.buffer.size());
}

void write_profile(Sink sink, const Setup& setup, const Figures& figures) {
  write(sink, R"({"format": "prunekit-profile", "version": 1, "label": "", "created": )",
        quoted_or(setup.port.created, ""), R"(, "prunekit": )", Quoted{PRUNEKIT_VERSION}, ",\n",
        R"("quick": )", setup.quick ? "true" : "false", R"(, "seconds": )",
        Fraction{figures.seconds}, R"(, "overhead": )", Fraction{figures.overhead},
        R"(, "advice": [],)", "\n");
  write_machine(sink, setup);
  sink(",\n");
  write_samples(sink, "reference", figures.reference);
  sink(",\n");
  write_samples(sink, "shuffle", figures.shuffle);
  sink(",\n\"probes\": [\n");
  write_each(sink, std::span(figures.probes).first(figures.probe_count), ",\n", kAll,
             [&](const ProbeResult& probe) { write_probe(sink, probe); });

  const auto ran = [](const WorkloadResult& result) { return result.bytes_wanted == 0; };
  sink("],\n\"workloads\": [\n");
  write_each(sink, figures.workloads, ",\n", ran,
             [&](const auto& result) { write_workload(sink, result); });
  sink("],\n\"skipped\": {\n");
  write_each(
      sink, figures.workloads, ",\n", [&](const auto& result) { return !ran(result); },
      [&](const auto& result) {
        write(sink, Quoted{result.workload->id}, ": \"");
        write_why_skipped(sink, setup, result);
        sink("\"");
      });
  sink("}}\n");
}

}  // namespace prunekit::bench
