#include "server/project/workspace/branch_reports.h"

#include <string_view>
#include <utility>

#include "frontend/conditions/skipped_text.h"

namespace shaderd::server {

std::vector<Report> BranchReports::find(Analysis& current, const StoredFile& file, BranchView& view) {
  if (editsInactiveText(&current, file)) {
    edited_ = LastingReports(view.findMistakesAround(current, *current.textAt(file, lastEdit_), *lastEdit_));
  }
  std::vector<Report> reports = searched_.all();
  reports.insert(reports.end(), edited_.all().begin(), edited_.all().end());
  return reports;
}

void BranchReports::followEdit(const StoredFile& file, const TextEdit& edit) {
  const std::size_t last = file.text.slice(edit.begin, edit.begin + edit.length).find_last_not_of(" \t\r\n");
  lastEdit_ = edit.begin + (last != std::string_view::npos ? static_cast<std::uint32_t>(last) : 0);
  edited_.followEdit(file, edit);
  searched_.followEdit(file, edit);
}

std::weak_ptr<const std::uint64_t> BranchReports::beginSearch(std::uint64_t revision) {
  return searchedRevision_ = std::make_shared<const std::uint64_t>(revision);
}

bool BranchReports::adopt(LastingReports found, const Analysis* current, const StoredFile& file) {
  found.moveTo(file);
  const bool dropsEdited = !editsInactiveText(current, file) && !std::exchange(edited_, {}).all().empty();
  const bool differs = !found.saysSameAs(searched_);
  searched_ = std::move(found);
  return dropsEdited || differs;
}

bool BranchReports::editsInactiveText(const Analysis* current, const StoredFile& file) const {
  return lastEdit_ && current != nullptr && current->isUpToDate() &&
         conditions::skippedBranchAt(current->program(), *current->textAt(file, lastEdit_), *lastEdit_);
}

}  // namespace shaderd::server
