#include "frontend/model/language_features.h"

#include <algorithm>
#include <array>
#include <utility>

namespace shaderd {

std::optional<LanguageFeature> findLanguageFeature(std::string_view name) {
  using Row = std::pair<std::string_view, LanguageFeature>;
  static constexpr auto kRows = std::to_array<Row>({
      {"include-once", LanguageFeature::IncludeOnce},
      {"include-with-pragmas", LanguageFeature::IncludeWithPragmas},
      {"whole-floats", LanguageFeature::WholeFloats},
      {"loose-pasting", LanguageFeature::LoosePasting},
      {"case-scopes", LanguageFeature::CaseScopes},
      {"materials", LanguageFeature::Materials},
      {"explicit-conversions", LanguageFeature::ExplicitConversions},
      {"few-keywords", LanguageFeature::FewKeywords},
      {"drops-uncalled", LanguageFeature::DropsUncalled},
      {"raises-version", LanguageFeature::RaisesVersion},
      {"effects", LanguageFeature::Effects},
      {"legacy-semantics", LanguageFeature::LegacySemantics},
  });
  const auto row = std::ranges::find(kRows, name, &Row::first);
  return row != kRows.end() ? std::optional(row->second) : std::nullopt;
}

}  // namespace shaderd
