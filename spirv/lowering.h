// Takes a checked program to a legal shader in the IR.
#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "spirv/compile.h"
#include "spirv/debug/source_debug_info.h"
#include "spirv/lower/context.h"

namespace shaderd::spirv {

class Lowering {
 public:
  /// Declares the interface and the entry points. No function is lowered yet.
  Lowering(const Program& program, CompileOptions options);

  /// Lowers the functions that the cache lacks, and runs the passes that every shader needs. Nothing after an error,
  /// which leaves the lowering of no more use.
  std::optional<Shader> link();

  /// For a later step's fault.
  void addFinding(Finding finding) { findings_.push_back(std::move(finding)); }
  /// The result of the last `link`, without a binary.
  Compilation summary() const;

  Context& context() { return context_; }
  const Context& context() const { return context_; }
  Module& module() { return context_.module; }
  /// Null unless the options ask for it.
  SourceDebugInfo* debugInfo() { return debugInfo_ ? &*debugInfo_ : nullptr; }
  const CompileOptions& options() const { return options_; }

 private:
  void declareEntryPoints();
  void collectFunctions(Shader& shader);

  CompileOptions options_;
  Context context_;
  std::optional<SourceDebugInfo> debugInfo_;
  /// The findings of the interface, which hold for every link.
  std::vector<Finding> firstFindings_;
  std::vector<Finding> findings_;
};

/// Nothing after an error, which `compile` can put into words.
std::optional<Intermediate> lowerToIntermediate(const Program& program, const CompileOptions& options);

/// Puts findings into words, at their places in the files. Copies of a function have their findings once.
std::vector<Report> toReports(const Program& program, std::span<const Finding> findings);

}  // namespace shaderd::spirv
