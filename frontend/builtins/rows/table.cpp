#include "frontend/builtins/rows/table.h"

#include <algorithm>
#include <utility>

#include "frontend/builtins/rows/reader.h"
#include "frontend/model/language_features.h"

namespace shaderd::builtins {
namespace {

/// Takes a line and the indented ones that continue it off the front of `text`.
std::string_view takeLogicalLine(std::string_view& text) {
  std::size_t end = text.find('\n');
  while (end != std::string_view::npos && end + 1 < text.size() && text[end + 1] == ' ') {
    end = text.find('\n', end + 1);
  }
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

/// What follows the first word of a line.
std::string_view afterFirstWord(std::string_view line) {
  const std::size_t space = line.find(' ');
  return space == std::string_view::npos ? std::string_view() : line.substr(space + 1);
}

/// Adds a line such as `set Name = text`, and returns the name.
std::string_view addDefinition(std::string_view line,
                               std::unordered_map<std::string_view, std::string_view>& definitions) {
  const std::string_view definition = afterFirstWord(line);
  const std::string_view name = definition.substr(0, definition.find(' '));
  definitions.emplace(name, definition.substr(definition.find('=') + 1));
  return name;
}

/// The last word before the parameters, without template parameters.
std::string_view nameIn(std::string_view head) {
  if (head.ends_with('>')) {
    head = head.substr(0, head.rfind('<'));
  }
  return head.substr(head.rfind(' ') + 1);
}

std::vector<TableFile> tableFilesWithout(std::string_view partOfPath) {
  std::vector<TableFile> files(embeddedTableFiles().begin(), embeddedTableFiles().end());
  std::erase_if(files, [&](const TableFile& file) { return file.path.find(partOfPath) != std::string_view::npos; });
  return files;
}

}  // namespace

Table::Table(Language language, std::span<const TableFile> files) {
  definitions_.language = language;
  entries_.reserve(kExpectedRows);
  for (const TableFile& file : files) {
    if (file.language == language) {
      scan(file.text);
    }
  }
  linkEntries();
}

Table& Table::of(Language language, LanguageFeatures features) {
  if (language == Language::Glsl) {
    static Table glsl(Language::Glsl, embeddedTableFiles());
    return glsl;
  }
  if (features.has(LanguageFeature::Effects)) {
    static Table effects(Language::Hlsl, tableFilesWithout("texture_legacy"));
    return effects;
  }
  static Table hlsl(Language::Hlsl, tableFilesWithout("effects/"));
  return hlsl;
}

void Table::scan(std::string_view text) {
  RowSource source;
  while (!text.empty()) {
    const std::string_view line = takeLogicalLine(text);
    if (line.empty() || line[0] == '#') {
      continue;
    }
    if (line[0] == '/') {
      source.documentation = afterFirstWord(line);
    } else if (line[0] == '[') {
      source.section = line;
    } else if (line == "link" || line.starts_with("link ")) {
      source.link = afterFirstWord(line);
    } else if (line.starts_with("set ")) {
      addDefinition(line, definitions_.sets);
    } else if (line.starts_with("exact set ")) {
      definitions_.exactSets.push_back(addDefinition(afterFirstWord(line), definitions_.sets));
    } else if (line.starts_with("condition ")) {
      addDefinition(line, definitions_.conditions);
    } else {
      source.text = line;
      addEntry(source);
      source.documentation = {};
    }
  }
}

void Table::addEntry(const RowSource& source) {
  const std::size_t open = std::min(source.text.find('('), source.text.size());
  entries_.add({.name = nameIn(source.text.substr(0, open)),
                .source = source,
                .isMethod = source.text.substr(open).starts_with("(this ")});
}

void Table::linkEntries() {
  for (std::size_t index = entries_.size(); index-- > 0;) {
    Entry& entry = entries_[Id<Entry>(index)];
    const auto hasName = [&](Id<Entry> known) { return entries_[known].name == entry.name; };
    entry.next = std::exchange(firstEntries_.findOrAdd(fingerprintOfText(entry.name), hasName), Id<Entry>(index));
  }
}

Id<Table::Entry> Table::firstEntryOf(std::string_view name) const {
  return firstEntries_.find(fingerprintOfText(name), [&](Id<Entry> known) { return entries_[known].name == name; });
}

bool Table::hasFunction(std::string_view name) const {
  for (Id<Entry> index = firstEntryOf(name); index; index = entries_[index].next) {
    if (!entries_[index].isMethod) {
      return true;
    }
  }
  return false;
}

std::span<const Row> Table::rowsNamed(std::string_view name) {
  const Id<Entry> first = firstEntryOf(name);
  if (!first) {
    return {};
  }
  const std::scoped_lock lock(mutex_);
  Entry& entry = entries_[first];
  if (entry.rows == nullptr) {
    entry.rows = &parsed_.emplace_back(parseEntries(first));
  }
  return *entry.rows;
}

std::vector<Row> Table::parseEntries(Id<Entry> first) {
  std::vector<Row> rows;
  for (Id<Entry> index = first; index; index = entries_[index].next) {
    const Entry& entry = entries_[index];
    Reader reader(entry.source.text, definitions_);
    Row row = readRow(reader, entry.source);
    if (reader.hasFailed()) {
      errors_.push_back(reader.error() + " in: " + std::string(entry.source.text));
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
  for (const Entry& entry : entries_) {
    if (&entries_[firstEntryOf(entry.name)] == &entry) {
      result.push_back(entry.name);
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
  for (const std::vector<Row>& rows : parsed_) {
    count += rows.size();
  }
  return count;
}

}  // namespace shaderd::builtins
