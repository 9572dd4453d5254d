// Completion in preprocessor directives: their names, extensions, macros and include paths.
#include <algorithm>

#include "frontend/builtins/extensions.h"
#include "frontend/support/words.h"
#include "server/ide/assist/completion/offers.h"
#include "server/ide/assist/vocabulary/vocabulary.h"
#include "server/project/inference/names.h"
#include "server/project/support/paths.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

void offerExtensions(const Program& program, Offers& offers) {
  for (const Extension& extension : allExtensions()) {
    if (program.version.atLeast(extension.desktop, extension.es)) {
      offers.add({std::string(extension.name), Offer::Kind::Module, "", " : ${1:require}"});
    }
  }
}

void offerFolderEntries(const Disk& disk, const std::string& folder, const SourceFile& includer, Offers& offers) {
  std::vector<Offer> entries;
  for (const FolderEntry& entry : disk.listFolder(folder)) {
    if (entry.name.starts_with('.') || childOf(folder, entry.name) == includer.path) {
      continue;
    }
    if (entry.kind == FileKind::Folder) {
      entries.push_back({entry.name + "/", Offer::Kind::Folder});
    } else if (mayBeShaderFile(entry.name)) {
      entries.push_back({entry.name, Offer::Kind::File});
    }
  }
  std::ranges::sort(entries, {}, &Offer::label);
  for (Offer& entry : entries) {
    offers.add(std::move(entry));
  }
}

}  // namespace

void offerDirectiveWords(const CursorContext& place, Offers& offers) {
  const std::size_t count = place.directive.size();
  if (count == 1) {
    offers.addWords("include define undef if ifdef ifndef elif else endif pragma error line");
    offers.addWords(Vocabulary::of(place.program).words().directives);
    return;
  }
  const std::string_view name = place.directive[1].text;
  if (place.isInString) {
    return;
  }
  if (name == "extension" && count == 2) {
    offerExtensions(place.program, offers);
  } else if (name == "extension" && count == 4) {
    offers.addWords("require enable warn disable");
  } else if (name == "version" && count == 2) {
    offers.addWords("460 450 440 430 420 410 400 330 320 310 300 150 140 130 120 110 100", Offer::Kind::Constant);
  } else if (name == "version" && count == 3) {
    offers.addWords(isAmong(place.directive[2].text, "300 310 320") ? "es" : "core compatibility");
  } else if (name == "pragma" && count == 2) {
    offers.addWords(Vocabulary::of(place.program).words().pragmas);
  } else if (isAmong(name, "if elif")) {
    offerMacros(place, offers);
    offers.addWords("defined");
    offerPredefinedMacros(place.program, true, offers);
  } else if (isAmong(name, "ifdef ifndef undef") && count == 2) {
    offerMacros(place, offers);
    if (name != "undef") {
      offerPredefinedMacros(place.program, true, offers);
    }
  } else if (name == "define" && count > 2) {
    offerDeclarations(place, Slot::Expression, offers);
    offerMacros(place, offers);
    offerBuiltinFunctions(place, {}, "", offers);
    Vocabulary::of(place.program).offerTypes(place, "", offers);
    offerPredefinedMacros(place.program, false, offers);
  }
}

void offerIncludePaths(const Analysis& analysis, const SourceFile& includer, std::string_view folder, Offers& offers) {
  const Settings& settings = analysis.settings();
  const Disk& disk = analysis.project().disk();
  offerFolderEntries(disk, resolvePath(folderOf(includer.path), folder), includer, offers);
  for (const std::string& root : settings.arguments.includePaths) {
    offerFolderEntries(disk, resolvePath(root, folder), includer, offers);
  }
  const std::string rooted = resolvePath("/", folder);
  for (const PathMapping& mapping : settings.pathMappings) {
    const std::string prefix = "/" + mapping.prefix;
    if (isWithin(rooted, prefix)) {
      const std::string mapped = resolvePath(folderOf(includer.path), mapping.folder);
      offerFolderEntries(disk, mapped + rooted.substr(prefix.size()), includer, offers);
    } else if (folderOf(prefix) == rooted && !prefix.ends_with('*')) {
      offers.add({std::string(fileNameOf(prefix)) + "/", Offer::Kind::Folder});
    }
  }
}

}  // namespace shaderd::server
