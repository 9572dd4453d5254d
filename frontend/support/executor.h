// The one way by which the libraries get threads.
#pragma once

#include <cstddef>
#include <functional>

namespace shaderd {

/// This base has no threads, and runs each task at once.
class Executor {
 public:
  virtual ~Executor() = default;

  /// How many tasks can run at one time.
  virtual std::size_t concurrency() const { return 1; }
  /// Runs `task`, which must not throw, with enough stack for a `Unit`. Any thread may call this.
  /// Throws `std::system_error` if it cannot start a thread.
  virtual void post(const std::function<void()>& task) { task(); }
};

/// An executor with no threads.
Executor& callingThread();

/// Calls `work` with each index below `count`, in up to `concurrency` lanes. The calling thread is lane 0, and may be
/// one of the executor's. A lane takes neighbouring indices for as long as it can. If a call throws, no more begin,
/// and this throws once those under way have ended.
void forEachInParallel(Executor& executor, std::size_t count,
                       const std::function<void(std::size_t lane, std::size_t index)>& work);

}  // namespace shaderd
