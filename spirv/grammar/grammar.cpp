#include "spirv/grammar/grammar.h"

#include <algorithm>
#include <array>

namespace shaderd::spirv {
namespace {

struct NameRow {
  TextSlice name;
  std::uint16_t entry;
};

struct KindRow {
  TextSlice name;
  TextSlice importName;
  Category category;
  TableSlice entries;  ///< Sorted by value.
  TableSlice names;    ///< Sorted by name.
};

#include "spirv/grammar/tables.inc"

std::string_view textOf(TextSlice slice) {
  return {kText.data() + slice.first, slice.count};
}

template <typename Row, std::size_t Size>
constexpr std::span<const Row> rowsOf(const std::array<Row, Size>& table, TableSlice slice) {
  return {table.data() + slice.first, slice.count};
}

constexpr const KindRow& rowOf(Kind kind) {
  return kKinds[static_cast<std::size_t>(kind)];
}

constexpr std::uint16_t kNoEntry = UINT16_MAX;

/// Nearly every instruction of a module has a core opcode, so these are found without a search.
constexpr auto kCoreOpcodes = [] {
  std::array<std::uint16_t, 512> indices{};
  indices.fill(kNoEntry);
  const TableSlice opcodes = rowOf(Kind::Op).entries;
  for (std::uint16_t index = opcodes.first; kEntries[index].value < indices.size(); ++index) {
    indices[kEntries[index].value] = index;
  }
  return indices;
}();

std::optional<Kind> findKindBy(TextSlice KindRow::*field, std::string_view text) {
  for (std::size_t index = 0; index < kKinds.size(); ++index) {
    if (!text.empty() && textOf(kKinds[index].*field) == text) {
      return static_cast<Kind>(index);
    }
  }
  return std::nullopt;
}

}  // namespace

std::string_view Entry::name() const {
  return textOf(nameSlice);
}

std::span<const OperandSpec> Entry::operands() const {
  return rowsOf(kOperands, operandSlice);
}

std::span<const Capability> Entry::capabilities() const {
  return rowsOf(kCapabilities, capabilitySlice);
}

std::string_view Entry::extension(std::size_t index) const {
  return textOf(rowsOf(kExtensions, extensionSlice)[index]);
}

const Entry* findEntry(Kind kind, Word value) {
  if (kind == Kind::Op && value < kCoreOpcodes.size()) {
    const std::uint16_t index = kCoreOpcodes[value];
    return index == kNoEntry ? nullptr : &kEntries[index];
  }
  const std::span<const Entry> entries = rowsOf(kEntries, rowOf(kind).entries);
  // The first values of most kinds have no gaps.
  if (const std::size_t index = entries.empty() ? 0 : value - entries.front().value;
      index < entries.size() && entries[index].value == value) {
    return &entries[index];
  }
  const auto found = std::ranges::lower_bound(entries, value, {}, &Entry::value);
  return found != entries.end() && found->value == value ? &*found : nullptr;
}

const Entry* findEntry(Kind kind, std::string_view name) {
  const std::span<const NameRow> names = rowsOf(kNames, rowOf(kind).names);
  const auto found = std::ranges::lower_bound(names, name, {}, [](const NameRow& row) { return textOf(row.name); });
  return found != names.end() && textOf(found->name) == name ? &kEntries[found->entry] : nullptr;
}

std::string_view nameOf(Kind kind) {
  return textOf(rowOf(kind).name);
}

Category categoryOf(Kind kind) {
  return rowOf(kind).category;
}

std::optional<Kind> findKind(std::string_view name) {
  return findKindBy(&KindRow::name, name);
}

std::string_view importNameOf(Kind set) {
  return textOf(rowOf(set).importName);
}

std::optional<Kind> findInstructionSet(std::string_view importName) {
  return findKindBy(&KindRow::importName, importName);
}

}  // namespace shaderd::spirv
