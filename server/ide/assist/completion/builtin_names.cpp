// Completion of the functions and macros that the language provides in this stage and version.
#include "frontend/builtins/extensions.h"
#include "frontend/builtins/rows/table.h"
#include "frontend/preprocess/predefined_macros.h"
#include "server/ide/assist/builtin_description.h"
#include "server/ide/assist/completion/offers.h"

namespace shaderd::server {
namespace {

std::string snippetTailOf(const builtins::Row& row) {
  std::vector<std::string_view> names;
  for (const builtins::RowParameter& parameter : row.parameters) {
    if (parameter.passing != builtins::Passing::Object && !parameter.isOptional && !parameter.isVariadic) {
      names.push_back(parameter.name);
    }
  }
  return callSnippet(names);
}

}  // namespace

std::string labelWithin(std::string_view scope, std::string_view name) {
  const bool isWithin = name.starts_with(scope) && name.find("::", scope.size()) == std::string_view::npos;
  return std::string(isWithin ? name.substr(scope.size()) : "");
}

void offerBuiltinFunctions(const CursorContext& place, TypeId object, std::string_view scope, Offers& offers) {
  ItemDialect dialect(place.program, place.item);
  for (const std::string_view name : builtins::Table::of(place.program.options).names()) {
    std::string label = labelWithin(scope, name);
    if (!offers.wants(label) || name.starts_with("operator")) {
      continue;
    }
    if (const auto rows = availableRows(place.program, dialect, name, object); !rows.empty()) {
      offers.add({std::move(label), object ? Offer::Kind::Method : Offer::Kind::Function, "", snippetTailOf(*rows[0]),
                  [&program = place.program, rows] { return describeBuiltin(program, rows); }});
    }
  }
}

void offerPredefinedMacros(const Program& program, bool isInCondition, Offers& offers) {
  for (const PredefinedMacro& macro : listPredefinedMacros(program.options, program.version)) {
    if (macro.isDefined || isInCondition) {
      const std::string value = macro.value ? std::to_string(*macro.value) : "";
      offers.add({std::string(macro.name), Offer::Kind::Constant, macro.isDefined ? value : "not defined here"});
    }
  }
  if (isInCondition && program.options.language == Language::Glsl) {
    for (const Extension& extension : allExtensions()) {
      if (program.version.atLeast(extension.desktop, extension.es)) {
        offers.add({std::string(extension.name), Offer::Kind::Constant, "1"});
      }
    }
  }
}

}  // namespace shaderd::server
