// What is done to a module besides generating it: optimizing, remapping, stripping and validating.
#pragma once

#include <vector>

#include "frontend/model/program.h"
#include "server/project/options/option_table.h"
#include "spirv/compile.h"

namespace shaderd::server {

struct ModuleSteps {
  spirv::Optimization optimization = spirv::Optimization::None;
  /// `OpSource` and `OpLine`, which are added to the finished module.
  bool addsDebugInfo = false;
  /// What is generated with the code.
  spirv::DebugInfo debugInfo = spirv::DebugInfo::None;
  bool remaps = false;
  bool strips = false;
  bool validates = false;

  /// The options that set these fields.
  OptionTable options();

  /// Reports each step that had to be skipped, and a result that is not valid.
  std::vector<Report> apply(spirv::Binary& binary, const Program& program) const;
};

}  // namespace shaderd::server
