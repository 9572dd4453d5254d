// Adding and removing what a module holds only for debuggers.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "frontend/model/program.h"
#include "spirv/module/binary.h"

namespace shaderd::spirv {

/// Adds `OpSource` with the text of every file, and `OpLine`. `binary` must have been compiled from `program` as it is.
Binary addDebugInfo(const Binary& binary, const Program& program,
                    const std::function<std::string(const SourceFile&)>& nameOf);

/// Removes names, sources and lines.
Binary strip(const Binary& binary);

/// The operands of an `OpLine`.
struct LineMark {
  SpvId file;
  Word line = 0;
  Word column = 0;

  bool operator==(const LineMark&) const = default;
};

/// Inserts `sources`, whose ids are below `bound`, and an `OpLine` wherever the mark of an instruction in a function
/// differs from the one before.
Binary insertLines(const Binary& binary, const Code& sources, Word bound,
                   const std::function<std::optional<LineMark>(Origin)>& markOf);

}  // namespace shaderd::spirv
