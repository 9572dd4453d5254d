// The work that the tuned build is optimized for: compiles, optimizes and lists typical shaders. See
// .cmake/profile.cmake.
#include <cstdio>
#include <fstream>
#include <iterator>
#include <memory>
#include <string>

#include "frontend/unit/unit.h"
#include "spirv/compile.h"
#include "spirv/live_listing.h"

namespace shaderd::training {
namespace {

constexpr int kCopies = 100;

enum class Use { Build, OptimizedBuild, Editor };

/// Repeats each part between two lines of `//...`, with the copy's number in place of `@`.
std::string expand(std::string_view pattern) {
  constexpr std::string_view kFence = "//...\n";
  std::string text;
  for (bool isRepeated = false; !pattern.empty(); isRepeated = !isRepeated) {
    const std::string_view part = pattern.substr(0, pattern.find(kFence));
    for (int copy = 0; copy < (isRepeated ? kCopies : 1); ++copy) {
      for (const char character : part) {
        text += character == '@' ? std::to_string(copy) : std::string(1, character);
      }
    }
    pattern.remove_prefix(std::min(part.size() + kFence.size(), pattern.size()));
  }
  return text;
}

bool reportFailure(const std::vector<Report>& reports) {
  for (const Report& report : reports) {
    std::fprintf(stderr, "%s\n", report.message.c_str());
  }
  return false;
}

bool train(const std::string& path, Language language) {
  std::ifstream stream(path);
  const std::string text = expand(std::string(std::istreambuf_iterator<char>(stream), {}));
  const auto file = std::make_shared<SourceFile>(SourceFile{path, SourceText(text)});
  NoIncludes files;
  // The optimizer takes longer than all the rest, and would outweigh it if each run had it.
  for (const Use use : {Use::Build, Use::Build, Use::Build, Use::OptimizedBuild, Use::Editor}) {
    const bool isInEditor = use == Use::Editor;
    Unit unit(file,
              {.language = language,
               .stage = Stage::Fragment,
               .vulkanVersion = 12,
               .spirvVersion = 15,
               .entryPoint = language == Language::Hlsl ? "main" : "",
               .recordsReferences = isInEditor},
              files);
    unit.update();
    if (unit.hasErrors()) {
      return reportFailure(unit.diagnostics());
    }
    const spirv::CompileOptions options{
        .optimization = use == Use::OptimizedBuild ? spirv::Optimization::Speed : spirv::Optimization::None,
        .keepsOrigins = isInEditor};
    if (const spirv::Compilation compilation = spirv::compile(unit.program(), options); !compilation.binary) {
      return reportFailure(compilation.reports);
    }
    spirv::LiveListing preview;
    for (int edit = 0; isInEditor && edit < 10; ++edit) {
      const auto at = static_cast<std::uint32_t>(text.find("return"));
      unit.noteEdit(*file, file->text.replace(at, at, "float added" + std::to_string(edit) + " = 0.75; "));
      unit.update();
      preview.update(unit.program(), {});
    }
  }
  return true;
}

}  // namespace
}  // namespace shaderd::training

int main(int count, char** arguments) {
  using namespace shaderd;
  const std::string folder = count > 1 ? arguments[1] : ".";
  const bool hasTrained =
      training::train(folder + "/lit.glsl", Language::Glsl) && training::train(folder + "/lit.hlsl", Language::Hlsl);
  return hasTrained ? 0 : 1;
}
