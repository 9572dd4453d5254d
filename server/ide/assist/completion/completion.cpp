#include "server/ide/assist/completion/completion.h"

#include <algorithm>

#include "server/ide/assist/vocabulary/vocabulary.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

void offerQualifiedNames(const CursorContext& place, Offers& offers) {
  for (const Decl* member : declarationsIn(place.program, scopeBefore(place, place.tokens.size() - 1))) {
    offerDeclaration(place.program, *member, offers);
  }
  if (const std::string scope = place.writtenScope(); !scope.empty()) {
    offerBuiltinFunctions(place, {}, scope, offers);
    Vocabulary::of(place.program).offerValues(place, scope, offers);
    Vocabulary::of(place.program).offerTypes(place, scope, offers);
  }
}

void offerBuiltinNames(const CursorContext& place, std::string_view scope, bool takesValues, Offers& offers) {
  if (takesValues) {
    offerBuiltinFunctions(place, {}, scope, offers);
  }
  Vocabulary::of(place.program).offerTypes(place, scope, offers);
  if (takesValues) {
    Vocabulary::of(place.program).offerValues(place, scope, offers);
  }
}

void offerPlainNames(const CursorContext& place, Slot slot, Offers& offers) {
  const bool takesValues = slot == Slot::Statement || slot == Slot::Expression;
  offerLocals(place, offers);
  offerDeclarations(place, slot, offers);
  offerMacros(place, offers);
  Vocabulary::of(place.program).offerWords(place, slot, "", offers);
  offerBuiltinNames(place, "", takesValues, offers);
  if (seesVulkanNames(place)) {
    offerBuiltinNames(place, "vk::", takesValues, offers);
  }
  if (takesValues) {
    offerPredefinedMacros(place.program, false, offers);
  }
}

void offerFor(const CursorContext& place, Slot slot, Offers& offers) {
  switch (slot) {
    case Slot::Nothing:
      return;
    case Slot::Directive:
      return offerDirectiveWords(place, offers);
    case Slot::Member:
      return offerMembers(place, offers);
    case Slot::Qualified:
      return offerQualifiedNames(place, offers);
    case Slot::LayoutQualifier:
    case Slot::Attribute:
    case Slot::Semantic:
      return Vocabulary::of(place.program).offerWords(place, slot, place.writtenScope(), offers);
    default:
      return offerPlainNames(place, slot, offers);
  }
}

/// Whether a character that the client reports also starts something in this slot: `:` does not in `a ? b :`.
bool isTriggeredBy(std::string_view character, const CursorContext& place, Slot slot) {
  if (character == "#") {
    return place.directive.size() == 1;
  }
  if (character == ":") {
    return slot == Slot::Qualified || slot == Slot::Attribute;
  }
  return character == "." && slot == Slot::Member;
}

/// What has been typed of the path, if the cursor is in that of an `#include`.
std::optional<std::string_view> typedIncludePath(const CursorContext& place, std::uint32_t cursor) {
  if (place.directive.size() < 3 || place.directive[1].text != "include") {
    return std::nullopt;
  }
  const std::uint32_t quote = place.fileOffset - (place.offset - place.directive[2].range.begin);
  const std::string_view typed = place.file.text.slice(quote, cursor);
  const bool isOpen = typed.find_first_of("\"<") == 0 && typed.find_first_of("\">", 1) == std::string_view::npos;
  return isOpen ? std::optional(typed.substr(1)) : std::nullopt;
}

Completions completePath(const Document& document, std::string_view typed, std::uint32_t cursor) {
  const std::size_t nameStart = typed.find_last_of("/\\") + 1;
  Offers offers{std::string(typed.substr(nameStart))};
  offerIncludePaths(document.analysis(), document.file(), typed.substr(0, nameStart), offers);
  const auto nameLength = static_cast<std::uint32_t>(typed.size() - nameStart);
  return {.offers = std::move(offers), .replaced = Location{&document.file(), cursor - nameLength, cursor}};
}

}  // namespace

std::optional<Completions> findCompletions(const Document& document, std::uint32_t cursor, std::string_view trigger) {
  const SourceFile& file = document.file();
  const Location word = wordAround(file, cursor);
  const std::optional<CursorContext> place = findCursorContext(document.program(), file, word.begin);
  if (!place) {
    return std::nullopt;
  }
  if (const std::optional<std::string_view> path = typedIncludePath(*place, cursor)) {
    return completePath(document, *path, cursor);
  }
  const Slot slot = classifySlot(*place);
  const std::string typed(file.text.slice(word.begin, cursor));
  const bool isNumber = slot != Slot::Directive && typed.find_first_of("0123456789") == 0;
  if (isNumber || (!trigger.empty() && !isTriggeredBy(trigger, *place, slot))) {
    return std::nullopt;
  }
  Offers offers(typed);
  offerFor(*place, slot, offers);
  const std::uint32_t line = file.text.lineOf(cursor);
  const std::string_view rest = trim(file.text.line(line).substr(word.end - file.text.lineStart(line)));
  return Completions{.offers = std::move(offers), .takesTails = rest.find_first_of("(=:") != 0};
}

std::optional<Description> describeCompletion(const Document& document, std::uint32_t cursor,
                                              const std::string& label) {
  const SourceFile& file = document.file();
  const Location word = wordAround(file, std::min(cursor, file.text.size()));
  const std::optional<CursorContext> place = findCursorContext(document.program(), file, word.begin);
  Offers offers(label);
  if (place) {
    offerFor(*place, classifySlot(*place), offers);
  }
  const auto offer = std::ranges::find(offers.all(), label, &Offer::label);
  return offer != offers.all().end() && offer->describe ? std::optional(offer->describe()) : std::nullopt;
}

}  // namespace shaderd::server
