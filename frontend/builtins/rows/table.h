// The built-in functions of one language, by name. One quick scan finds the rows, and each is parsed when first needed.
#pragma once

#include <cstdint>
#include <deque>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "frontend/builtins/rows/row.h"
#include "frontend/support/fingerprint_map.h"

namespace shaderd::builtins {

struct TableFile {
  Language language;
  std::string_view path;
  std::string_view text;
};

/// The files of `frontend/builtins/tables`. The build generates the definition.
std::span<const TableFile> embeddedTableFiles();

/// The text of a row, and of what the lines above it say.
struct RowSource {
  std::string_view text;
  std::string_view section;
  std::string_view documentation;
  std::string_view link;
};

/// The text of each set and condition, by name.
struct Definitions {
  Language language = Language::Glsl;
  std::unordered_map<std::string_view, std::string_view> sets;
  std::unordered_map<std::string_view, std::string_view> conditions;
  std::vector<std::string_view> exactSets;
};

/// Safe to use from several threads.
class Table {
 public:
  /// Takes the files of `language`, whose text must outlive the table.
  Table(Language language, std::span<const TableFile> files);

  static Table& of(Language language, LanguageFeatures features = {});
  static Table& of(const Options& options) { return of(options.language, options.features); }

  /// Parses nothing.
  bool hasFunction(std::string_view name) const;
  /// The functions and methods of a name, in the order of the files. They live as long as the table.
  std::span<const Row> rowsNamed(std::string_view name);
  /// In the order of the files.
  std::vector<std::string_view> names() const;

  /// What was wrong with the rows that were parsed so far. They are left out of the table.
  std::vector<std::string> errors() const;
  std::size_t parsedRowCount() const;

 private:
  static constexpr std::size_t kExpectedRows = 1200;
  static constexpr std::size_t kExpectedNames = 1000;

  struct Entry {
    std::string_view name;
    RowSource source;
    bool isMethod = false;
    /// The next entry of the same name.
    Id<Entry> next;
    /// In the first entry of a name, once it is parsed.
    const std::vector<Row>* rows = nullptr;
  };

  void scan(std::string_view text);
  void addEntry(const RowSource& source);
  void linkEntries();
  /// No id if there is none.
  Id<Entry> firstEntryOf(std::string_view name) const;
  std::vector<Row> parseEntries(Id<Entry> first);

  Definitions definitions_;
  IdVector<Id<Entry>, Entry> entries_;
  FingerprintMap<Id<Entry>> firstEntries_{kExpectedNames};

  mutable std::mutex mutex_;
  std::deque<std::vector<Row>> parsed_;
  std::vector<std::string> errors_;
};

}  // namespace shaderd::builtins
