// Finds the shader inside which a header should be checked.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "server/project/analysis/checker_pool.h"

namespace shaderd::server {

/// Whether the root has no `#version`, and lacks names or is GLSL with conditionals, so that it may be the body of a
/// shader that includes it.
bool lacksContext(const Analysis& analysis);

/// Whether the text of `file` is part of an analysis that is up to date.
bool isReadBy(const Analysis& analysis, const SourceFile& file);

/// Whether any of the files that it reads has one.
bool hasEntryPoint(const Analysis& analysis);

/// Whether a report lies in `file`, or in what is included from there.
bool concerns(const Report& report, const SourceFile& file);

/// Explains that a header is checked inside the root of `analysis`, whose path is shown relative to `folder`.
Reason includerReason(const Analysis& analysis, std::string_view folder);

/// All indices into a list of includers: the first, and then others from all over it, because neighbours tend to fail
/// alike.
std::vector<std::size_t> orderOfTrials(std::size_t count);

/// What an includer has to be for the search to stop at it.
enum class IncluderWish : std::uint8_t {
  /// The header has no errors in it.
  SoundHeader,
  /// It has none at all, so that it can be previewed, and no macro is assumed for the header's sake.
  SoundShader,
};

/// The root to check `header` in: the first of `includers` that fulfils `wish`, or else the one where it has fewest
/// errors, or else the header itself. `choices` name the header.
std::shared_ptr<const StoredFile> chooseIncluder(Project& project, BatchChecker& checker,
                                                 const std::shared_ptr<const StoredFile>& header,
                                                 const std::vector<std::string>& includers,
                                                 const AnalysisChoices& choices, IncluderWish wish,
                                                 const Monitor& monitor = {});

}  // namespace shaderd::server
