// Reading the notation of the tables: a cursor over the text, and a function for each part of a row.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/builtins/rows/row.h"
#include "frontend/builtins/rows/table.h"

namespace shaderd::builtins {

/// Skips white space between tokens. The first failure is kept, and puts the reader at the end.
class Reader {
 public:
  Reader(std::string_view text, const Definitions& definitions) : definitions_(definitions), rest_(text) {}

  const Definitions& definitions() const { return definitions_; }

  bool atEnd();
  bool at(std::string_view punctuation);
  bool accept(std::string_view punctuation);
  void expect(std::string_view punctuation);

  /// A word has letters, digits, `_`, `::` and primes, and does not start with a digit. Empty if none is next.
  std::string_view peekWord();
  std::string_view word();
  bool acceptWord(std::string_view expected);
  /// Whether `punctuation` follows the next word.
  bool wordIsFollowedBy(std::string_view punctuation);

  bool atNumber();
  /// Digits alone.
  std::uint32_t natural();
  /// With an optional sign and fraction, or in hexadecimal.
  double number();

  /// Marks the start of the next token, and gives the text from a mark to the end of the last token.
  const char* mark();
  std::string_view textSince(const char* start) const;

  /// A reader for a definition that this one refers to, which `close` then requires to be at its end.
  Reader open(std::string_view text);
  void close(Reader& inner);

  void fail(std::string_view problem);
  bool hasFailed() const { return !error_.empty(); }
  const std::string& error() const { return error_; }

 private:
  void skipSpace();

  const Definitions& definitions_;
  std::string_view rest_;
  std::string error_;
  /// How many definitions deep this is, which tells a cycle among them.
  int depth_ = 0;
};

/// A row while it is being read, with the names that are known only until then.
struct RowDraft {
  Row row;
  std::vector<std::string_view> sizeVariables;
  std::vector<std::string_view> locals;

  std::optional<std::uint32_t> findParameter(std::string_view name) const;
};

Row readRow(Reader& reader, const RowSource& source);

/// Reads clauses, and appends them to `condition`.
void readCondition(Reader& reader, Condition& condition);
/// The same in brackets, if a bracket is next.
void readBracketedCondition(Reader& reader, Condition& condition);

std::optional<NumericType> findNumericType(std::string_view name, Language language);
/// Whether a word starts a type, where it could also name an instruction or a routine.
bool startsType(std::string_view word, const Definitions& definitions);
/// Adds the variables that the type has to the draft.
TypePattern readType(Reader& reader, RowDraft& draft);

Term readTerm(Reader& reader, RowDraft& draft);
void readLowering(Reader& reader, RowDraft& draft);

}  // namespace shaderd::builtins
