#include "server/ide/structure/semantic_tokens.h"

#include <algorithm>
#include <iterator>
#include <unordered_map>

#include "server/project/index/occurrences.h"

namespace shaderd::server {
namespace {

NameClass classOfDeclaration(const Program& program, const Decl& declaration) {
  const Type& type = program.types[declaration.type];
  switch (declaration.kind) {
    case DeclKind::Variable:
    case DeclKind::BlockMember:
      return NameClass::Variable;
    case DeclKind::Field:
      return NameClass::Property;
    case DeclKind::Function:
    case DeclKind::FunctionTemplate:
      return declaration.flags.has(DeclFlag::Method) ? NameClass::Method : NameClass::Function;
    case DeclKind::Type:
    case DeclKind::TypeTemplate:
      if (type.kind == TypeKind::Enum) {
        return NameClass::Enum;
      }
      return type.isBlock() ? NameClass::Interface : NameClass::Struct;
    case DeclKind::Alias:
      return NameClass::Type;
    case DeclKind::Enumerator:
      return NameClass::EnumMember;
    case DeclKind::Namespace:
      return NameClass::Namespace;
    case DeclKind::Macro:
      break;
  }
  return NameClass::Macro;
}

ClassifiedName classifyOccurrence(const Program& program, const Occurrence& occurrence) {
  const Reference& reference = occurrence.reference;
  ClassifiedName name{occurrence.location.begin, occurrence.location.end};
  Qualifiers qualifiers;
  bool isBuiltIn = true;
  if (const Decl* declaration = occurrence.declaration(program)) {
    name.nameClass = classOfDeclaration(program, *declaration);
    qualifiers = declaration->qualifiers;
    isBuiltIn = declaration->isBuiltIn();
  } else if (reference.kind == Reference::Kind::Local) {
    const DeclId function = occurrence.body->function;
    name.nameClass =
        function && reference.target < program[function].parameters.size() ? NameClass::Parameter : NameClass::Variable;
    qualifiers = (*occurrence.body)[LocalId(reference.target)].qualifiers;
    isBuiltIn = false;
  } else {
    name.nameClass = reference.kind == Reference::Kind::BuiltinType ? NameClass::Type : NameClass::Function;
  }
  const bool isReadOnly = qualifiers.has(Qualifier::Const) || qualifiers.storage == Storage::Uniform ||
                          qualifiers.storage == Storage::Input;
  name.modifiers.set(NameModifier::Declaration, reference.isDeclaration);
  name.modifiers.set(NameModifier::ReadOnly, isReadOnly);
  name.modifiers.set(NameModifier::Static, qualifiers.has(Qualifier::Static));
  name.modifiers.set(NameModifier::Modification, occurrence.isWrite());
  name.modifiers.set(NameModifier::DefaultLibrary, isBuiltIn);
  return name;
}

bool overlap(const Location& first, const Location& second) {
  return first.file == second.file && first.begin < second.end && second.begin < first.end;
}

/// Sorted.
std::vector<ClassifiedName> findNamesOfItem(const Program& program, const Item& item, const Location& wanted) {
  std::vector<ClassifiedName> names;
  forEachOccurrence(program, item, [&](const Occurrence& occurrence) {
    if (overlap(occurrence.location, wanted) && !occurrence.macro) {
      names.push_back(classifyOccurrence(program, occurrence));
    }
  });
  std::ranges::stable_sort(names, {}, &ClassifiedName::begin);
  return names;
}

/// Finds names, and remembers those of each item that is one stretch of the file, for as long as the item lasts.
class NameFinder {
 public:
  std::vector<ClassifiedName> find(const Program& program, const Location& wanted) {
    std::vector<ClassifiedName> names;
    const auto isWanted = [&wanted](const TextSegment& segment) { return overlap(segment.span.location(), wanted); };
    const auto isInstance = [](const auto& body) { return static_cast<bool>(body->origin); };
    std::erase_if(known_, [&](const auto& entry) {
      return entry.second.index >= program.items.size() || program.items[entry.second.index]->serial != entry.first;
    });
    for (const auto& item : program.items) {
      const bool hasInstances = std::ranges::any_of(item->bodies, isInstance);
      if (!hasInstances && std::ranges::none_of(item->segments, isWanted)) {
        continue;
      }
      if (hasInstances || item->segments.size() > 1) {
        std::ranges::copy(findNamesOfItem(program, *item, wanted), std::back_inserter(names));
      } else {
        appendKnown(program, *item, wanted, names);
      }
    }
    if (!std::ranges::is_sorted(names, {}, &ClassifiedName::begin)) {
      std::ranges::stable_sort(names, {}, &ClassifiedName::begin);
    }
    return names;
  }

 private:
  struct Known {
    std::uint32_t index = 0;
    /// Where the item started when its names were found.
    std::uint32_t start = 0;
    std::vector<ClassifiedName> names;
  };

  void appendKnown(const Program& program, const Item& item, const Location& wanted,
                   std::vector<ClassifiedName>& names) {
    const Location whole = item.segments.front().span.location();
    const auto [entry, isNew] = known_.try_emplace(item.serial);
    if (isNew) {
      entry->second = {item.index, whole.begin, findNamesOfItem(program, item, whole)};
    }
    const std::uint32_t shift = whole.begin - entry->second.start;
    for (ClassifiedName name : entry->second.names) {
      name.begin += shift;
      name.end += shift;
      if (overlap({whole.file, name.begin, name.end}, wanted)) {
        names.push_back(name);
      }
    }
  }

  /// By `Item::serial`.
  std::unordered_map<std::uint64_t, Known> known_;
};

}  // namespace

std::vector<ClassifiedName> findNames(const Program& program, const Location& wanted) {
  return NameFinder().find(program, wanted);
}

std::vector<ClassifiedName> findNames(Document& document, const Location& wanted) {
  return document.state<NameFinder>().find(document.program(), wanted);
}

}  // namespace shaderd::server
