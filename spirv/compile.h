// The generator's front door: a checked program becomes a module, and a module a listing.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "frontend/model/program.h"
#include "spirv/listing/listing.h"
#include "spirv/module/binary.h"

namespace shaderd::spirv {

struct CompileOptions {
  /// Keeps only the entry point of this name. Empty for all that the program has.
  std::string entryPoint;
  /// Also generates the functions that no entry point reaches. The program then needs no entry point.
  bool keepsUncalled = false;
};

struct Compilation {
  /// Absent if `reports` has an error. Its origins hold until the unit's next edit.
  std::optional<Binary> binary;
  /// What keeps a valid program from becoming SPIR-V, and warnings.
  std::vector<Report> reports;
  /// The first entry point's, if there is one.
  std::string entryPoint;
  Stage stage = Stage::Any;
};

/// `program` is that of a unit that is up to date and has no errors. Runs on the unit's thread.
Compilation compile(const Program& program, const CompileOptions& options = {});

/// A listing with its source map. It holds nothing of the program, so it outlives edits as a stale listing.
struct SourceListing {
  Listing listing;
  /// By `LinePlace::file`. Never dereferenced here.
  std::vector<const SourceFile*> files;

  /// The lines of the listing that a line of a file produced. All lines count from 0.
  std::vector<std::uint32_t> linesFor(const SourceFile& file, std::uint32_t line) const;
  /// The construct behind a line of the listing.
  std::optional<Location> sourceOf(std::uint32_t line) const;
};

/// `binary` must have been compiled from `program` as it is now.
SourceListing listWithSource(const Program& program, const Binary& binary);

}  // namespace shaderd::spirv
