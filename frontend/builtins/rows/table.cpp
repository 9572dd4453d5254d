#include "frontend/builtins/rows/table.h"

#include <algorithm>
#include <utility>

#include "frontend/builtins/rows/reader.h"
#include "frontend/model/language_features.h"

namespace shaderd::builtins {

Table& Table::of(Language language, LanguageFeatures features) {
  if (language == Language::Glsl) {
    static Table glsl(Language::Glsl, kGlslOutline);
    return glsl;
  }
  if (features.has(LanguageFeature::Effects)) {
    static Table effects(Language::Hlsl, kEffectsOutline);
    return effects;
  }
  static Table hlsl(Language::Hlsl, kHlslOutline);
  return hlsl;
}

std::span<const RowSource> Table::sourcesOf(std::string_view name) const {
  const auto first = std::ranges::lower_bound(sources_, name, {}, &RowSource::name);
  return {first, std::find_if(first, sources_.end(), [name](const RowSource& source) { return source.name != name; })};
}

bool Table::hasFunction(std::string_view name) const {
  return !std::ranges::all_of(sourcesOf(name), &RowSource::isMethod);
}

std::span<const Row> Table::rowsNamed(std::string_view name) {
  const std::span<const RowSource> sources = sourcesOf(name);
  if (sources.empty()) {
    return {};
  }
  const std::scoped_lock lock(mutex_);
  const auto known = parsed_.find(sources.data());
  return (known != parsed_.end() ? known : parsed_.emplace(sources.data(), parse(sources)).first)->second;
}

std::vector<Row> Table::parse(std::span<const RowSource> sources) {
  std::vector<Row> rows;
  rows.reserve(sources.size());
  for (const RowSource& source : sources) {
    Reader reader(source.text, definitions_);
    Row row = readRow(reader, source);
    if (reader.hasFailed()) {
      errors_.push_back(reader.error() + " in: " + std::string(source.text));
    } else {
      rows.push_back(std::move(row));
    }
  }

  // A row without a sentence shares that of the row above; the rows before the first sentence share that one.
  const auto documented = std::ranges::find_if(rows, [](const Row& row) { return !row.documentation.empty(); });
  std::string_view documentation = documented != rows.end() ? documented->documentation : "";
  for (Row& row : rows) {
    row.documentation = row.documentation.empty() ? documentation : row.documentation;
    documentation = row.documentation;
  }
  return rows;
}

std::vector<std::string_view> Table::names() const {
  std::vector<std::string_view> result;
  for (const RowSource& source : sources_) {
    if (result.empty() || result.back() != source.name) {
      result.push_back(source.name);
    }
  }
  return result;
}

std::vector<std::string> Table::errors() const {
  const std::scoped_lock lock(mutex_);
  return errors_;
}

std::size_t Table::parsedRowCount() const {
  const std::scoped_lock lock(mutex_);
  std::size_t count = 0;
  for (const auto& [source, rows] : parsed_) {
    count += rows.size();
  }
  return count;
}

}  // namespace shaderd::builtins
