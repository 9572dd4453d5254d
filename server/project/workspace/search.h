// A question that ranges over files.
#pragma once

#include "server/project/index/index.h"

namespace shaderd::server {

/// It is made on the workspace's thread, where it may look at open documents. `run` is then called on a worker, perhaps
/// several times, and the results are read on the first thread again. They may point into the index, and so hold only
/// until the function that `Workspace::search` calls back returns.
class Search {
 public:
  virtual ~Search() = default;

  /// False if the results are complete without `run`.
  virtual bool needsIndex() const { return true; }
  /// Whether the results are edits, which must fit the files as they are now, whether or not a change was reported.
  virtual bool rereadsDisk() const { return false; }
  /// Whether it concerns the shaders in the strings of closed programs, which are looked for only on demand.
  virtual bool readsPrograms() const { return false; }
  virtual void run(Index& index, const Monitor& monitor) = 0;
};

}  // namespace shaderd::server
