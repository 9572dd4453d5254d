#include "server/ide/run/watch.h"

#include <algorithm>
#include <utility>

#include "frontend/model/describe.h"
#include "frontend/support/format.h"
#include "frontend/support/scoped_value.h"
#include "frontend/unit/unit.h"
#include "server/ide/edits.h"
#include "server/project/support/strings.h"
#include "spirv/lowering.h"
#include "spirv/run/run.h"

namespace shaderd::server {
namespace {

constexpr std::string_view kResultName = "shaderdWatched";
constexpr int kMaxIndexNesting = 32;

/// Takes an identifier or a number off the text, if one starts it.
std::string_view takeSpelling(std::string_view& text) {
  const auto end =
      std::ranges::find_if_not(text, [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; });
  const std::string_view spelling(text.begin(), end);
  text.remove_prefix(spelling.size());
  return spelling;
}

/// Takes `[...]` off the text, and gives what is inside.
std::string_view takeBracketed(std::string_view& text) {
  int depth = 0;
  const auto close = std::ranges::find_if(text, [&](char letter) {
    depth += static_cast<int>(letter == '[') - static_cast<int>(letter == ']');
    return depth == 0;
  });
  if (close == text.end()) {
    throw Refusal("a ']' is missing");
  }
  const std::string_view inside(text.begin() + 1, close);
  text = {close + 1, text.end()};
  return inside;
}

std::unique_ptr<Unit> checkWatch(const Options& model, FileSystem& files, const std::string& declarations,
                                 const std::string& statement) {
  const bool isHlsl = model.language == Language::Hlsl;
  const std::string text = isHlsl ? declarations + "[numthreads(1, 1, 1)] void main() { " + statement + "\n; }"
                                  : "#version 460\n#extension GL_EXT_shader_explicit_arithmetic_types : "
                                    "enable\nlayout(local_size_x = 1) in;\n" +
                                        declarations + "void main() { " + statement + "\n; }";
  auto unit = std::make_unique<Unit>(std::make_shared<SourceFile>(SourceFile{"watch", SourceText(text)}),
                                     Options{.language = model.language,
                                             .stage = Stage::Compute,
                                             .api = isHlsl ? Api::Vulkan : Api::OpenGl,
                                             .entryPoint = isHlsl ? "main" : "",
                                             .autoMapsBindings = true,
                                             .autoMapsLocations = true,
                                             .hlsl = model.hlsl},
                                     files);
  unit->update();
  for (const Report& report : unit->diagnostics()) {
    if (report.severity == Severity::Error) {
      throw Refusal(report.message);
    }
  }
  return unit;
}

/// The type of the outermost expression of the program's last function.
std::string typeOfLastExpression(const Program& program) {
  const Expr* outermost = nullptr;
  for (const auto& item : program.items) {
    for (const auto& body : item->bodies) {
      outermost = body->expressions.empty() ? outermost : &(*body)[ExprId(body->expressions.size() - 1)];
    }
  }
  if (outermost == nullptr || !program.types[outermost->type].isNumeric()) {
    throw Refusal("this is no expression of numbers");
  }
  return describeType(program, outermost->type);
}

}  // namespace

const spirv::Intermediate& Watcher::compile(const std::string& declarations, const std::string& expression) {
  const auto known = shaders_.find(declarations + expression);
  if (known != shaders_.end()) {
    return known->second;
  }
  NoIncludes files;
  const std::string type =
      typeOfLastExpression(checkWatch(program_.options, files, declarations, expression)->program());
  const std::string assignment =
      type + " " + std::string(kResultName) + "; " + std::string(kResultName) + " = (" + expression + "\n)";
  std::optional<spirv::Intermediate> shader =
      spirv::lowerToIntermediate(checkWatch(program_.options, files, declarations, assignment)->program(), {});
  if (!shader) {
    throw Refusal("this expression cannot be compiled");
  }
  return shaders_.emplace(declarations + expression, std::move(*shader)).first->second;
}

Value Watcher::followPath(Value value, std::string_view& rest, std::span<const Variable> variables) {
  while (!value.numericType() && (rest.starts_with('.') || rest.starts_with('['))) {
    std::string name;
    if (rest.starts_with('[')) {
      name = "[" + evaluate(takeBracketed(rest), variables).text() + "]";
    } else {
      rest.remove_prefix(1);
      name = takeSpelling(rest);
    }
    std::size_t index = 0;
    while (index < value.partCount() && value.part(index).name != name) {
      ++index;
    }
    if (index == value.partCount()) {
      throw Refusal("there is no '" + name + "' in a value of type '" + value.typeName(program_) + "'");
    }
    value = value.part(index).value;
  }
  return value;
}

Value Watcher::evaluate(std::string_view expression, std::span<const Variable> variables) {
  const ScopedValue deeper(depth_, depth_ + 1);
  if (depth_ > kMaxIndexNesting) {
    throw Refusal("the indices nest too deeply");
  }
  std::string declarations;
  std::string rewritten;
  spirv::run::Inputs inputs;
  for (std::string_view rest = trim(expression); !rest.empty();) {
    const std::string_view word = takeSpelling(rest);
    const auto variable = std::ranges::find(variables, word, &Variable::name);
    if (word.empty()) {
      rewritten += rest.front();
      rest.remove_prefix(1);
    } else if (variable == variables.end() || trim(rewritten).ends_with('.')) {
      rewritten += word;
    } else {
      Value value = followPath(variable->value, rest, variables);
      if (rewritten.empty() && rest.empty()) {
        return value;
      }
      if (!value.numericType() || !value.isWritten()) {
        throw Refusal("'" + variable->name +
                      (value.isWritten() ? "' holds no numbers to compute with" : "' has not been written in full"));
      }
      const std::string uniform = "shaderdOperand" + std::to_string(inputs.values.size());
      declarations += "uniform " + value.typeName(program_) + " " + uniform + ";\n";
      inputs.values[uniform] = value.toJson();
      rewritten += uniform;
    }
  }
  spirv::run::Outcome<spirv::run::Trace> outcome = spirv::run::trace(compile(declarations, rewritten), inputs, {});
  if (!outcome.result) {
    const spirv::Finding::Remark& error = outcome.findings.back().message;
    throw Refusal(substitute(error.kind->message, error.arguments));
  }
  const auto trace = std::make_shared<const spirv::run::Trace>(std::move(*outcome.result));
  for (const spirv::run::TraceEvent& event : trace->events) {
    const spirv::run::TraceSite& site = trace->sites[event.site];
    if (site.kind == spirv::run::TraceSite::Kind::Store && site.name == kResultName) {
      return {trace, {site.type}, std::as_bytes(trace->wordsOf(event).subspan(1))};
    }
  }
  throw Refusal("this expression has no value");
}

}  // namespace shaderd::server
