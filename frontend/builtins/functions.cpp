#include "frontend/builtins/functions.h"

#include <algorithm>

#include "frontend/builtins/folding/fold_call.h"
#include "frontend/builtins/matching/match.h"
#include "frontend/builtins/rows/table.h"

namespace shaderd {
namespace {

Fingerprint fingerprintOfQuery(const BuiltinQuery& query) {
  Hasher hasher;
  hasher.add(paired(query.name, query.object), query.literalInteger);
  for (const TypeArgument& argument : query.templateArguments) {
    hasher.add(argument);
  }
  for (const TypeId argument : query.arguments) {
    hasher.add(argument);
  }
  return hasher.result();
}

}  // namespace

std::span<const builtins::Row> BuiltinFunctions::rowsNamed(Name name) const {
  return builtins::Table::of(program_.options).rowsNamed(program_.names[name]);
}

bool BuiltinFunctions::exists(Name name, TypeId object) const {
  if (!object) {
    return builtins::Table::of(program_.options).hasFunction(program_.names[name]);
  }
  return std::ranges::any_of(rowsNamed(name),
                             [&](const builtins::Row& row) { return builtins::belongsTo(program_, row, object); });
}

bool BuiltinFunctions::isAvailable(Name name, Dialect& dialect) const {
  return std::ranges::any_of(rowsNamed(name), [&](const builtins::Row& row) {
    return !row.isMethod() && builtins::holds(row.condition, dialect);
  });
}

bool BuiltinFunctions::isTemplate(Name name) const {
  return std::ranges::any_of(rowsNamed(name), [](const builtins::Row& row) { return !row.templateParameters.empty(); });
}

bool BuiltinFunctions::takesFunctions(Name name) const {
  const auto takesOne = [](const builtins::Row& row) {
    return std::ranges::any_of(row.parameters, [](const builtins::RowParameter& parameter) {
      return parameter.type.kind == builtins::TypePattern::Kind::Function;
    });
  };
  return name && takesFunctions_.get(name, [&] { return std::ranges::any_of(rowsNamed(name), takesOne); });
}

std::span<const BuiltinOverload* const> BuiltinFunctions::candidates(const BuiltinQuery& query, BuiltinHost& host) {
  const auto match = [&] {
    Candidates found{query.name,
                     query.object,
                     query.literalInteger,
                     SmallVector<TypeId, 4>(query.arguments),
                     {query.templateArguments.begin(), query.templateArguments.end()}};
    for (const builtins::Row& row : rowsNamed(query.name)) {
      for (BuiltinOverload& overload : builtins::match(program_, row, query, host)) {
        found.overloads.push_back(&overloads_.emplace_back(std::move(overload)));
      }
    }
    return found;
  };
  const auto isEqual = [&query](const Candidates& known) {
    return known.name == query.name && known.object == query.object && known.literalInteger == query.literalInteger &&
           std::ranges::equal(known.arguments, query.arguments) &&
           std::ranges::equal(known.templateArguments, query.templateArguments);
  };
  return candidates_[candidates_.intern(fingerprintOfQuery(query), isEqual, match)].overloads;
}

std::vector<std::string> BuiltinFunctions::describe(Name name, TypeId object, Dialect& dialect) const {
  std::vector<std::string> available;
  std::vector<std::string> others;
  for (const builtins::Row& row : rowsNamed(name)) {
    if (builtins::belongsTo(program_, row, object)) {
      std::vector<std::string>& list = builtins::holds(row.condition, dialect) ? available : others;
      const std::vector<std::string> forms = describeForms(program_, row, object);
      list.insert(list.end(), forms.begin(), forms.end());
    }
  }
  return available.empty() ? others : available;
}

ConstantId BuiltinFunctions::fold(const BuiltinOverload& overload, std::span<const ConstantId> arguments) const {
  return builtins::foldCall(program_, overload, arguments);
}

}  // namespace shaderd
