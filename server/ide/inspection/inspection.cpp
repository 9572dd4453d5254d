#include "server/ide/inspection/inspection.h"

#include <algorithm>
#include <string>
#include <utility>

#include "server/project/analysis/generator.h"
#include "server/project/analysis/hazards.h"
#include "server/project/support/paths.h"

namespace shaderd::server {
namespace {

/// A hazard in a header often has its cause in the caller, where it is then shown. Returns false if `file` has no part
/// in it.
bool moveInto(const SourceFile& file, Report& report) {
  report.includedFrom.clear();
  if (report.location.file == &file) {
    return true;
  }
  const auto isInFile = [&file](const Report::Note& note) { return note.location.file == &file; };
  const auto cause = std::ranges::find_if(report.notes, isInFile);
  if (cause == report.notes.end()) {
    return false;
  }
  const Report::Note original{std::exchange(report.location, cause->location), report.message};
  report.message = "in '" + std::string(fileNameOf(original.location.file->path)) + "': " + original.message;
  report.notes.insert(report.notes.begin(), original);
  report.remedies.clear();
  return true;
}

/// Returns false if the edit touches the place, which then keeps only its start.
bool followEdit(Location& place, const SourceFile& file, const TextEdit& edit) {
  if (place.file != &file || place.end < edit.begin) {
    return true;
  }
  if (place.begin <= edit.end) {
    place.begin = place.end = std::min(place.begin, edit.begin);
    return false;
  }
  place.begin += edit.length - (edit.end - edit.begin);
  place.end += edit.length - (edit.end - edit.begin);
  return true;
}

bool looksAlike(const Report& first, const Report& second) {
  const auto isSameNote = [](const Report::Note& one, const Report::Note& other) {
    return one.location == other.location && one.message == other.message;
  };
  return first.location == second.location && first.severity == second.severity && first.message == second.message &&
         std::ranges::equal(first.notes, second.notes, isSameNote);
}

}  // namespace

class InspectionSearch : public Search {
 public:
  InspectionSearch(const Document& document, bool measuresCosts)
      : path_(document.whole().path),
        rootPath_(document.root()->path),
        choices_(document.choices()),
        measuresCosts_(measuresCosts) {}

  void run(Index& index, const Monitor& monitor) override {
    FileStore& files = index.project().files();
    const std::shared_ptr<const StoredFile> file = files.find(path_).file;
    std::shared_ptr<const StoredFile> root = files.find(rootPath_).file;
    if (!file || !root) {
      return;
    }
    BatchChecker& checker = index.checkers().first();
    hazards.clear();
    costs.clear();
    Analysis& analysis = checker.check(std::move(root), choices_, monitor);
    inspect(analysis, *file, monitor);
    if (analysis.root() == file && !analysis.shaderNames().empty()) {
      checker.forEachOtherVariant(analysis, monitor, [&](Analysis& other) { inspect(other, *file, monitor); });
    }
  }

  std::vector<Report> hazards;
  std::vector<spirv::FunctionCost> costs;

 private:
  /// What the shaders of one file share is told once.
  void inspect(Analysis& analysis, const StoredFile& file, const Monitor& monitor) {
    for (Report& hazard : findHazards(analysis, file, monitor)) {
      const auto isSame = [&hazard](const Report& it) {
        return it.location == hazard.location && it.code == hazard.code;
      };
      if (moveInto(file, hazard) && std::ranges::none_of(hazards, isSame)) {
        hazards.push_back(std::move(hazard));
      }
    }
    Generator generator;
    const Generation generation = measuresCosts_ ? generator.prepare(analysis, {.isPreview = true}) : Generation();
    if (!generation.options) {
      return;
    }
    const std::size_t earlierCount = costs.size();
    for (const auto& [name, cost] :
         spirv::measureFunctions(generation.analysis->program(), file, [&] { monitor.poll(); })) {
      if (std::ranges::count(std::span(costs).first(earlierCount), inWholeFile(name), &spirv::FunctionCost::name) ==
          0) {
        costs.push_back({inWholeFile(name), cost});
      }
    }
  }

  std::string path_;
  std::string rootPath_;
  AnalysisChoices choices_;
  bool measuresCosts_;
};

Inspection::~Inspection() {
  if (observed_ != nullptr) {
    observed_->removeObserver(*this);
  }
}

void Inspection::want(const Document& document) {
  if (!document.analysis().unit().hasErrors()) {
    wantedRevision_ = document.revision();
  }
}

std::span<const Report> Inspection::hazardsOf(const Document& document) {
  want(document);
  return document.analysis().unit().hasErrors() ? std::span<const Report>() : hazards_;
}

std::span<const spirv::FunctionCost> Inspection::costsOf(const Document& document) {
  if (!std::exchange(wantsCosts_, true)) {
    inspectedRevision_ = 0;
    jobRevision_.reset();
  }
  want(document);
  return costs_;
}

void Inspection::start(Workspace& workspace, Document& document, const std::function<void(News)>& announce) {
  const std::uint64_t revision = document.revision();
  if (wantedRevision_ != revision || inspectedRevision_ == revision || (jobRevision_ && *jobRevision_ == revision)) {
    return;
  }
  jobRevision_ = std::make_shared<const std::uint64_t>(revision);
  const std::weak_ptr job = jobRevision_;
  const auto search = std::make_shared<InspectionSearch>(document, wantsCosts_);
  const auto answer = [this, &workspace, &document, search, announce](const std::exception_ptr& failure) {
    inspectedRevision_ = *std::exchange(jobRevision_, nullptr);
    if (failure) {
      std::rethrow_exception(failure);
    }
    announce(adopt(workspace.project().files(), document, *search));
  };
  const auto forgetJob = [this, job] {
    if (!job.expired()) {
      jobRevision_.reset();
    }
  };
  workspace.search(
      {.search = search,
       .priority = Priority::Background,
       .answer = answer,
       .retry = forgetJob,
       .isAbandoned = [job, &document, revision] { return job.expired() || document.revision() != revision; }});
}

Location Inspection::adopt(FileStore& store, const Location& place) {
  const std::shared_ptr<const StoredFile> file = store.find(place.file->path).file;
  // The two stores may have seen different states of the disk.
  if (!file || place.end > file->text.size()) {
    return {};
  }
  if (std::ranges::count(files_, file) == 0) {
    files_.push_back(file);
  }
  return {file.get(), place.begin, place.end};
}

Inspection::News Inspection::adopt(FileStore& store, const Document& document, InspectionSearch& search) {
  const auto earlierFiles = std::exchange(files_, {});
  for (Report& hazard : search.hazards) {
    hazard.location = adopt(store, hazard.location);
    for (Report::Note& note : hazard.notes) {
      note.location = adopt(store, note.location);
    }
    for (Report::Remedy& remedy : hazard.remedies) {
      remedy.location = adopt(store, remedy.location);
    }
    std::erase_if(hazard.remedies, [](const Report::Remedy& remedy) { return remedy.location.file == nullptr; });
  }
  for (spirv::FunctionCost& cost : search.costs) {
    cost.name = adopt(store, cost.name);
  }
  std::erase_if(search.hazards, [&](const Report& hazard) { return hazard.location.file != &document.whole(); });
  std::erase_if(search.costs, [&](const spirv::FunctionCost& cost) { return cost.name.file != &document.whole(); });

  const News news{!std::ranges::equal(hazards_, search.hazards, looksAlike), costs_ != search.costs};
  hazards_ = std::move(search.hazards);
  costs_ = std::move(search.costs);
  if (observed_ == nullptr && !files_.empty()) {
    observed_ = &store;
    store.addObserver(*this);
  }
  return news;
}

void Inspection::noteEdit(const StoredFile& file, const TextEdit& edit, bool /*changesMarkers*/) {
  if (std::ranges::none_of(files_, [&file](const auto& each) { return each.get() == &file; })) {
    return;
  }
  std::erase_if(hazards_, [&](Report& hazard) {
    for (Report::Note& note : hazard.notes) {
      followEdit(note.location, file, edit);
    }
    std::erase_if(hazard.remedies, [&](Report::Remedy& remedy) { return !followEdit(remedy.location, file, edit); });
    return !followEdit(hazard.location, file, edit);
  });
  std::erase_if(costs_, [&](spirv::FunctionCost& cost) { return !followEdit(cost.name, file, edit); });
}

}  // namespace shaderd::server
