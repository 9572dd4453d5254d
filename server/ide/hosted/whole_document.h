// The features that span a document, over all the shaders in it. A document that is all shader goes straight through.
#pragma once

#include <vector>

#include "server/ide/hosted/digest.h"

namespace shaderd::server {

/// Adds the reports of the other shaders that `reports` lack.
void addReportsOfOtherShaders(Document& document, std::vector<Report>& reports);

/// The results of these functions are sorted as they are for one shader.
std::vector<ClassifiedName> findAllNames(Document& document, const Location& wanted);
std::vector<Hint> findAllHints(Document& document, const Location& wanted);
std::vector<Fold> findAllFolds(Document& document);
std::vector<IncludeLink> findAllIncludeLinks(Document& document);
std::vector<EntryPointPlace> findAllEntryPointPlaces(Document& document);
/// The shaders' declarations lie under the host's symbols that enclose them.
std::vector<OutlineEntry> findWholeOutline(Document& document);

}  // namespace shaderd::server
