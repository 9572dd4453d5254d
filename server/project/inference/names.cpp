#include "server/project/inference/names.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "frontend/model/stage_names.h"
#include "frontend/support/letter_case.h"
#include "frontend/support/words.h"
#include "server/project/hosts/host_tables.h"
#include "server/project/options/compiler_arguments.h"
#include "server/project/support/paths.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

struct ExtensionRow {
  std::string_view extensions;
  FileRole role;
  std::optional<Language> language;
  bool isLanguageNamed = false;
};

constexpr std::array kExtensionRows = {
    ExtensionRow{"glsl", FileRole::Shader, Language::Glsl, true},
    ExtensionRow{"hlsl fx", FileRole::Shader, Language::Hlsl, true},
    ExtensionRow{"vert tesc tese geom frag comp task rgen rint rahit rchit rmiss rcall vsh fsh gsh csh tcs tes "
                 "glslv glslf glslg vshader fshader",
                 FileRole::Shader, Language::Glsl},
    ExtensionRow{"psh", FileRole::Shader, Language::Hlsl},
    ExtensionRow{"vs fs gs cs mesh", FileRole::Ambiguous, Language::Glsl},
    ExtensionRow{"ps hs ds", FileRole::Ambiguous, Language::Hlsl},
    ExtensionRow{"glsli glslh glslinc", FileRole::Header, Language::Glsl, true},
    ExtensionRow{"hlsli hlslh fxh", FileRole::Header, Language::Hlsl, true},
    ExtensionRow{"glsl.js", FileRole::Includable, Language::Glsl, true},
    ExtensionRow{"h hh hpp inc inl", FileRole::Includable, std::nullopt},
};

/// Words that end the names of files of any stage, as in `draw_mesh.glsl` and `resolveMS.hlsl`.
constexpr std::string_view kEverydayWords = "mesh task ms as intersect closest miss hull pixel fp vp";

/// "PS" of "BloomPS", "vs" of "sky_vs", "Vertex" of "skyVertex".
std::string_view lastWordOf(std::string_view stem) {
  const auto isLower = [](unsigned char character) { return std::islower(character) != 0; };
  const auto isUpper = [](unsigned char character) { return std::isupper(character) != 0; };
  if (stem.size() >= 2 && isUpper(stem.back())) {
    return stem.substr(stem.size() - 2);
  }
  std::size_t begin = stem.size();
  while (begin > 0 && isLower(stem[begin - 1])) {
    --begin;
  }
  return stem.substr(begin > 0 && isUpper(stem[begin - 1]) ? begin - 1 : begin);
}

void addStageHint(std::string_view name, NameHints& hints) {
  const std::vector<std::string_view> parts = split(name, '.');
  for (std::size_t index = parts.size(); index > 1 && index + 2 > parts.size(); --index) {
    hints.stageWord = parts[index - 1];
    hints.stage = stageFromWord(hints.stageWord);
    if (hints.stage) {
      hints.isStageNamed = parseStage(lowerCase(hints.stageWord)).has_value();
      return;
    }
  }
  hints.stageWord = parts.empty() ? "" : lastWordOf(parts[0]);
  if (!isAmong(lowerCase(hints.stageWord), kEverydayWords)) {
    hints.stage = stageFromWord(hints.stageWord);
  }
}

/// The languages' own, and then the hosts'. The first that has an extension decides.
const std::vector<ExtensionRow>& allExtensionRows() {
  static const std::vector<ExtensionRow> kRows = [] {
    std::vector<ExtensionRow> rows(kExtensionRows.begin(), kExtensionRows.end());
    for (const Host& host : allHosts()) {
      for (const auto& [extension, role] : host.extensions) {
        const bool isNamed = role == FileRole::Shader || role == FileRole::Header;
        rows.push_back({extension, role, isNamed ? host.language : std::nullopt, isNamed && host.language});
      }
    }
    return rows;
  }();
  return kRows;
}

const ExtensionRow* findExtensionRow(std::string_view path) {
  const std::string extension = isModuleOfGlsl(path) ? "glsl.js" : extensionOf(path);
  const auto hasExtension = [&extension](const ExtensionRow& row) { return isAmong(extension, row.extensions); };
  const auto row = std::ranges::find_if(allExtensionRows(), hasExtension);
  return row == allExtensionRows().end() ? nullptr : &*row;
}

}  // namespace

NameHints hintsFromName(std::string_view path) {
  const ExtensionRow* row = findExtensionRow(path);
  if (row == nullptr) {
    return {};
  }
  NameHints hints{.role = row->role, .language = row->language, .isLanguageNamed = row->isLanguageNamed};
  if (row->role != FileRole::Program) {
    addStageHint(fileNameOf(path), hints);
  }
  return hints;
}

FileRole roleFromName(std::string_view path) {
  const ExtensionRow* row = findExtensionRow(path);
  return row == nullptr ? FileRole::Unrelated : row->role;
}

std::vector<std::string_view> shaderExtensions() {
  std::vector<std::string_view> extensions;
  for (const ExtensionRow& row : allExtensionRows()) {
    for (const std::string_view extension : split(row.extensions, ' ')) {
      if (row.role != FileRole::Program && std::ranges::count(extensions, extension) == 0) {
        extensions.push_back(extension);
      }
    }
  }
  return extensions;
}

std::optional<Stage> stageFromMacro(std::string_view name) {
  constexpr std::string_view kFillers = "SHADER STAGE TYPE COMPILING COMPILE IS PROGRAM";
  std::vector<std::string_view> words = split(name, '_');
  std::erase_if(words, [&](std::string_view word) { return isAmong(word, kFillers); });
  return words.size() == 1 ? stageFromWord(words[0]) : std::nullopt;
}

}  // namespace shaderd::server
