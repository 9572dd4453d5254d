// Reads conditions: the versions, extensions, targets and stages that have a row.
#include <algorithm>
#include <array>
#include <iterator>

#include "frontend/builtins/rows/reader.h"
#include "frontend/model/stage_names.h"

namespace shaderd::builtins {
namespace {

VersionRange readVersionRange(Reader& reader, int earliestVersion) {
  VersionRange range{earliestVersion, VersionRange::kOpen};
  if (reader.atNumber()) {
    range.first = static_cast<int>(reader.natural());
    range.last = reader.accept("..") ? static_cast<int>(reader.natural()) : range.last;
  }
  return range;
}

/// "6.5" gives 65.
int readDottedVersion(Reader& reader) {
  const std::uint32_t major = reader.natural();
  reader.expect(".");
  return static_cast<int>(10 * major + reader.natural());
}

Clause readAlternative(Reader& reader) {
  Clause clause;
  const std::string_view word = reader.word();
  if (word.starts_with("GL_")) {
    clause.extensions = word;
  } else if (const std::optional<Stage> stage = findStage(&StageNames::pragma, word)) {
    clause.stages.set(*stage);
  } else if (word == "glsl") {
    clause.desktop = readVersionRange(reader, 110);
  } else if (word == "es") {
    clause.es = readVersionRange(reader, 100);
  } else if (word == "compatibility") {
    clause.inCompatibility = true;
  } else if (word == "vulkan") {
    clause.apis = {Api::Vulkan};
  } else if (word == "opengl") {
    clause.apis = {Api::OpenGl, Api::OpenGlSpirv};
  } else if (word == "openglSource") {
    clause.apis = {Api::OpenGl};
  } else if (word == "direct3d") {
    clause.apis = {Api::Direct3d};
  } else if (word == "spirv") {
    clause.spirvVersion = readDottedVersion(reader);
  } else if (word == "sm") {
    clause.shaderModel = readDottedVersion(reader);
  } else if (word == "hlsl") {
    clause.hlslYear = static_cast<int>(reader.natural());
  } else {
    reader.fail("unknown condition '" + std::string(word) + "'");
  }
  return clause;
}

/// One alternative, or the clauses of a named condition.
Condition readConditionOperand(Reader& reader) {
  const DefinitionSource* named = reader.definitions().findCondition(reader.peekWord());
  if (named == nullptr) {
    Condition condition;
    condition.push_back(readAlternative(reader));
    return condition;
  }
  reader.word();
  return reader.expand(*named, reader.definitions().parsedConditions, readCondition);
}

}  // namespace

void readCondition(Reader& reader, Condition& condition) {
  do {
    Condition clauses = readConditionOperand(reader);
    while (reader.accept("|")) {
      const Condition other = readConditionOperand(reader);
      if (clauses.size() != 1 || other.size() != 1) {
        reader.fail("a condition of several clauses cannot be an alternative");
        return;
      }
      clauses[0].merge(other[0]);
    }
    condition.insert(condition.end(), std::move_iterator(clauses.begin()), std::move_iterator(clauses.end()));
  } while (reader.accept(","));
}

void readBracketedCondition(Reader& reader, Condition& condition) {
  if (reader.accept("[") && !reader.accept("]")) {
    readCondition(reader, condition);
    reader.expect("]");
  }
}

}  // namespace shaderd::builtins
