#include "frontend/builtins/signatures.h"

#include "frontend/builtins/rows/row.h"
#include "frontend/model/describe.h"

namespace shaderd {
namespace {

std::string_view directionWord(bool isRead, bool isWritten) {
  if (!isWritten) {
    return "";
  }
  return isRead ? "inout " : "out ";
}

std::string describeRowParameter(const builtins::RowParameter& parameter) {
  if (parameter.isVariadic) {
    return "...";
  }
  std::string text(directionWord(parameter.passing != builtins::Passing::Out, parameter.isWritten()));
  text.append(parameter.spelling).append(" ").append(parameter.name);
  return parameter.isOptional ? "[" + text + "]" : text;
}

}  // namespace

std::string describeOverload(const Program& program, const BuiltinOverload& overload) {
  std::string text = describeType(program, overload.result) + " ";
  if (overload.object) {
    text += describeType(program, overload.object) + "::";
  }
  text.append(overload.name).append("(");
  std::string_view separator;
  for (const Parameter& parameter : overload.parameters) {
    text += separator;
    text += directionWord(parameter.qualifiers.has(Qualifier::In), parameter.qualifiers.has(Qualifier::Out));
    text += describeTyped(program, parameter.type, program.names[parameter.name]);
    separator = ", ";
  }
  return text + ")";
}

std::string describeRow(const builtins::Row& row) {
  std::string text(row.resultSpelling);
  text.append(" ").append(row.name).append("(");
  std::string_view separator;
  for (const builtins::RowParameter& parameter : row.parameters) {
    if (parameter.passing != builtins::Passing::Object) {
      text.append(separator).append(describeRowParameter(parameter));
      separator = ", ";
    }
  }
  return text + ")";
}

}  // namespace shaderd
