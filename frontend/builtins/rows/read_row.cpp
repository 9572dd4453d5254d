// Reads a row: its signature, and then the parts that the other files read.
#include "frontend/builtins/rows/reader.h"

namespace shaderd::builtins {
namespace {

Passing readPassing(Reader& reader) {
  if (reader.acceptWord("out")) {
    return Passing::Out;
  }
  if (reader.acceptWord("inout")) {
    return Passing::InOut;
  }
  if (reader.acceptWord("ref")) {
    return Passing::Reference;
  }
  if (reader.acceptWord("lazy")) {
    return Passing::Lazy;
  }
  return reader.acceptWord("this") ? Passing::Object : Passing::In;
}

Precision readPrecision(Reader& reader) {
  if (reader.acceptWord("highp")) {
    return Precision::High;
  }
  if (reader.acceptWord("mediump")) {
    return Precision::Medium;
  }
  return reader.acceptWord("lowp") ? Precision::Low : Precision::None;
}

RowParameter readParameter(Reader& reader, RowDraft& draft) {
  RowParameter parameter;
  parameter.isConstant = reader.acceptWord("const");
  if (parameter.isConstant && reader.accept("[")) {
    reader.expect("unless");
    readCondition(reader, parameter.dynamicCondition.emplace());
    reader.expect("]");
  }
  parameter.isVariadic = reader.accept("...");
  parameter.isOptional = parameter.isVariadic;
  // Variadic parameters with a type have it after the dots.
  if (!parameter.isVariadic || !reader.wordIsFollowedBy(")")) {
    parameter.passing = readPassing(reader);
    const char* start = reader.mark();
    parameter.type = readType(reader, draft);
    parameter.spelling = reader.textSince(start);
  }
  parameter.name = reader.word();
  if (reader.accept("=")) {
    parameter.isOptional = true;
    parameter.defaultValue = reader.number();
  } else if (reader.accept("?")) {
    parameter.isOptional = true;
  }
  readBracketedCondition(reader, parameter.condition);
  return parameter;
}

void readParameters(Reader& reader, RowDraft& draft) {
  reader.expect("(");
  if (reader.accept(")")) {
    return;
  }
  std::vector<RowParameter>& parameters = draft.row.parameters;
  do {
    RowParameter parameter = readParameter(reader, draft);
    if (!parameters.empty() && parameters.back().isOptional && !parameter.isOptional) {
      reader.fail("a parameter after an optional one must be optional");
    }
    parameters.push_back(std::move(parameter));
  } while (reader.accept(","));
  reader.expect(")");
}

void readName(Reader& reader, RowDraft& draft) {
  const char* start = reader.mark();
  if (reader.word() == "operator") {
    reader.expect("[]");
  }
  draft.row.name = reader.textSince(start);
  if (reader.accept("<")) {
    do {
      TemplateParameter parameter{.variable = readType(reader, draft).index};
      if (reader.accept("=")) {
        parameter.defaultType = readType(reader, draft).numeric;
      }
      draft.row.templateParameters.push_back(parameter);
    } while (reader.accept(","));
    reader.expect(">");
  }
}

/// Passes over the result's type, which can be read only once the parameters are known.
std::string_view skipType(Reader& reader) {
  const char* start = reader.mark();
  int depth = 0;
  reader.word();
  while (!reader.atEnd() && (depth > 0 || reader.at("<"))) {
    if (reader.accept("<")) {
      ++depth;
    } else if (reader.accept(">")) {
      --depth;
    } else if (reader.atNumber()) {
      reader.number();
    } else if (!reader.accept(",") && !reader.accept("+")) {
      reader.word();
    }
  }
  return reader.textSince(start);
}

void readSignature(Reader& reader, RowDraft& draft) {
  Row& row = draft.row;
  row.isAssignable = reader.acceptWord("ref");
  row.precision = readPrecision(reader);
  row.resultSpelling = skipType(reader);
  readName(reader, draft);
  readParameters(reader, draft);

  Reader result = reader.open(row.resultSpelling);
  row.result = readType(result, draft);
  reader.close(result);
}

}  // namespace

Row readRow(Reader& reader, const RowSource& source) {
  RowDraft draft{.row = {.documentation = source.documentation, .link = source.link}};
  Reader section = reader.open(source.section);
  readBracketedCondition(section, draft.row.condition);
  reader.close(section);

  readSignature(reader, draft);
  readBracketedCondition(reader, draft.row.condition);
  if (reader.acceptWord("where")) {
    do {
      Term rule = readTerm(reader, draft);
      draft.row.rules.push_back(std::move(rule));
    } while (reader.accept(","));
  }
  reader.expect("=>");
  readLowering(reader, draft);
  if (!reader.atEnd()) {
    reader.fail("unexpected text");
  }
  return std::move(draft.row);
}

}  // namespace shaderd::builtins
