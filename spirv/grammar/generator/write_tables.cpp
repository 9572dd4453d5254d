// Writes the grammar as C++: enums, and tables that hold offsets in place of pointers.
#include <algorithm>
#include <cctype>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "spirv/grammar/generator/model.h"

namespace shaderd::spirv::generator {
namespace {

constexpr const char* kBanner = "// Generated from the SPIR-V grammar and spirv/grammar/newer_grammar.txt.\n";

/// `Dim`'s "2D" is no identifier, so it becomes `Dim2D`.
std::string enumeratorName(const std::string& kind, const std::string& name) {
  return std::isdigit(static_cast<unsigned char>(name.front())) != 0 ? kind + name : name;
}

void writeEnum(std::ostream& out, const std::string& name, const Kind& kind) {
  out << "enum class " << name << " : std::uint32_t {\n";
  for (const auto& [value, entry] : kind.entries) {
    for (const std::string& spelling : entry.names) {
      out << "  " << enumeratorName(name, spelling) << " = " << value << "U,\n";
    }
  }
  out << "};\nconstexpr Kind kindOf(" << name << " /*value*/) { return Kind::" << name << "; }\n";
  if (kind.category == "BitEnum") {
    out << "template <> inline constexpr bool kIsMask<" << name << "> = true;\n";
  }
}

/// One constant array of the output.
class Table {
 public:
  /// Returns the index of the new row.
  std::size_t add(const std::string& row) {
    rows_ += "  " + row + ",\n";
    return size_++;
  }

  std::size_t size() const { return size_; }

  std::string define(const std::string& type, const std::string& name) const {
    return "constexpr std::array<" + type + ", " + std::to_string(size_) + "> " + name + " = {{\n" + rows_ + "}};\n";
  }

 private:
  std::string rows_;
  std::size_t size_ = 0;
};

std::string slice(std::size_t first, std::size_t count) {
  return "{" + std::to_string(first) + ", " + std::to_string(count) + "}";
}

class TableWriter {
 public:
  explicit TableWriter(const Grammar& grammar) : grammar_(grammar) {}

  std::string write() {
    for (const auto& [name, kind] : grammar_) {
      addKind(name, kind);
    }
    return kBanner + ("constexpr std::array<char, " + std::to_string(textSize_) + "> kText = {\n" + text_ + "};\n") +
           operands_.define("OperandSpec", "kOperands") + capabilities_.define("Capability", "kCapabilities") +
           extensions_.define("TextSlice", "kExtensions") + entries_.define("Entry", "kEntries") +
           names_.define("NameRow", "kNames") + kinds_.define("KindRow", "kKinds");
  }

 private:
  std::string intern(const std::string& text) {
    const auto [place, isNew] = offsets_.try_emplace(text, textSize_);
    if (isNew) {
      for (const char letter : text) {
        text_ += std::string("'") + letter + "',";
      }
      text_ += "\n";
      textSize_ += text.size();
    }
    return slice(place->second, text.size());
  }

  void addKind(const std::string& name, const Kind& kind) {
    const std::size_t firstEntry = entries_.size();
    std::map<std::string, std::size_t> byName;
    for (const auto& [value, entry] : kind.entries) {
      const std::size_t index = addEntry(value, entry);
      for (const std::string& spelling : entry.names) {
        byName[spelling] = index;
      }
    }
    const std::size_t firstName = names_.size();
    for (const auto& [spelling, index] : byName) {
      names_.add("{" + intern(spelling) + ", " + std::to_string(index) + "}");
    }
    kinds_.add("{" + intern(name) + ", " + intern(kind.importName) + ", Category::" + kind.category + ", " +
               slice(firstEntry, kind.entries.size()) + ", " + slice(firstName, byName.size()) + "}");
  }

  /// Returns whether the operand is an enumerant.
  bool addOperand(std::string kind) {
    std::string quantifier = "One";
    if (kind.ends_with('?') || kind.ends_with('*')) {
      quantifier = kind.back() == '?' ? "Optional" : "Many";
      kind.pop_back();
    }
    const auto found = grammar_.find(kind);
    if (found == grammar_.end()) {
      fail("unknown operand kind '" + kind + "'");
    }
    operands_.add("{Kind::" + kind + ", Quantifier::" + quantifier + "}");
    return found->second.category.ends_with("Enum");
  }

  std::size_t addEntry(std::uint32_t value, const Entry& entry) {
    std::ostringstream row;
    row << std::boolalpha << "{" << value << "U, " << intern(entry.names.front()) << ", "
        << slice(operands_.size(), entry.operands.size()) << ", "
        << slice(capabilities_.size(), entry.capabilities.size()) << ", "
        << slice(extensions_.size(), entry.extensions.size()) << ", ";
    bool hasEnumerants = false;
    for (const std::string& operand : entry.operands) {
      hasEnumerants = addOperand(operand) || hasEnumerants;
    }
    for (const std::string& capability : entry.capabilities) {
      capabilities_.add("Capability::" + capability);
    }
    for (const std::string& extension : entry.extensions) {
      extensions_.add(intern(extension));
    }
    const auto has = [&](const char* kind) { return std::ranges::count(entry.operands, kind) != 0; };
    row << (entry.version.empty() ? "Version::Never" : "Version::V1_" + entry.version.substr(2)) << ", "
        << has("IdResultType") << ", " << has("IdResult") << ", " << hasEnumerants << "}";
    return entries_.add(row.str());
  }

  const Grammar& grammar_;
  std::string text_;
  std::size_t textSize_ = 0;
  std::map<std::string, std::size_t> offsets_;
  Table operands_;
  Table capabilities_;
  Table extensions_;
  Table entries_;
  Table names_;
  Table kinds_;
};

}  // namespace

std::string writeEnums(const Grammar& grammar) {
  std::ostringstream out;
  out << kBanner << "#pragma once\n#include <cstdint>\nnamespace shaderd::spirv {\n";
  out << "enum class Kind : std::uint8_t {\n";
  for (const auto& [name, kind] : grammar) {
    out << "  " << name << ",\n";
  }
  out << "};\ntemplate <typename T> inline constexpr bool kIsMask = false;\n";
  for (const auto& [name, kind] : grammar) {
    if (!kind.entries.empty()) {
      writeEnum(out, name, kind);
    }
  }
  out << "}  // namespace shaderd::spirv\n";
  return out.str();
}

std::string writeTables(const Grammar& grammar) {
  return TableWriter(grammar).write();
}

}  // namespace shaderd::spirv::generator
