// The built-in functions of one language, by name. A name's rows are parsed when they are first needed.
#pragma once

#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "frontend/builtins/rows/definitions.h"

namespace shaderd::builtins {

/// Safe to use from several threads.
class Table {
 public:
  /// What `outline` refers to must outlive the table.
  Table(Language language, const Outline& outline)
      : sources_(outline.rows), definitions_(language, outline.definitions) {}

  static Table& of(Language language, LanguageFeatures features = {});
  static Table& of(const Options& options) { return of(options.language, options.features); }

  /// Parses nothing.
  bool hasFunction(std::string_view name) const;
  /// The functions and methods of a name, in the order of the files. They live as long as the table.
  std::span<const Row> rowsNamed(std::string_view name);
  /// Sorted.
  std::vector<std::string_view> names() const;

  /// What was wrong with the rows that were parsed so far. They are left out of the table.
  std::vector<std::string> errors() const;
  std::size_t parsedRowCount() const;

 private:
  std::span<const RowSource> sourcesOf(std::string_view name) const;
  std::vector<Row> parse(std::span<const RowSource> sources);

  std::span<const RowSource> sources_;

  mutable std::mutex mutex_;
  Definitions definitions_;
  /// By the first source of each name.
  std::unordered_map<const RowSource*, std::vector<Row>> parsed_;
  std::vector<std::string> errors_;
};

}  // namespace shaderd::builtins
