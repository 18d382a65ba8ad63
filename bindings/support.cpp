#include "support.hpp"

#include <exception>
#include <stdexcept>
#include <string>
#include <thread>

namespace prunekit::bindings {
namespace {

// While Python exits, it ends a daemon thread that asks for the GIL by unwinding its stack, which
// would abort the process. Such a thread waits here instead.
[[noreturn]] void wait_for_exit() {
  for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
}

// Lets go of the GIL while it lives. Unlike pybind11's, it survives the end of the interpreter.
class Released {
 public:
  Released() { release(); }
  ~Released() { take(); }
  Released(const Released&) = delete;
  Released& operator=(const Released&) = delete;

  void release() noexcept { thread_ = PyEval_SaveThread(); }
  void take() noexcept {
    try {
      PyEval_RestoreThread(thread_);
    } catch (...) {
      wait_for_exit();
    }
  }

 private:
  PyThreadState* thread_ = nullptr;
};

}  // namespace

void require(bool condition, std::string_view expected) {
  if (!condition) throw std::invalid_argument("expected " + std::string(expected));
}

size_t row_count(const py::array& array, size_t width) {
  if (array.ndim() != 2 || static_cast<size_t>(array.shape(1)) != width) {
    throw std::invalid_argument("expected an array of shape (n, " + std::to_string(width) + ")");
  }
  return static_cast<size_t>(array.shape(0));
}

const u8* table_memory(const py::array& table, size_t size) {
  if (!Array<u8>::check_(table) || static_cast<size_t>(table.size()) != size ||
      reinterpret_cast<std::uintptr_t>(table.data()) % kCacheLine != 0) {
    throw std::invalid_argument("expected a table of " + std::to_string(size) +
                                " contiguous bytes on a 64-byte boundary");
  }
  return static_cast<const u8*>(table.data());
}

u8* writable_table_memory(py::array& table, size_t size) {
  table_memory(table, size);
  if (!table.writeable()) throw std::invalid_argument("the table's memory is read-only");
  return static_cast<u8*>(table.mutable_data());
}

const engine::Recipe& recipe_named(std::string_view name) {
  const engine::Recipe* recipe = engine::find_recipe(name);
  require(recipe != nullptr, "the name of a table");
  return *recipe;
}

engine::Table table_in(const engine::Recipe& recipe, const py::array& block) {
  const size_t size = recipe.sizes(Isa::portable).table;
  const engine::Table table{recipe.variant, size == 0 ? nullptr : table_memory(block, size)};
  if (recipe.solver->is_built && !recipe.solver->is_built(table)) {
    throw std::invalid_argument("the table is not built");
  }
  return table;
}

Counters run(const engine::Batch& batch, int threads, const py::object& progress, host::Work work) {
  // Otherwise only work that lasts until the first poll would find out.
  if (!progress.is_none() && PyCallable_Check(progress.ptr()) == 0) {
    throw std::invalid_argument("progress must be a function of (done, total), or None");
  }
  const Isa isa = host::chosen_isa();
  std::exception_ptr failure;
  Counters counters;
  {
    Released gil;
    const auto poll = [&](u64 done, u64 total) {
      gil.take();
      try {
        if (PyErr_CheckSignals() != 0) throw py::error_already_set();
        if (!progress.is_none()) progress(done, total);
      } catch (const std::exception&) {
        failure = std::current_exception();
      } catch (...) {
        wait_for_exit();
      }
      gil.release();
      return failure != nullptr;
    };
    host::ThreadExecutor executor(threads, poll);
    counters = host::run_batch(batch, isa, executor, work);
  }
  if (failure) std::rethrow_exception(failure);
  return counters;
}

void run_once(const engine::Batch& batch, int threads, const py::object& progress,
              FunctionRef<void(const Call&)> work) {
  run(batch, threads, progress, [&](const Call& call, size_t, size_t) {
    work(call);
    return Counters();
  });
}

void run_each(size_t count, FunctionRef<void(Isa isa, size_t item)> work) {
  constexpr size_t kRun = 4096;
  run({.count = count, .shortest_run = kRun, .longest_run = kRun, .spread = true}, 1, py::none(),
      [&](const Call& call, size_t first, size_t length) {
        for (size_t item = first; item < first + length; ++item) work(call.isa, item);
        return Counters();
      });
}

}  // namespace prunekit::bindings
