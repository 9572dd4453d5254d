// Reading the notation of the tables: a cursor over the text, and a function for each part of a row.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "frontend/builtins/rows/definitions.h"

namespace shaderd::builtins {

/// Skips white space between tokens. The first failure is kept, and puts the reader at the end.
class Reader {
 public:
  Reader(std::string_view text, Definitions& definitions) : definitions_(definitions), rest_(text) {}

  Definitions& definitions() const { return definitions_; }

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
  /// What `read` makes of a definition. It is kept in `parsed` unless it has a fault, which then is this reader's.
  template <typename Result, typename Read>
  const Result& expand(const DefinitionSource& definition, std::unordered_map<const DefinitionSource*, Result>& parsed,
                       const Read& read) {
    static const Result kNothing;
    if (const auto known = parsed.find(&definition); known != parsed.end()) {
      return known->second;
    }
    Result result;
    Reader inner = open(definition.text);
    read(inner, result);
    close(inner);
    return hasFailed() ? kNothing : parsed.emplace(&definition, std::move(result)).first->second;
  }

  void fail(std::string_view problem);
  bool hasFailed() const { return !error_.empty(); }
  const std::string& error() const { return error_; }

 private:
  void skipSpace();

  Definitions& definitions_;
  std::string_view rest_;
  /// The last result of `peekWord`, which is mostly asked for several times.
  std::string_view peeked_;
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
