#include "server/ide/assist/signatures.h"

#include <algorithm>
#include <tuple>

#include "frontend/builtins/overload.h"
#include "frontend/builtins/signatures.h"
#include "frontend/model/describe.h"
#include "frontend/preprocess/macro.h"
#include "server/ide/assist/constructors.h"
#include "server/ide/assist/doc_comment.h"
#include "server/ide/assist/scope.h"
#include "server/ide/assist/template_arguments.h"
#include "server/ide/assist/vocabulary/vocabulary.h"
#include "server/ide/declaration_text.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

/// Splits "vec3 f(int a, vec<float, 2> b)" at its parenthesis and its outer commas.
Signature parseSignature(std::string_view text) {
  const std::size_t open = text.find('(');
  Signature signature{.head = std::string(text.substr(0, open))};
  std::size_t start = open + 1;
  int depth = 0;
  for (std::size_t at = start; open != std::string_view::npos && at < text.size() && depth >= 0; ++at) {
    const char character = text[at];
    depth += character == '(' || character == '<' ? 1 : 0;
    depth -= character == ')' || character == '>' ? 1 : 0;
    if ((depth < 0 && at > start) || (depth == 0 && character == ',')) {
      signature.parameters.emplace_back(trim(text.substr(start, at - start)));
      start = at + 1;
    }
  }
  signature.isVariadic = !signature.parameters.empty() && signature.parameters.back().ends_with("...");
  return signature;
}

/// Gathers the signatures of the name at `tokens[index]`.
class CalleeFinder {
 public:
  CalleeFinder(const CursorContext& place, std::size_t index)
      : place_(place), program_(place.program), index_(index), name_(place.at(index).text) {
    noteCheckersChoice();
  }

  std::vector<Signature> find() {
    const WrittenToken before = place_.at(index_ - 1);
    if (before.is(TokenKind::Dot)) {
      addMethods(typeBefore(place_, index_ - 1));
    } else if (before.is(TokenKind::ColonColon)) {
      const std::string qualified = std::string(place_.at(index_ - 2).text).append("::").append(name_);
      addDeclared(declarationsIn(program_, scopeBefore(place_, index_ - 1)));
      addBuiltins(qualified, {});
      addAttribute(qualified);
    } else if (before.is(TokenKind::LeftBracket) && addAttribute(name_)) {
      return std::move(found_);
    } else if (!addMacro()) {
      addDeclared(visibleDeclarations(place_));
      addBuiltins(name_, {});
      if (found_.empty() && seesVulkanNames(place_)) {
        addBuiltins("vk::" + std::string(name_), {});
      }
      addConstructors(Vocabulary::of(program_).typeNamed(program_, name_));
    }
    return std::move(found_);
  }

 private:
  void noteCheckersChoice() {
    for (const auto& body : place_.item.bodies) {
      const auto reference = std::ranges::find(body->references, place_.at(index_).range, &Reference::range);
      if (reference == body->references.end() || body->origin) {
        continue;
      }
      if (reference->kind == Reference::Kind::BuiltinFunction) {
        chosenBuiltin_ = body->builtinCalls[reference->target].overload;
      } else if (reference->kind == Reference::Kind::Declaration && reference->expression) {
        chosenFunction_ = program_[DeclId(reference->target)].canonical();
      }
    }
  }

  bool addMacro() {
    for (const Decl* declaration : visibleMacros(program_, place_.item, place_.offset)) {
      if (program_.names[declaration->name] == name_ && declaration->macro->isFunctionLike) {
        Signature signature{.head = "#define " + std::string(name_), .isVariadic = declaration->macro->isVariadic};
        for (const Name parameter : declaration->macro->parameters) {
          signature.parameters.push_back(program_.names[parameter]);
        }
        signature.comment = docCommentOf(program_, *declaration);
        found_.push_back(std::move(signature));
        return true;
      }
    }
    return false;
  }

  void addDeclared(std::vector<const Decl*> candidates) {
    std::erase_if(candidates, [this](const Decl* candidate) { return program_.names[candidate->name] != name_; });
    std::ranges::stable_sort(candidates, {}, [this](const Decl* candidate) {
      const Item* item = program_.itemOf(candidate->id);
      return item != nullptr ? item->index : 0;
    });
    for (const Decl* declaration : candidates) {
      if (declaration->isType()) {
        addConstructors(declaration->type);
      } else if (declaration->kind == DeclKind::FunctionTemplate) {
        found_.push_back(parseSignature(describeDeclaration(program_, *declaration)));
      } else if (declaration->kind == DeclKind::Function && !declaration->first && !declaration->origin) {
        addFunction(*declaration);
      }
    }
  }

  void addFunction(const Decl& first) {
    Signature signature = parseSignature(describeSignature(program_, program_.definitionOf(first.id)));
    signature.comment = docCommentOf(program_, first);
    signature.isChosen = first.id == chosenFunction_;
    for (const Parameter& parameter : first.parameters) {
      signature.types.push_back(parameter.type);
    }
    found_.push_back(std::move(signature));
  }

  void addMethods(TypeId object) {
    if (object) {
      addDeclared(declarationsIn(program_, program_.types[contentsOf(program_, object)].declaration));
      addBuiltins(name_, object);
    }
  }

  void addBuiltins(std::string_view name, TypeId object) {
    ItemDialect dialect(program_, place_.item);
    for (const builtins::Row* row : availableRows(program_, dialect, name, object)) {
      std::vector<std::string> forms = describeForms(program_, *row, object);
      const bool isChosen = chosenBuiltin_ != nullptr && chosenBuiltin_->row == row;
      // The call's own types say more than the generic ones, unless they leave optional parameters out.
      if (isChosen && chosenBuiltin_->parameters.size() == parseSignature(forms.front()).parameters.size()) {
        forms = {describeOverload(program_, *chosenBuiltin_)};
      }
      for (const std::string& form : forms) {
        Signature& signature = found_.emplace_back(parseSignature(form));
        signature.isChosen = isChosen && &form == forms.data();
        signature.documentation = row->documentation;
      }
    }
  }

  void addConstructors(TypeId type) {
    if (type) {
      std::ranges::move(constructorsOf(program_, type), std::back_inserter(found_));
    }
  }

  bool addAttribute(std::string_view name) {
    const std::optional<AttributeSignature> attribute = Vocabulary::of(program_).findAttribute(name);
    if (attribute) {
      found_.push_back(parseSignature(attribute->text));
      found_.back().documentation = attribute->documentation;
    }
    return attribute.has_value();
  }

  const CursorContext& place_;
  const Program& program_;
  std::size_t index_;
  std::string_view name_;
  const BuiltinOverload* chosenBuiltin_ = nullptr;
  DeclId chosenFunction_;
  std::vector<Signature> found_;
};

/// The index of the callee's name, which may have template arguments between it and the parenthesis at `open`.
std::size_t calleeOf(const CursorContext& place, std::size_t open) {
  const std::optional<std::size_t> angle = place.isHlsl() ? findOpeningAngle(place, open - 1) : std::nullopt;
  return angle.value_or(open) - 1;
}

/// The types of the arguments that a comma has ended, where they are known.
std::vector<TypeId> finishedArguments(const CursorContext& place, std::size_t open) {
  std::vector<TypeId> types;
  for (const std::size_t comma : findArgumentCommas(place, open)) {
    types.push_back(typeBefore(place, comma));
  }
  return types;
}

std::size_t chooseSignature(const std::vector<Signature>& signatures, const std::vector<TypeId>& arguments) {
  const auto fitness = [&arguments](const Signature& signature) {
    const bool takesAnother = signature.isVariadic || arguments.size() < signature.parameters.size();
    std::size_t sameTypes = 0;
    for (std::size_t index = 0; index < std::min(arguments.size(), signature.types.size()); ++index) {
      sameTypes += arguments[index] == signature.types[index] ? 1 : 0;
    }
    return std::tuple(takesAnother || arguments.empty(), signature.isChosen, sameTypes);
  };
  return std::ranges::max_element(signatures, {}, fitness) - signatures.begin();
}

}  // namespace

std::optional<CallInProgress> findCallInProgress(const CursorContext& place) {
  if (place.isInComment || !place.directive.empty()) {
    return std::nullopt;
  }
  for (auto open = place.openBrackets.rbegin(); open != place.openBrackets.rend(); ++open) {
    const std::size_t callee = calleeOf(place, *open);
    const bool isDeclared = place.body == nullptr && place.at(callee - 1).is(TokenKind::Identifier);
    if (!place.at(*open).is(TokenKind::LeftParen) || !place.at(callee).is(TokenKind::Identifier) || isDeclared) {
      continue;
    }
    if (std::vector<Signature> signatures = CalleeFinder(place, callee).find(); !signatures.empty()) {
      const std::vector<TypeId> arguments = finishedArguments(place, *open);
      const std::size_t active = chooseSignature(signatures, arguments);
      return CallInProgress{std::move(signatures), active, arguments.size()};
    }
  }
  return std::nullopt;
}

}  // namespace shaderd::server
