// The workspace's side of its jobs: what it hands to the snapshot, and what it takes back.
#include <algorithm>
#include <utility>

#include "server/project/workspace/workspace.h"

namespace shaderd::server {
namespace {

void rethrowAny(const std::exception_ptr& failure) {
  if (failure) {
    std::rethrow_exception(failure);
  }
}

}  // namespace

void Workspace::submit(JobQueue::Job job, std::function<void(Snapshot&, const Monitor&)> run) {
  const auto listingEvents = std::make_shared<std::uint64_t>();
  job.begin = [this, listingEvents, run = std::move(run)]() -> JobQueue::Work {
    *listingEvents = listingEvents_;
    return [this, run, changes = std::make_shared<WorkspaceChanges>(takeChanges())](const Monitor& monitor) {
      snapshot_.apply(std::move(*changes));
      snapshot_.catchUp(monitor);
      run(snapshot_, monitor);
    };
  };
  job.end = [this, listingEvents, end = std::move(job.end), isAbandoned = job.isAbandoned,
             discard = job.discard](const std::exception_ptr& failure) {
    adoptSnapshot(*listingEvents);
    if (!isAbandoned || !isAbandoned()) {
      end(failure);
    } else if (discard) {
      discard();
    }
  };
  jobs_.submit(std::move(job));
}

WorkspaceChanges Workspace::takeChanges() {
  using enum IncludeScan::Claim;
  for (Document& document : documents_) {
    if (std::exchange(document.isUnsent_, false)) {
      const IncludeScan::Claim claim = document.isForeign() ? Header : Shader;
      changes_.buffers[document.path_] = {std::string(document.whole().text.all()), document.choices_.languageHint,
                                          document.isShader_ ? claim : None};
    }
  }
  return std::exchange(changes_, {});
}

void Workspace::adoptSnapshot(std::uint64_t listingEvents) {
  listedEvents_ = listingEvents;
  if (std::exchange(listing_, snapshot_.listing()) != snapshot_.listing() &&
      std::ranges::any_of(documents_, &Document::usesListing_)) {
    project_.files().announceWorkspaceChanged();
  }
  adoptCensus();
  structureRevision_ = snapshot_.structureRevision();
  for (Document& document : documents_) {
    if (document.wasHeader_) {
      document.rootChoice_.noteStructure(structureRevision_);
    }
  }
}

void Workspace::requestListing(Priority priority) {
  if (listingJob_ && *listingJob_ >= priority) {
    return;
  }
  listingJob_ = std::make_shared<const Priority>(priority);
  const auto end = [this](const std::exception_ptr& failure) {
    listingJob_.reset();
    if (listedEvents_ != listingEvents_) {
      requestListing(Priority::Background);
    }
    rethrowAny(failure);
  };
  submit({.priority = priority,
          .title = "Indexing shaders",
          .end = end,
          .isAbandoned = [job = std::weak_ptr(listingJob_)] { return job.expired(); }},
         [](Snapshot& /*snapshot*/, const Monitor& /*monitor*/) {});
}

void Workspace::search(SearchRequest request) {
  const std::shared_ptr<Search> search = request.search;
  if (!search->needsIndex()) {
    request.answer(nullptr);
    return;
  }
  const auto missedChanges = std::make_shared<bool>(false);
  const auto run = [search, missedChanges](Snapshot& snapshot, const Monitor& monitor) {
    if (search->rereadsDisk()) {
      snapshot.refreshFiles();
      snapshot.rescanFolders();
      snapshot.catchUp(monitor);
    }
    if (search->readsPrograms()) {
      snapshot.findPrograms(search->rereadsDisk(), monitor);
    }
    search->run(snapshot.index(), monitor);
    *missedChanges = search->rereadsDisk() && snapshot.refreshFiles();
  };
  const auto end = [this, request, missedChanges, askedAt = revision_](const std::exception_ptr& failure) {
    if (request.search->rereadsDisk()) {
      refresh();
    }
    if (revision_ != askedAt || *missedChanges) {
      request.retry();
    } else {
      request.answer(failure);
    }
  };
  submit({.priority = request.priority,
          .title = std::move(request.title),
          .end = end,
          .isAbandoned = request.isAbandoned,
          .discard = request.retry},
         run);
}

void Workspace::poll() {
  // A large workspace is looked at less often, so that it costs no more than this many files each time on average.
  constexpr std::size_t kFilesPerPoll = 2'000;
  constexpr std::size_t kIdlePollsBeforeFreeing = 5;
  refresh();
  if (polling_.isUnderWay) {
    return;
  }
  polling_.isUnderWay = true;
  struct Outcome {
    bool foundChanges = false;
    bool freedMemory = false;
  };
  const auto outcome = std::make_shared<Outcome>();
  // While the job is under way, only it touches the counters.
  const auto run = [outcome, &polling = polling_](Snapshot& snapshot, const Monitor& monitor) {
    Index& index = snapshot.index();
    const std::size_t checkCount = index.checkers().checkCount();
    polling.idlePolls = std::exchange(polling.checkCount, checkCount) == checkCount ? polling.idlePolls + 1 : 0;
    if (polling.idlePolls == kIdlePollsBeforeFreeing) {
      index.checkers().reset();
      outcome->freedMemory = true;
    }
    if (++polling.skippedPolls > index.project().files().size() / kFilesPerPoll) {
      polling.skippedPolls = 0;
      outcome->foundChanges |= snapshot.refreshFiles();
      snapshot.catchUp(monitor);
      if (snapshot.lastCensus()) {
        snapshot.takeCensus();
      }
    }
  };
  const auto end = [this, outcome](const std::exception_ptr& failure) {
    polling_.isUnderWay = false;
    revision_ += outcome->foundChanges ? 1 : 0;
    hasFreedMemory_ |= outcome->freedMemory;
    rethrowAny(failure);
  };
  submit({.priority = Priority::Background, .end = end}, run);
}

}  // namespace shaderd::server
