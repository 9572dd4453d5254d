// `shaderd check --link`: the files of one pipeline, checked together.
#pragma once

#include <vector>

#include "server/cli/invocation.h"

namespace shaderd::server {

/// Adds to `findings`. Returns false, after a message, if the operands cannot be read or linked at all.
bool checkPipeline(Invocation& invocation, std::vector<Finding>& findings);

}  // namespace shaderd::server
