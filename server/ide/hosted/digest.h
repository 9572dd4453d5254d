// What the features that span a document find in one of its shaders, kept while another is being edited.
#pragma once

#include <string>
#include <vector>

#include "server/ide/assist/inlay_hints.h"
#include "server/ide/navigation/definition.h"
#include "server/ide/structure/code_lens.h"
#include "server/ide/structure/folding.h"
#include "server/ide/structure/outline.h"
#include "server/ide/structure/semantic_tokens.h"

namespace shaderd::server {

/// By offsets, since an excerpt may have other lines than its file.
struct PlacedFold {
  SourceRange range;
  Fold::Kind kind = Fold::Kind::Code;
};

/// All its places lie in whole files.
struct Digest {
  std::vector<Report> reports;
  std::vector<ClassifiedName> names;
  std::vector<Hint> hints;
  std::vector<OutlineEntry> outline;
  std::vector<PlacedFold> folds;
  std::vector<IncludeLink> links;
  std::vector<EntryPointPlace> entryPoints;
};

enum class DigestPart : std::uint8_t { Reports, Names, Hints, Outline, Folds, Links, EntryPoints };

/// Adds a part of what the document's present shader has, in all the excerpts that it reads.
void addToDigest(Document& document, DigestPart part, Digest& digest);

/// The digests of the document's other shaders. One is checked again only if its text, or something outside the
/// document, has changed. While the user types, several such checks are put off, and only the untouched text's results
/// remain.
std::vector<const Digest*> digestOtherShaders(Document& document);

}  // namespace shaderd::server
