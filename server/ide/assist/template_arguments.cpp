#include "server/ide/assist/template_arguments.h"

#include <algorithm>
#include <string>
#include <unordered_set>

#include "frontend/support/words.h"
#include "server/ide/assist/scope.h"
#include "server/ide/assist/vocabulary/vocabulary.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

int anglesClosedBy(const WrittenToken& token) {
  if (token.is(TokenKind::GreaterGreater)) {
    return 2;
  }
  return token.is(TokenKind::Greater) ? 1 : 0;
}

bool isBuiltinTemplate(const CursorContext& place, std::string_view name) {
  return Vocabulary::of(place.program).takesTemplateArguments(place.program, name);
}

/// Knows which names take template arguments at a position.
class TemplateNames {
 public:
  explicit TemplateNames(const CursorContext& place) : place_(place) {
    const Program& program = place.program;
    for (const auto& item : std::span(program.items).first(place.item.index + 1)) {
      for (const auto& declaration : item->declarations) {
        if (declaration->kind == DeclKind::FunctionTemplate || declaration->kind == DeclKind::TypeTemplate) {
          templates_.insert(program.names[declaration->name]);
        }
      }
    }
    for (const Local* local : visibleLocals(place)) {
      values_.insert(program.names[local->name]);
    }
    for (const Decl* declaration : visibleDeclarations(place)) {
      const DeclKind kind = declaration->kind;
      if (kind == DeclKind::Variable || kind == DeclKind::BlockMember || kind == DeclKind::Field) {
        values_.insert(program.names[declaration->name]);
      }
    }
  }

  bool isTemplateAt(std::size_t index) const {
    const std::string_view name = place_.at(index).text;
    const WrittenToken before = place_.at(index - 1);
    if (before.is(TokenKind::ColonColon)) {
      const std::string qualified = std::string(place_.at(index - 2).text).append("::").append(name);
      return templates_.contains(name) || isBuiltinTemplate(place_, qualified);
    }
    if (before.text == "template") {
      return true;
    }
    if (!templates_.contains(name) && !isBuiltinTemplate(place_, name)) {
      return false;
    }
    return before.is(TokenKind::Dot) ? !isNumericField(index) : !values_.contains(name);
  }

 private:
  bool isNumericField(std::size_t index) const {
    const TypeId id = typeBefore(place_, index + 1);
    const Type& type = place_.program.types[id ? id : kErrorType];
    return type.isScalar() || type.isVector() || type.isMatrix();
  }

  const CursorContext& place_;
  std::unordered_set<std::string_view> templates_;
  /// The names of values, which hide templates of the same name.
  std::unordered_set<std::string_view> values_;
};

}  // namespace

std::optional<std::size_t> findOpeningAngle(const CursorContext& place, std::size_t close) {
  int angles = anglesClosedBy(place.at(close));
  int brackets = 0;
  for (std::size_t index = close; angles > 0 && brackets >= 0 && index-- > 0;) {
    const WrittenToken& token = place.tokens[index];
    if (isAmong(token.text, "; { }")) {
      break;
    }
    brackets += isAmong(token.text, ") ]") ? 1 : 0;
    brackets -= isAmong(token.text, "( [") ? 1 : 0;
    if (brackets == 0) {
      angles += token.is(TokenKind::Less) ? -1 : anglesClosedBy(token);
    }
    if (angles == 0) {
      return index;
    }
  }
  return std::nullopt;
}

std::vector<std::size_t> findArgumentCommas(const CursorContext& place, std::size_t open) {
  std::optional<TemplateNames> names;
  const auto opensArguments = [&](std::size_t less) {
    if (!place.at(less - 1).is(TokenKind::Identifier)) {
      return false;
    }
    if (!names) {
      names.emplace(place);
    }
    return names->isTemplateAt(less - 1);
  };
  std::vector<std::size_t> commas;
  int brackets = 0;
  int angles = 0;
  for (std::size_t index = open + 1; index < place.tokens.size(); ++index) {
    const WrittenToken& token = place.tokens[index];
    brackets += isAmong(token.text, "( [ {") ? 1 : 0;
    brackets -= isAmong(token.text, ") ] }") ? 1 : 0;
    if (brackets != 0) {
      continue;
    }
    angles += token.is(TokenKind::Less) && opensArguments(index) ? 1 : 0;
    angles = std::max(angles - anglesClosedBy(token), 0);
    if (angles == 0 && token.is(TokenKind::Comma)) {
      commas.push_back(index);
    }
  }
  return commas;
}

}  // namespace shaderd::server
