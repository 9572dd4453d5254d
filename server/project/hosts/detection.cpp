#include "server/project/hosts/detection.h"

#include <algorithm>
#include <iterator>
#include <optional>

#include "server/project/hosts/cut.h"
#include "server/project/inference/names.h"
#include "server/project/support/glob.h"
#include "server/project/support/paths.h"

namespace shaderd::server {
namespace {

Settings settingsOfHost(const Disk& disk, const StoredFile& file, const Host& host) {
  Settings settings;
  applySettings(host.layer(), "", file.path, settings);
  for (const Host::Case& special : host.cases) {
    if (special.guess.empty() && meetsCondition(disk, file, special.when)) {
      applySettings(host.layerOf(special), "", file.path, settings);
    }
  }
  return settings;
}

/// The cheap tests go first, since a file's markers are found only when they are asked for.
class ConditionTest {
 public:
  ConditionTest(const Disk& disk, const StoredFile& file) : disk_(disk), file_(file) {}

  /// Why it holds, if it does.
  std::optional<std::string> run(const HostCondition& condition) {
    const auto isUsed = [this](std::string_view clue) { return has(ScannedDirective::Kind::Clue, clue); };
    const auto isDeclared = [this](std::string_view clue) { return has(ScannedDirective::Kind::DeclaredClue, clue); };
    const auto isPresent = [&](std::string_view clue) { return isUsed(clue) || isDeclared(clue); };
    const bool holds =
        some(condition.files, "", [this](std::string_view glob) { return matchesGlob(glob, file_.path); }) &&
        some(condition.words, "the file has", isPresent) && some(condition.lines, "a line starts with", isUsed) &&
        some(condition.declared, "the file declares", isDeclared) &&
        some(condition.undeclared, "the file uses, and does not declare,", isUsed) &&
        std::ranges::none_of(condition.undeclared, isDeclared) && std::ranges::none_of(condition.without, isPresent) &&
        some(condition.includes, "an include starts with", [this](std::string_view it) { return includes(it); }) &&
        (!condition.language || !(condition.language == Language::Glsl ? suggestsHlsl() : suggestsGlsl())) &&
        some(condition.markers, "an enclosing folder has", [this](std::string_view it) { return liesBelow(it); });
    return holds ? std::optional(reason_) : std::nullopt;
  }

 private:
  template <typename Predicate>
  bool some(const std::vector<std::string_view>& list, std::string_view wording, const Predicate& holds) {
    const auto found = std::ranges::find_if(list, holds);
    if (found != list.end() && !wording.empty()) {
      reason_ = std::string(wording) + " '" + std::string(*found) + "'";
    }
    return list.empty() || found != list.end();
  }

  bool has(ScannedDirective::Kind kind, std::string_view text) const {
    return std::ranges::binary_search(file_.markers().clues, ScannedDirective{kind, std::string(text)});
  }

  bool includes(std::string_view prefix) const {
    return std::ranges::any_of(file_.markers().directives, [&prefix](const ScannedDirective& it) {
      return it.isInclude() && matchesIncludePrefix(it.text, it.kind == ScannedDirective::Kind::AngledInclude, prefix);
    });
  }

  bool suggestsHlsl() const {
    const Markers& markers = file_.markers();
    return markers.found.hasAny({Marker::HlslWord, Marker::HlslSyntax}) ||
           (hintsFromName(file_.path).language == Language::Hlsl &&
            !markers.found.hasAny({Marker::GlslWord, Marker::GlslSyntax}));
  }

  /// Not by its words alone, since HLSL that is ported from GLSL often defines those.
  bool suggestsGlsl() const {
    return file_.markers().first(ScannedDirective::Kind::Version) != nullptr ||
           (hintsFromName(file_.path).language == Language::Glsl && !suggestsHlsl());
  }

  bool liesBelow(std::string_view marker) const {
    for (std::string_view folder = folderOf(file_.path); !folder.empty(); folder = folderOf(folder)) {
      if (disk_.kindOf(childOf(folder, marker)) != FileKind::Absent) {
        return true;
      }
    }
    return false;
  }

  const Disk& disk_;
  const StoredFile& file_;
  std::string reason_ = "the file's name";
};

void addIncludes(const Markers& markers, const Disk& disk, const StoredFile& file,
                 std::vector<ScannedDirective>& includes) {
  for (ScannedDirective directive : markers.directives) {
    const bool isOptional = directive.text.starts_with(kOptionalMark);
    directive.text.erase(0, isOptional ? 1 : 0);
    if (directive.isInclude() && std::ranges::count(includes, directive) == 0 &&
        !(directive.kind == ScannedDirective::Kind::AngledInclude && directive.text.starts_with(kExcerptMark)) &&
        (!isOptional || disk.isFile(resolvePath(folderOf(file.path), directive.text)))) {
      includes.push_back(std::move(directive));
    }
  }
}

void addIncludes(const std::string& preamble, const Disk& disk, const StoredFile& file,
                 std::vector<ScannedDirective>& includes) {
  if (preamble.find("include") != std::string::npos) {
    addIncludes(MarkerTracker(SourceText(preamble)).markers(), disk, file, includes);
  }
}

}  // namespace

bool matchesIncludePrefix(std::string_view name, bool isAngled, std::string_view prefix) {
  return prefix == "<" ? isAngled && name.find_first_of("./") == std::string_view::npos : name.starts_with(prefix);
}

bool meetsCondition(const Disk& disk, const StoredFile& file, const HostCondition& condition) {
  return ConditionTest(disk, file).run(condition).has_value();
}

std::vector<DetectedHost> detectHosts(const Disk& disk, const StoredFile& file, bool searchesText) {
  std::vector<DetectedHost> detected;
  bool hasMain = false;
  for (const Host& host : allHosts()) {
    if (host.combines ? file.isExcerpt() : hasMain) {
      continue;
    }
    for (const HostCondition& condition : host.detect) {
      const bool applies =
          condition.files.empty() ? searchesText : !file.isExcerpt() && (searchesText || host.hasReader);
      if (std::optional<std::string> reason = applies ? ConditionTest(disk, file).run(condition) : std::nullopt) {
        detected.insert(host.combines ? detected.end() : detected.begin(), {&host, std::move(*reason)});
        hasMain |= !host.combines;
        break;
      }
    }
  }
  return detected;
}

const Host* findEmbeddingHost(const StoredFile& file) {
  const Host* host = findHostOfProgram(file.path);
  const bool isInDoubt = host != nullptr && roleFromName(file.path) != FileRole::Program && !isModuleOfGlsl(file.path);
  return isInDoubt && file.cut(host->syntax()).reading().shaders.empty() ? nullptr : host;
}

bool embedsShaders(const StoredFile& file) {
  const Host* host = findEmbeddingHost(file);
  return host != nullptr && !file.cut(host->syntax()).reading().shaders.empty();
}

bool isHeaderLike(const StoredFile& file) {
  if (const Host* host = findEmbeddingHost(file)) {
    return file.cut(host->syntax()).reading().header.has_value();
  }
  const NameHints name = hintsFromName(file.path);
  const Markers& markers = file.markers();
  const bool isIncomplete =
      name.language == Language::Glsl && !name.stage && markers.first(ScannedDirective::Kind::Version) == nullptr;
  return name.role == FileRole::Header || name.role == FileRole::Includable || !markers.hasEntryPoint() || isIncomplete;
}

std::vector<ScannedDirective> findIncludes(const Disk& disk, const StoredFile& file) {
  std::vector<ScannedDirective> includes;
  std::ranges::copy_if(file.markers().directives, std::back_inserter(includes), &ScannedDirective::isInclude);
  if (const Host* host = findEmbeddingHost(file)) {
    const auto mayInclude = [&file](SourceRange piece) {
      return file.text.slice(piece.begin, piece.end).find("include") != std::string_view::npos;
    };
    for (const Excerpt& excerpt : file.cut(host->syntax()).reading().excerpts) {
      addIncludes(std::ranges::any_of(excerpt.pieces, mayInclude) ? renderExcerpt(file.text.all(), excerpt) : "", disk,
                  file, includes);
    }
  }
  for (const DetectedHost& detected : detectHosts(disk, file)) {
    const Settings settings = settingsOfHost(disk, file, *detected.host);
    for (const auto& [stage, preamble] : settings.preambles) {
      addIncludes(preamble, disk, file, includes);
    }
    for (const HostedShader& shader : file.cut(settings.syntax).reading().shaders) {
      addIncludes(shader.preamble, disk, file, includes);
      // An import may be spelled in the host's own syntax.
      for (const std::string& name : shader.imports) {
        if (const ScannedDirective include{ScannedDirective::Kind::Include, name};
            std::ranges::count(includes, include) == 0) {
          includes.push_back(include);
        }
      }
    }
  }
  return includes;
}

}  // namespace shaderd::server
