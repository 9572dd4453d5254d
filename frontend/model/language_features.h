// The ways in which a host's dialect may differ from GLSL or HLSL.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "frontend/model/options.h"

namespace shaderd {

enum class LanguageFeature : std::uint8_t {
  // Both languages.

  /// A file that was included before is passed over.
  IncludeOnce,
  /// `#include_with_pragmas` is another spelling of `#include`.
  IncludeWithPragmas,
  /// `1f` is a `float`.
  WholeFloats,
  /// Where `##` gives no single token, the two stay apart.
  LoosePasting,
  /// Each `case` of a `switch` has a scope of its own.
  CaseScopes,

  // GLSL.

  /// Shader types, processor functions, modes and hints: see `sema/glsl/materials`.
  Materials,
  /// Nothing converts implicitly, but a constant `int` where a `float` or a `uint` is stored or passed.
  ExplicitConversions,
  /// Only the everyday qualifiers and types are keywords, and no word is reserved.
  FewKeywords,
  /// A function that `main` does not reach is removed before any compiler sees it, so it may use unknown names.
  DropsUncalled,
  /// A desktop `#version` below the default one is replaced by that.
  RaisesVersion,

  // HLSL.

  /// Annotations, state blocks, techniques and typed samplers have a meaning: see `sema/hlsl/effects`.
  Effects,
  /// Direct3D 9's `POSITION`, `VPOS`, `COLOR` and `DEPTH` are system values.
  LegacySemantics,
};

/// By its name in `--dialect=`: "effects", "include-once", ...
std::optional<LanguageFeature> findLanguageFeature(std::string_view name);

/// Whether the directive of this name includes a file in some dialect.
inline bool isIncludeDirective(std::string_view name) {
  return name == "include" || name == "include_with_pragmas";
}

}  // namespace shaderd
