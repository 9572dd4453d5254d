// Completion after a dot: fields, methods and swizzles.
#include "frontend/model/describe.h"
#include "server/ide/assist/completion/offers.h"
#include "server/ide/assist/vocabulary/vocabulary.h"
#include "server/project/support/strings.h"

namespace shaderd::server {
namespace {

void offerFields(const Program& program, TypeId type, Offers& offers) {
  for (const Field& field : program.types[type].fields) {
    const std::string& name = program.names[field.name];
    if (!field.name && program.types[field.type].isStruct()) {
      offerFields(program, field.type, offers);
    } else if (field.declaration) {
      offerDeclaration(program, program[field.declaration], offers);
    } else {
      const std::string code = describeTyped(program, field.type, name);
      offers.add({name, Offer::Kind::Field, describeType(program, field.type), "", [&program, code, name] {
                    return Description{code, Vocabulary::of(program).remarksOnValue(program, name)};
                  }});
    }
  }
}

/// The single components, the leading runs of them, and what has been typed with one component more.
void offerSwizzles(const CursorContext& place, Scalar scalar, std::uint32_t length, Offers& offers) {
  const Location word = wordAround(place.file, place.fileOffset);
  const std::string typed(place.file.text.slice(word.begin, word.end));
  const auto offer = [&](const std::string& swizzle) {
    const TypeId type = place.program.types.scalarOrVector(scalar, static_cast<std::uint32_t>(swizzle.size()));
    offers.add({swizzle, Offer::Kind::Field, describeType(place.program, type)});
  };
  for (const std::string_view set : split(Vocabulary::of(place.program).words().swizzleSets, ' ')) {
    const std::string_view components = set.substr(0, length);
    if (typed.size() > 4 || typed.find_first_not_of(components) != std::string::npos) {
      continue;
    }
    if (!typed.empty()) {
      offer(typed);
    }
    for (const char component : typed.size() < 4 ? components : "") {
      offer(typed + component);
    }
    for (std::size_t count = 2; count <= components.size(); ++count) {
      offer(std::string(components.substr(0, count)));
    }
  }
  offers.isIncomplete = true;
}

void offerMatrixElements(const Program& program, const Type& matrix, Offers& offers) {
  const std::string element = describeType(program, scalarType(matrix.scalar));
  for (std::uint32_t row = 0; row < matrix.count; ++row) {
    for (std::uint32_t column = 0; column < program.types[matrix.element].count; ++column) {
      offers.add({"_m" + std::to_string(row) + std::to_string(column), Offer::Kind::Field, element});
      offers.add({"_" + std::to_string(row + 1) + std::to_string(column + 1), Offer::Kind::Field, element});
    }
  }
}

}  // namespace

void offerMembers(const CursorContext& place, Offers& offers) {
  const Program& program = place.program;
  const TypeId object = typeBefore(place, place.tokens.size() - 1);
  if (!object) {
    return;
  }
  const TypeId contents = contentsOf(program, object);
  const Type type = program.types[contents];
  offerFields(program, contents, offers);
  for (const Decl* member : declarationsIn(program, type.isStruct() ? type.declaration : DeclId())) {
    if (!member->isType() && member->kind != DeclKind::Enumerator) {
      offerDeclaration(program, *member, offers);
    }
  }
  if (type.isObject()) {
    offerBuiltinFunctions(place, object, "", offers);
  }
  const bool swizzlesScalars = place.isHlsl() || program.version.atLeast(420, 0);
  if ((type.isVector() && type.count <= 4) || (type.isScalar() && swizzlesScalars)) {
    offerSwizzles(place, type.scalar, type.componentCount, offers);
  }
  if (place.isHlsl() && type.isMatrix()) {
    offerMatrixElements(program, type, offers);
  }
  const bool hasLength = type.isArray() ? program.version.atLeast(120, 300)
                                        : (type.isVector() || type.isMatrix()) && program.version.atLeast(420, 0);
  if (!place.isHlsl() && hasLength) {
    offers.add({"length", Offer::Kind::Method, "int length()", "()"});
  }
}

}  // namespace shaderd::server
