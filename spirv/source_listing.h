// Ties a listing to the files of its program. The program must be as it was when the module was compiled.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "frontend/model/program.h"
#include "frontend/support/executor.h"
#include "spirv/listing/listing.h"

namespace shaderd::spirv {

/// Nothing for what lies in no file of the user's.
std::optional<Location> locateOrigin(const Program& program, Origin origin);

LineFinder lineFinderFor(const Program& program);
/// Quotes each line of the source above its instructions.
Listing listWithSource(const Program& program, const Binary& binary, Executor& cores = callingThread());

/// The lines of the listing that a line of a file produced. All lines count from 0.
std::vector<std::uint32_t> linesFor(const Program& program, const Listing& listing, const SourceFile& file,
                                    std::uint32_t line);
/// The construct behind a line of the listing.
std::optional<Location> sourceOf(const Program& program, const Listing& listing, std::uint32_t line);

}  // namespace shaderd::spirv
