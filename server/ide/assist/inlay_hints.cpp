#include "server/ide/assist/inlay_hints.h"

#include <algorithm>

#include "frontend/builtins/overload.h"
#include "frontend/support/letter_case.h"
#include "server/ide/assist/bindings.h"
#include "server/ide/assist/placement.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

/// "out weight:". A name is left out where the argument already says as much.
std::string argumentLabel(const Parameter& parameter, std::string_view name, std::string_view argument) {
  std::vector<std::string> words;
  if (parameter.qualifiers.has(Qualifier::Out)) {
    words.emplace_back(parameter.qualifiers.has(Qualifier::In) ? "inout" : "out");
  }
  if (name.size() > 1 && !lowerCase(argument).ends_with(lowerCase(name))) {
    words.push_back(std::string(name) + ":");
  }
  return join(words, " ");
}

class HintFinder {
 public:
  HintFinder(Document* document, const Program& program, Location wanted)
      : document_(document), program_(program), wanted_(wanted), placements_(program_) {}

  std::vector<Hint> find() {
    for (const auto& item : program_.items) {
      if (isInSight(*item)) {
        visitItem(*item);
      }
    }
    // A file that is included twice has its items twice.
    std::ranges::stable_sort(hints_, {}, &Hint::offset);
    const auto isRepeat = [](const Hint& left, const Hint& right) {
      return left.offset == right.offset && left.label == right.label;
    };
    hints_.erase(std::unique(hints_.begin(), hints_.end(), isRepeat), hints_.end());
    return std::move(hints_);
  }

 private:
  bool isInSight(const Item& item) const {
    return std::ranges::any_of(item.segments, [this](const TextSegment& segment) {
      const Location whole = segment.span.location();
      return whole.file == wanted_.file && whole.begin <= wanted_.end && wanted_.begin <= whole.end;
    });
  }

  void visitItem(const Item& item) {
    for (const auto& declaration : item.declarations) {
      if (!declaration->origin) {
        visitDeclaration(item, *declaration);
      }
    }
    for (const auto& body : item.bodies) {
      for (const Expr& expression : body->expressions) {
        if (!body->origin && !expression.flags.has(ExprFlag::Implicit)) {
          visitExpression(item, *body, expression);
        }
      }
    }
  }

  void visitDeclaration(const Item& item, const Decl& declaration) {
    const Location name = item.locate(declaration.nameRange);
    if (const std::vector<FieldPlacement> found = placements_.of(declaration); found.size() == 1) {
      const std::string padding = found[0].padding > 0 ? ", padding " + std::to_string(found[0].padding) : "";
      add(name.file, endOfDeclarator(name), "offset " + std::to_string(found[0].offset) + padding, false);
      return;
    }
    const bool registerSaysAll =
        program_.annotationsOf(declaration.qualifiers).hlslRegister && program_.options.hlsl.registerShifts.empty();
    if (const auto binding =
            registerSaysAll || document_ == nullptr ? std::nullopt : automaticBinding(*document_, declaration)) {
      add(name.file, endOfDeclarator(name), describeBinding(*binding), false);
    }
  }

  void visitExpression(const Item& item, const Body& body, const Expr& call) {
    if (call.kind == ExprKind::Call) {
      const Decl& function = program_.definitionOf(call.declaration());
      if (!program_.names[function.name].starts_with("operator")) {
        visitArguments(item, body, call, function.parameters, true);
      }
    } else if (call.kind == ExprKind::BuiltinCall) {
      visitArguments(item, body, call, body.builtinCalls[call.detail].overload->parameters, false);
    }
  }

  void visitArguments(const Item& item, const Body& body, const Expr& call, std::span<const Parameter> parameters,
                      bool showsNames) {
    const std::span<const ExprId> operands = body.operandsOf(call);
    const std::span<const ExprId> arguments = operands.last(std::min(operands.size(), parameters.size()));
    for (std::size_t index = 0; index < arguments.size(); ++index) {
      // A default argument, or one from a macro's body, has no text of its own inside the call.
      const SourceRange range = body[arguments[index]].range;
      if (range.begin > call.range.begin && range.end < call.range.end && range.length() > 0) {
        const Location argument = item.locate(range);
        const std::string_view name = showsNames ? std::string_view(program_.names[parameters[index].name]) : "";
        const std::string_view text = argument.file->text.slice(argument.begin, argument.end);
        add(argument.file, argument.begin, argumentLabel(parameters[index], name, text), true);
      }
    }
  }

  /// Just after the `;` or `,` that follows a name on its line, or else just after the name.
  static std::uint32_t endOfDeclarator(const Location& name) {
    const std::string_view rest = name.file->text.from(name.end);
    const std::size_t end = rest.find_first_of(";,{\r\n");
    const bool hasTerminator = end != std::string_view::npos && (rest[end] == ';' || rest[end] == ',');
    return name.end + static_cast<std::uint32_t>(hasTerminator ? end + 1 : 0);
  }

  void add(const SourceFile* file, std::uint32_t offset, std::string label, bool isOfArgument) {
    if (file == wanted_.file && wanted_.begin <= offset && offset <= wanted_.end && !label.empty()) {
      hints_.push_back({offset, std::move(label), isOfArgument});
    }
  }

  Document* document_;
  const Program& program_;
  Location wanted_;
  Placements placements_;
  std::vector<Hint> hints_;
};

}  // namespace

std::vector<Hint> findHints(Document& document, const Location& wanted) {
  return HintFinder(&document, document.program(), wanted).find();
}

std::vector<Hint> findHints(const Program& program, const Location& wanted) {
  return HintFinder(nullptr, program, wanted).find();
}

}  // namespace shaderd::server
