#include "server/ide/hosted/digest.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "server/project/analysis/file_reports.h"

namespace shaderd::server {
namespace {

template <typename T>
void appendMoved(std::vector<T>& all, std::vector<T> more) {
  std::ranges::move(more, std::back_inserter(all));
}

/// Leaves out what a reader has generated.
void placeOutline(const StoredFile& whole, std::vector<OutlineEntry>& entries) {
  std::erase_if(entries, [&whole](const OutlineEntry& entry) { return entry.nameLocation.end > whole.text.size(); });
  for (OutlineEntry& entry : entries) {
    entry.location = {&whole, entry.location.begin, std::min(entry.location.end, whole.text.size())};
    entry.nameLocation.file = &whole;
    placeOutline(whole, entry.children);
  }
}

void addExcerpt(Document& document, DigestPart part, Digest& digest) {
  const Program& program = document.program();
  const StoredFile& file = document.file();
  const StoredFile& whole = document.whole();
  const Location all{&file, 0, whole.text.size()};
  const auto isRewritten = [&](std::uint32_t begin, std::uint32_t end) {
    return end > all.end || file.text.slice(begin, end) != whole.text.slice(begin, end);
  };
  switch (part) {
    case DigestPart::Names:
      std::ranges::copy_if(findNames(program, all), std::back_inserter(digest.names),
                           [&](const ClassifiedName& name) { return !isRewritten(name.begin, name.end); });
      break;
    case DigestPart::Hints:
      std::ranges::copy_if(findHints(document, all), std::back_inserter(digest.hints), [&](const Hint& hint) {
        return hint.offset > 0 && !isRewritten(hint.offset - 1, hint.offset + (hint.isOfArgument ? 1 : 0));
      });
      break;
    case DigestPart::Outline:
      appendMoved(digest.outline, findOutline(program, file));
      placeOutline(whole, digest.outline);
      break;
    case DigestPart::Folds:
      for (const Fold& fold : findFolds(program, file)) {
        const auto endOfLine = [&file](std::uint32_t line) {
          return file.text.lineStart(line) + static_cast<std::uint32_t>(file.text.line(line).find_last_not_of(' ') + 1);
        };
        if (endOfLine(fold.lastLine) <= all.end) {
          digest.folds.push_back({{endOfLine(fold.firstLine), endOfLine(fold.lastLine)}, fold.kind});
        }
      }
      break;
    case DigestPart::Links:
      for (const IncludeLink& link : findIncludeLinks(document)) {
        digest.links.push_back({inWholeFile(link.name), &wholeOf(*link.target)});
      }
      break;
    case DigestPart::EntryPoints:
      for (EntryPointPlace& place : findEntryPointPlaces(program, file)) {
        digest.entryPoints.push_back({std::move(place.name), inWholeFile(place.location)});
      }
      break;
    case DigestPart::Reports:
      break;
  }
}

/// A stretch of the document that a shader reads.
struct Stretch {
  SourceRange range;
  Fingerprint text = 0;
};

/// Moves results from the stretches that they were found in to where those are now, and drops them if the text differs.
class DigestMover {
 public:
  DigestMover(const StoredFile& whole, const std::vector<Stretch>& before, const std::vector<Stretch>& after)
      : whole_(whole), before_(before), after_(after) {}

  void move(Digest& digest) const {
    keep(digest.reports, [this](Report& report) {
      keep(report.notes, [this](Report::Note& note) { return move(note.location); });
      keep(report.includedFrom, [this](Location& directive) { return move(directive); });
      return move(report.location);
    });
    keep(digest.names, [this](ClassifiedName& name) { return move(name.begin) && move(name.end); });
    keep(digest.hints, [this](Hint& hint) { return move(hint.offset); });
    move(digest.outline);
    keep(digest.folds, [this](PlacedFold& fold) { return move(fold.range.begin) && move(fold.range.end); });
    keep(digest.links, [this](IncludeLink& link) { return move(link.name); });
    keep(digest.entryPoints, [this](EntryPointPlace& place) { return move(place.location); });
  }

 private:
  template <typename T, typename Move>
  static void keep(std::vector<T>& results, const Move& moveOne) {
    std::vector<T> kept;
    for (T& result : results) {
      if (moveOne(result)) {
        kept.push_back(std::move(result));
      }
    }
    results = std::move(kept);
  }

  void move(std::vector<OutlineEntry>& entries) const {
    keep(entries, [this](OutlineEntry& entry) {
      move(entry.children);
      return move(entry.location) && move(entry.nameLocation);
    });
  }

  bool move(Location& location) const {
    return location.file != &whole_ || (move(location.begin) && move(location.end));
  }

  /// What lies between stretches, such as the end of a line in a C string, goes with the one before it.
  bool move(std::uint32_t& offset) const {
    const auto next = std::ranges::upper_bound(before_, offset, {}, [](const Stretch& it) { return it.range.begin; });
    const auto index = static_cast<std::size_t>(next - before_.begin()) - 1;
    if (next == before_.begin()) {
      return offset <= whole_.text.size();
    }
    if (before_.size() != after_.size() || before_[index].text != after_[index].text) {
      return false;
    }
    offset = std::min(offset - before_[index].range.begin + after_[index].range.begin, whole_.text.size());
    return true;
  }

  const StoredFile& whole_;
  const std::vector<Stretch>& before_;
  const std::vector<Stretch>& after_;
};

std::vector<Stretch> stretchesOf(const Cut& cut, const HostedShader& shader) {
  const SourceText& text = cut.whole().text;
  std::vector<Stretch> stretches;
  if (shader.excerpt.empty()) {
    stretches.push_back({{0, text.size()}, fingerprintOfText(text.all())});
  }
  for (const Excerpt* excerpt : cut.excerptsOf(shader)) {
    for (const SourceRange piece : excerpt->pieces) {
      stretches.push_back({piece, fingerprintOfText(text.slice(piece.begin, piece.end))});
    }
  }
  std::ranges::sort(stretches, {}, [](const Stretch& it) { return it.range.begin; });
  return stretches;
}

class OtherShaders {
 public:
  std::vector<const Digest*> update(Document& document) {
    const Cut& cut = *document.cut();
    const std::string present = document.analysis().shader();
    std::erase_if(entries_,
                  [&](const auto& entry) { return entry.first == present || cut.findShader(entry.first) == nullptr; });
    std::vector<const HostedShader*> outdated;
    std::vector<const HostedShader*> unknown;
    for (const HostedShader& shader : cut.reading().shaders) {
      if (shader.name == present) {
        continue;
      }
      const auto [entry, isNew] = entries_.try_emplace(shader.name);
      follow(document, shader, entry->second);
      if (isNew || entry->second.isOutdated) {
        (isNew ? unknown : outdated).push_back(&shader);
      }
    }
    // A single other shader stays incremental, since the second analysis never leaves it.
    if (outdated.size() > 1 && document.putOffWhileTyping()) {
      outdated.clear();
    }
    for (const auto* shaders : {&unknown, &outdated}) {
      for (const HostedShader* shader : *shaders) {
        check(document, *shader, entries_[shader->name]);
      }
    }
    if (unknown.size() + outdated.size() > 1) {
      document.endVisits();
    }
    std::vector<const Digest*> digests;
    for (const auto& [name, entry] : entries_) {
      digests.push_back(&entry.digest);
    }
    return digests;
  }

 private:
  struct Entry {
    HostedShader shader;
    std::vector<Stretch> stretches;
    std::uint64_t revision = 0;
    std::uint64_t outsideRevision = 0;
    bool isOutdated = true;
    Digest digest;
    /// Keeps alive the files that its places lie in.
    IncludeLog dependencies;
  };

  static void follow(const Document& document, const HostedShader& shader, Entry& entry) {
    if (std::exchange(entry.revision, document.revision()) == document.revision()) {
      return;
    }
    std::vector<Stretch> stretches = stretchesOf(*document.cut(), shader);
    DigestMover(document.whole(), entry.stretches, stretches).move(entry.digest);
    entry.isOutdated = entry.isOutdated || entry.outsideRevision != document.outsideRevision() ||
                       entry.shader != withoutPlaces(shader) ||
                       !std::ranges::equal(stretches, entry.stretches, {}, &Stretch::text, &Stretch::text);
    entry.stretches = std::move(stretches);
  }

  static void check(Document& document, const HostedShader& shader, Entry& entry) {
    entry.digest = {};
    document.visitShader(shader.name, [&] {
      using enum DigestPart;
      for (const DigestPart part : {Reports, Names, Hints, Outline, Folds, Links, EntryPoints}) {
        addToDigest(document, part, entry.digest);
      }
      entry.dependencies = document.analysis().dependencies();
    });
    // Every shader has the reader's own diagnostics, so the present one gives them.
    std::erase_if(entry.digest.reports, [&document](const Report& report) {
      return std::ranges::any_of(document.cut()->reading().diagnostics, [&report](const HostDiagnostic& it) {
        return it.kind->code == report.code && it.range.begin == report.location.begin;
      });
    });
    entry.shader = withoutPlaces(shader);
    entry.outsideRevision = document.outsideRevision();
    entry.isOutdated = false;
  }

  std::map<std::string, Entry> entries_;
};

}  // namespace

void addToDigest(Document& document, DigestPart part, Digest& digest) {
  if (part != DigestPart::Reports) {
    document.forEachExcerpt([&] { addExcerpt(document, part, digest); });
    return;
  }
  for (Report& report : findReportsIn(document.analysis(), document.whole())) {
    digest.reports.push_back(detachedFrom(document.program(), std::move(report)));
  }
}

std::vector<const Digest*> digestOtherShaders(Document& document) {
  if (document.cut() == nullptr || document.cut()->reading().shaders.size() < 2) {
    return {};
  }
  return document.state<OtherShaders>().update(document);
}

}  // namespace shaderd::server
