#include "server/ide/assist/builtin_description.h"

#include "frontend/builtins/rows/row.h"
#include "frontend/builtins/signatures.h"
#include "server/ide/assist/requirements.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

constexpr std::size_t kMaxSignaturesShown = 8;

}  // namespace

std::string linkTo(std::string_view address) {
  return address.empty() ? "" : "[Reference](" + std::string(address) + ")";
}

Description describeBuiltin(const Program& program, const BuiltinOverload& overload) {
  builtins::Condition condition;
  for (const builtins::Clause* clause : overload.requirements) {
    condition.push_back(*clause);
  }
  return {describeOverload(program, overload),
          {std::string(overload.documentation()), describeRequirements(condition), linkTo(overload.link())}};
}

Description describeBuiltin(const Program& program, std::span<const builtins::Row* const> rows) {
  std::vector<std::string> lines;
  for (const builtins::Row* row : rows) {
    const std::vector<std::string> forms = describeForms(program, *row);
    lines.insert(lines.end(), forms.begin(), forms.end());
  }
  if (const std::size_t count = lines.size(); count > kMaxSignaturesShown) {
    lines.resize(kMaxSignaturesShown);
    lines.push_back("// and " + std::to_string(count - kMaxSignaturesShown) + " more");
  }
  const BuiltinOverload first{.row = rows[0], .name = rows[0]->name};
  return {join(lines, "\n"),
          {std::string(first.documentation()), describeRequirements(first.row->condition), linkTo(first.link())}};
}

}  // namespace shaderd::server
