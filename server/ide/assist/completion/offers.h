// The words that completion has found so far, and the functions that find them.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "server/ide/assist/description.h"
#include "server/ide/assist/scope.h"
#include "server/ide/assist/slot.h"
#include "server/project/analysis/analysis.h"

namespace shaderd::server {

struct Offer {
  enum class Kind : std::uint8_t {
    Method,
    Function,
    Field,
    Variable,
    Class,
    Module,
    Property,
    Value,
    Keyword,
    File,
    Folder,
    EnumMember,
    Constant,
    Struct
  };

  std::string label;
  Kind kind = Kind::Keyword;
  std::string detail;
  /// What follows the label where the client takes snippets: "(${1:x})".
  std::string snippetTail;
  /// Run only for the offer that the user looks at. It refers to the program, so it does not outlive an edit.
  std::function<Description()> describe;
};

/// The best come first, so finders add in that order.
class Offers {
 public:
  explicit Offers(std::string typed) : typed_(std::move(typed)) {}

  /// Whether a label is new and has the typed letters in their order, in either case.
  bool wants(std::string_view label) const;
  /// Does nothing unless the label is wanted.
  void add(Offer offer);
  /// Each of several words that are separated by spaces.
  void addWords(std::string_view words, Offer::Kind kind = Offer::Kind::Keyword);

  const std::vector<Offer>& all() const { return offers_; }

  /// Set where there were too many names to offer them all.
  bool isIncomplete = false;

 private:
  std::string typed_;
  std::vector<Offer> offers_;
  std::unordered_set<std::string> labels_;
};

/// "(${1:x}, ${2:y})"
std::string callSnippet(std::span<const std::string_view> parameters);

void offerDeclaration(const Program& program, const Decl& declaration, Offers& offers);
void offerLocals(const CursorContext& place, Offers& offers);
void offerDeclarations(const CursorContext& place, Slot slot, Offers& offers);
void offerMacros(const CursorContext& place, Offers& offers);
void offerMembers(const CursorContext& place, Offers& offers);

/// Empty unless the name lies directly in `scope`.
std::string labelWithin(std::string_view scope, std::string_view name);
/// Only those that start with `scope`, such as "vk::", are offered, and without it.
void offerBuiltinFunctions(const CursorContext& place, TypeId object, std::string_view scope, Offers& offers);

/// In a condition also those that this stage or target lacks, and those of extensions.
void offerPredefinedMacros(const Program& program, bool isInCondition, Offers& offers);

void offerDirectiveWords(const CursorContext& place, Offers& offers);
/// The files and folders below `folder`, which is spelled as in an `#include`.
void offerIncludePaths(const Analysis& analysis, const SourceFile& includer, std::string_view folder, Offers& offers);

}  // namespace shaderd::server
