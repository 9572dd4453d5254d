// Takes the files of one stage to a module, for the commands that need one.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/cli/invocation.h"
#include "server/project/analysis/generator.h"

namespace shaderd::server {

class ModuleBuilder {
 public:
  explicit ModuleBuilder(Invocation& invocation) : invocation_(invocation) {}

  /// Several GLSL files are linked. What is wrong with the request is printed; what is wrong with the shaders is
  /// added to `findings`. The entry point is that of the settings.
  /// With a `buildTarget`, nothing is guessed that would change the module; see `infer`. Forgets any earlier build.
  ExitStatus build(std::span<const std::string> operands, GenerationRequest request = {},
                   const Target* buildTarget = nullptr);

  /// Whether the build had this target.
  bool wasFor(const Target& target) const;
  /// Whether the language's or the target's rules refuse the shaders, whatever severities the user asks for.
  bool isInvalid() const;
  /// The analysis of the first file.
  const Analysis& firstAnalysis() const { return *parts_.front(); }

  /// Applies `-Werror` and `-w`. Returns whether there is still no error.
  bool addReports(std::vector<Report> reports, const Analysis& analysis);
  const std::vector<Finding>& findings() const { return findings_; }
  std::vector<Finding>& findings() { return findings_; }

  // The rest needs a build that has succeeded.

  spirv::Binary& binary() { return *generation_.compilation.binary; }
  Stage stage() const { return generation_.compilation.stage; }
  const Analysis& analysis() const { return *generation_.analysis; }
  /// The paths of every file that the module was made from, settings included.
  std::vector<std::string> dependencies() const;

 private:
  ExitStatus link();
  /// Nothing unless the file has several shaders under macros, and none was chosen.
  std::optional<ExitStatus> askForVariant() const;

  Invocation& invocation_;
  std::vector<std::unique_ptr<Analysis>> parts_;
  std::unique_ptr<Analysis> linked_;
  std::optional<Generator> generator_;
  Generation generation_;
  std::vector<Finding> findings_;
};

}  // namespace shaderd::server
