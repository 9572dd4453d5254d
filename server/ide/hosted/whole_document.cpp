#include "server/ide/hosted/whole_document.h"

#include <algorithm>
#include <array>
#include <functional>
#include <tuple>
#include <utility>

namespace shaderd::server {
namespace {

/// Text that several shaders share has the results of the present one.
template <typename T, typename Key>
std::vector<T> gatherPart(Document& document, DigestPart part, std::vector<T> Digest::*results, const Key& keyOf) {
  Digest present;
  addToDigest(document, part, present);
  std::vector<T> all = std::move(present.*results);
  for (const Digest* other : digestOtherShaders(document)) {
    all.insert(all.end(), (other->*results).begin(), (other->*results).end());
  }
  std::ranges::stable_sort(all, {}, keyOf);
  const auto isSame = [&keyOf](const T& first, const T& second) {
    return std::invoke(keyOf, first) == std::invoke(keyOf, second);
  };
  all.erase(std::unique(all.begin(), all.end(), isSame), all.end());
  return all;
}

bool isPlain(const Document& document) {
  return document.cut() == nullptr || (!document.file().isExcerpt() && document.cut()->reading().shaders.size() < 2 &&
                                       document.cut()->reading().symbols.empty());
}

std::vector<OutlineEntry> outlineOfHost(const StoredFile& whole, const std::vector<HostSymbol>& symbols) {
  constexpr std::array kKinds = {SymbolKind::Namespace, SymbolKind::Namespace, SymbolKind::Field, SymbolKind::Variable};
  std::vector<OutlineEntry> entries;
  for (const HostSymbol& symbol : symbols) {
    const SourceRange range = join(symbol.range, symbol.nameRange);
    if (!symbol.name.empty()) {
      entries.push_back({symbol.name,
                         symbol.detail,
                         kKinds[static_cast<std::size_t>(symbol.kind)],
                         {&whole, range.begin, range.end},
                         {&whole, symbol.nameRange.begin, symbol.nameRange.end},
                         outlineOfHost(whole, symbol.children)});
    }
  }
  return entries;
}

void insertIntoOutline(std::vector<OutlineEntry>& entries, OutlineEntry added) {
  const auto holder = std::ranges::find_if(entries, [&added](const OutlineEntry& it) {
    return it.kind == SymbolKind::Namespace && it.location.begin <= added.location.begin &&
           added.location.end <= it.location.end;
  });
  if (holder != entries.end()) {
    insertIntoOutline(holder->children, std::move(added));
    return;
  }
  const auto beginOf = [](const OutlineEntry& it) { return it.location.begin; };
  entries.insert(std::ranges::upper_bound(entries, added.location.begin, {}, beginOf), std::move(added));
}

void addFoldsOfHost(const SourceText& text, const std::vector<HostSymbol>& symbols, std::vector<Fold>& folds) {
  for (const HostSymbol& symbol : symbols) {
    folds.push_back({text.lineOf(symbol.range.begin), text.lineOf(symbol.range.end), Fold::Kind::Region});
    addFoldsOfHost(text, symbol.children, folds);
  }
}

}  // namespace

void addReportsOfOtherShaders(Document& document, std::vector<Report>& reports) {
  for (const Digest* other : digestOtherShaders(document)) {
    for (const Report& report : other->reports) {
      const auto isSame = [&report](const Report& it) {
        return it.location.begin == report.location.begin && it.message == report.message;
      };
      if (std::ranges::none_of(reports, isSame)) {
        reports.push_back(report);
      }
    }
  }
}

std::vector<ClassifiedName> findAllNames(Document& document, const Location& wanted) {
  if (isPlain(document)) {
    return findNames(document, wanted);
  }
  std::vector<ClassifiedName> names = gatherPart(document, DigestPart::Names, &Digest::names, &ClassifiedName::begin);
  std::erase_if(names, [&wanted](const ClassifiedName& it) { return it.end < wanted.begin || it.begin > wanted.end; });
  return names;
}

std::vector<Hint> findAllHints(Document& document, const Location& wanted) {
  if (isPlain(document)) {
    return findHints(document, wanted);
  }
  std::vector<Hint> hints = gatherPart(document, DigestPart::Hints, &Digest::hints, &Hint::offset);
  std::erase_if(hints, [&wanted](const Hint& it) { return it.offset < wanted.begin || it.offset > wanted.end; });
  return hints;
}

std::vector<Fold> findAllFolds(Document& document) {
  if (isPlain(document)) {
    return findFolds(document.program(), document.file());
  }
  const SourceText& text = document.whole().text;
  std::vector<Fold> folds;
  for (const PlacedFold& fold : gatherPart(document, DigestPart::Folds, &Digest::folds, &PlacedFold::range)) {
    folds.push_back({text.lineOf(fold.range.begin), text.lineOf(fold.range.end), fold.kind});
  }
  // A program's own server folds its strings.
  if (findEmbeddingHost(document.whole()) == nullptr) {
    addFoldsOfHost(text, document.cut()->reading().symbols, folds);
  }
  std::erase_if(folds, [](const Fold& fold) { return fold.firstLine >= fold.lastLine; });
  std::ranges::stable_sort(folds, {}, &Fold::firstLine);
  return folds;
}

std::vector<IncludeLink> findAllIncludeLinks(Document& document) {
  if (isPlain(document)) {
    return findIncludeLinks(document);
  }
  return gatherPart(document, DigestPart::Links, &Digest::links, [](const IncludeLink& it) { return it.name.begin; });
}

std::vector<EntryPointPlace> findAllEntryPointPlaces(Document& document) {
  if (isPlain(document)) {
    return findEntryPointPlaces(document.program(), document.file());
  }
  return gatherPart(document, DigestPart::EntryPoints, &Digest::entryPoints,
                    [](const EntryPointPlace& it) { return it.location.begin; });
}

std::vector<OutlineEntry> findWholeOutline(Document& document) {
  if (isPlain(document)) {
    return findOutline(document.program(), document.file());
  }
  std::vector<OutlineEntry> outline = outlineOfHost(document.whole(), document.cut()->reading().symbols);
  const auto keyOf = [](const OutlineEntry& it) { return std::tie(it.nameLocation.begin, it.name); };
  for (OutlineEntry& entry : gatherPart(document, DigestPart::Outline, &Digest::outline, keyOf)) {
    insertIntoOutline(outline, std::move(entry));
  }
  return outline;
}

}  // namespace shaderd::server
