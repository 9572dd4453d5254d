#include "frontend/sema/glsl/qualifiers/qualifiers.h"

#include <algorithm>
#include <bit>

#include "frontend/diagnostics/codes/glsl.h"
#include "frontend/sema/glsl/materials/materials.h"
#include "frontend/sema/glsl/portability/glslang.h"
#include "frontend/sema/glsl/qualifiers/layout.h"
#include "frontend/sema/glsl/qualifiers/spirv_intrinsics.h"
#include "frontend/sema/glsl/tables/features.h"
#include "frontend/sema/glsl/type_queries.h"
#include "frontend/sema/glsl/vocabulary.h"

namespace shaderd::glsl {
namespace {

/// In the order of `Interface`.
constexpr std::string_view kInterfaceNames[] = {
    "an ordinary", "a parameter", "a function's result", "a member of a struct",
    "an input",    "an output",   "a uniform",           "a buffer",
    "a shared",    "a payload",   "a hit attribute",     "a tile image",
    "a heap",      "a SPIR-V",
};

template <typename Entry, std::size_t InlineCount, typename Predicate>
const Entry* findLast(const SmallVector<Entry, InlineCount>& entries, const Predicate& predicate) {
  const auto found = std::find_if(entries.rbegin(), entries.rend(), predicate);
  return found == entries.rend() ? nullptr : &*found;
}

bool isOrdered(KeywordKind kind) {
  return kind <= KeywordKind::Precision && kind != KeywordKind::Layout;
}

bool isExclusive(KeywordKind kind) {
  return kind == KeywordKind::Interpolation || kind == KeywordKind::Auxiliary || kind == KeywordKind::Storage ||
         kind == KeywordKind::Precision;
}

bool isDirection(std::string_view word) {
  return word == "in" || word == "out" || word == "inout";
}

/// Whether a keyword can follow those before it. One that is only out of order is reported, and kept.
bool checkCombination(Checker& checker, const WrittenQualifiers& earlier, WrittenKeyword next, Position position) {
  const Keyword& keyword = *next.keyword;
  for (const WrittenKeyword& written : earlier.keywords) {
    const Keyword& other = *written.keyword;
    if (keyword.kind == KeywordKind::Layout && &other == &keyword) {
      checker.require(feature::kFreeQualifierOrder, next.range(), "a second 'layout'");
      return true;
    }
    if (&other == &keyword && keyword.kind != KeywordKind::Spirv) {
      checker.report(diag::kGlslRepeatedQualifier, next.range(), keyword.word);
      return false;
    }
    const bool makesInOut = position == Position::Parameter && other.word != "inout" && keyword.word != "inout" &&
                            keyword.kind == KeywordKind::Storage;
    const bool makesFragmentOutput =
        other.word == "varying" && keyword.word == "out" && checker.has(only(kFragment, feature::kGpuShader4));
    if (other.kind == keyword.kind && isExclusive(keyword.kind) && !makesInOut && !makesFragmentOutput) {
      checker.report(diag::kGlslConflictingQualifiers, next.range(), keyword.word, other.word);
      return false;
    }
    if (isOrdered(keyword.kind) && isOrdered(other.kind) && keyword.kind < other.kind &&
        !checker.has(feature::kFreeQualifierOrder)) {
      checker.report(diag::kGlslQualifierOrder, next.range(), keyword.word, other.word);
      return true;
    }
  }
  return true;
}

void requireKeyword(Checker& checker, const WrittenKeyword& written) {
  const Keyword& keyword = *written.keyword;
  if (keyword.word == "varying" && hasMaterials(checker.options())) {
    return;
  }
  // Where there is `uint`, `unsigned` is a habit from C, and its extension is not the way out.
  if (keyword.word == "unsigned" && !checker.has(keyword.availability) && checker.has(feature::kGlsl130)) {
    checker.report(diag::kGlslForeignSyntax, written.range(), "'unsigned int'; write 'uint'");
  } else {
    checker.require(keyword.availability, written.range(), written.source->keyword.name);
  }
}

void readGlobalStorage(Checker& checker, WrittenQualifiers& written, const WrittenKeyword& storage) {
  const Keyword& keyword = *storage.keyword;
  written.storageKeyword = &keyword;
  written.storage = keyword.storage;
  written.interface = static_cast<Interface>(std::countr_zero(keyword.interfaces.bits()));
  if (keyword.word == "varying" && checker.stage() == Stage::Fragment) {
    written.storage = Storage::Input;
    written.interface = Interface::Input;
  } else if (keyword.word == "inout") {
    if (!checker.isEnabled("GL_EXT_shader_framebuffer_fetch")) {
      refuse(checker, &storage, "a global variable");
    }
    written.storage = Storage::Output;
    written.interface = Interface::Output;
  } else if (isDirection(keyword.word) && !checker.has(feature::kGlsl130) && written.find("varying") == nullptr) {
    checker.require(feature::kGlsl130, storage.range(), "'" + std::string(keyword.word) + "' on a global variable");
  }
  if (!keyword.storageClass.empty()) {
    written.annotations.spirv.push_back(
        {SpirvAnnotation::Kind::StorageClass, checker.names.intern(keyword.storageClass)});
  }
}

void readDirection(Checker& checker, WrittenQualifiers& written) {
  for (const WrittenKeyword& storage : written.keywords) {
    const std::string_view word = storage.keyword->word;
    if (isDirection(word)) {
      written.flags |= word == "inout" ? QualifierFlags{Qualifier::In, Qualifier::Out}
                                       : QualifierFlags{word == "in" ? Qualifier::In : Qualifier::Out};
    } else if (storage.keyword->kind == KeywordKind::Storage) {
      refuse(checker, &storage, "a parameter");
    }
  }
  if (!written.has(Qualifier::Out)) {
    written.flags.set(Qualifier::In);
  } else {
    refuse(checker, written.find(Qualifier::Const), "an output parameter");
  }
}

void readInterface(Checker& checker, WrittenQualifiers& written, Position position, const WrittenQualifiers* block) {
  const WrittenKeyword* storage = written.find(KeywordKind::Storage);
  switch (position) {
    case Position::Global:
      if (storage != nullptr) {
        readGlobalStorage(checker, written, *storage);
      } else if (written.find("spirv_storage_class") != nullptr) {
        written.interface = Interface::Custom;
        written.storage = Storage::Other;
      }
      return;
    case Position::Local:
      refuse(checker, storage, "a local variable");
      return;
    case Position::Parameter:
      written.interface = Interface::Parameter;
      readDirection(checker, written);
      return;
    case Position::Result:
    case Position::StructMember:
      written.interface = position == Position::Result ? Interface::Result : Interface::StructMember;
      if (storage != nullptr) {
        refuse(checker, storage, describeSite(written.interface, Placement::Variable));
      }
      return;
    case Position::BlockMember:
      written.interface = block->interface;
      written.storage = block->storage;
      written.storageKeyword = block->storageKeyword;
      if (storage != nullptr && storage->keyword != block->storageKeyword && block->interface != Interface::Heap) {
        refuse(checker, storage, describeSite(written.interface, Placement::Member));
      }
      return;
  }
}

void applyKeyword(Checker& checker, WrittenQualifiers& written, const WrittenKeyword& next) {
  const Keyword& keyword = *next.keyword;
  if (keyword.kind == KeywordKind::Storage) {
    return;
  }
  // `invariant name;` names its variable's interface only by the name.
  const bool isRestated = written.placement == Placement::Default && keyword.kind == KeywordKind::Invariant;
  if (!keyword.interfaces.has(written.interface) && !isRestated) {
    refuse(checker, &next, describeSite(written.interface, written.placement));
    return;
  }
  written.flags |= keyword.flags;
  if (keyword.kind == KeywordKind::Precision) {
    written.precision = keyword.precision;
  } else if (keyword.kind == KeywordKind::Memory && keyword.availability.desktop != 0 && isKeyword(checker, keyword)) {
    warnOfGlslangUnless(checker, feature::kImages, next.range(), "a memory qualifier");
  } else if (keyword.kind == KeywordKind::Layout) {
    readLayout(checker, written, *next.source);
  } else if (keyword.kind == KeywordKind::Spirv) {
    readSpirvQualifier(checker, written, next);
  }
}

}  // namespace

const WrittenKeyword* WrittenQualifiers::find(KeywordKind kind) const {
  return findLast(keywords, [kind](const WrittenKeyword& written) { return written.keyword->kind == kind; });
}

const WrittenKeyword* WrittenQualifiers::find(Qualifier flag) const {
  return findLast(keywords, [flag](const WrittenKeyword& written) { return written.keyword->flags.has(flag); });
}

const WrittenKeyword* WrittenQualifiers::find(std::string_view word) const {
  return findLast(keywords, [word](const WrittenKeyword& written) { return written.keyword->word == word; });
}

const LayoutEntry* WrittenQualifiers::find(LayoutRole role) const {
  return findLast(layout, [role](const LayoutEntry& entry) { return entry.row->role == role; });
}

WrittenQualifiers readQualifiers(Checker& checker, const syntax::Type& type, Position position, Placement placement,
                                 const WrittenQualifiers* block) {
  WrittenQualifiers written{.placement = placement};
  for (const syntax::Qualifier& source : checker.syntax()[type.qualifiers]) {
    const WrittenKeyword next{wordOf(checker, source.keyword.name).keyword, &source};
    if (next.keyword != nullptr && checkCombination(checker, written, next, position)) {
      requireKeyword(checker, next);
      written.keywords.push_back(next);
    }
  }
  readInterface(checker, written, position, block);
  for (const WrittenKeyword& next : written.keywords) {
    applyKeyword(checker, written, next);
  }
  return written;
}

Qualifiers seal(Checker& checker, const WrittenQualifiers& written) {
  Qualifiers qualifiers{written.flags, written.storage, written.precision};
  const bool isBare = written.keywords.empty() && written.storage == Storage::None &&
                      written.annotations.spirv.empty() && written.annotations.attributes.empty();
  if (!isBare && written.annotations != Annotations()) {
    qualifiers.annotations = checker.intern(written.annotations);
  }
  return qualifiers;
}

std::string describeSite(Interface interface, Placement placement) {
  std::string kind(kInterfaceNames[static_cast<std::size_t>(interface)]);
  if (interface == Interface::Parameter || interface == Interface::Result || interface == Interface::StructMember) {
    return kind;
  }
  switch (placement) {
    case Placement::Default:
      return kind + " declaration without a variable";
    case Placement::Variable:
      return kind + " variable";
    case Placement::Block:
      return kind + " block";
    case Placement::Member:
      return "a member of " + kind + " block";
  }
  return kind;
}

void refuse(Checker& checker, const WrittenKeyword* written, std::string_view site) {
  if (written != nullptr) {
    checker.report(diag::kGlslMisplacedQualifier, written->range(), written->keyword->word, site);
  }
}

void refuse(Checker& checker, const LayoutEntry* entry, std::string_view site) {
  if (entry != nullptr) {
    checker.report(diag::kGlslMisplacedLayout, entry->range, entry->row->name, site);
  }
}

void checkMemoryQualifiers(Checker& checker, const Entity& entity) {
  const WrittenQualifiers& written = entity.qualifiers;
  const Type& type = checker.types[checker.types.innermost(entity.type)];
  if (type.isError() || type.object == ObjectKind::StorageImage || isTensor(type) || type.kind == TypeKind::Reference ||
      (type.isBlock() && written.interface == Interface::Heap) || written.interface == Interface::Buffer ||
      (written.interface == Interface::Uniform && written.placement == Placement::Block)) {
    return;
  }
  // Those of the memory model also order the accesses to what cannot be written.
  constexpr QualifierFlags kForWritableMemory{Qualifier::ReadOnly, Qualifier::WriteOnly, Qualifier::Restrict,
                                              Qualifier::Coherent, Qualifier::Volatile};
  const bool takesMemoryModel = written.interface == Interface::Uniform || written.interface == Interface::Shared;
  for (const WrittenKeyword& keyword : written.keywords) {
    if (keyword.keyword->kind == KeywordKind::Memory &&
        (!takesMemoryModel || keyword.keyword->flags.hasAny(kForWritableMemory))) {
      refuse(checker, &keyword, "anything but an image or a buffer");
      return;
    }
  }
}

}  // namespace shaderd::glsl
