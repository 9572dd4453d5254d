// The SPIR-V grammar as the table generator holds it, between reading and writing.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace shaderd::spirv::generator {

/// An opcode, an enumerant or an extended instruction.
struct Entry {
  std::vector<std::string> names;     ///< The one that listings show, then its aliases.
  std::vector<std::string> operands;  ///< Kinds, each followed by its quantifier if it has one.
  std::vector<std::string> capabilities;
  std::vector<std::string> extensions;
  std::string version;  ///< "1.3", or empty if no version's core has it.
};

struct Kind {
  std::string category;    ///< An enumerator of `spirv::Category`.
  std::string importName;  ///< For an extended instruction set.
  std::map<std::uint32_t, Entry> entries;
};

using Grammar = std::map<std::string, Kind>;

/// Reads the core grammar and the extended instruction sets from a folder of SPIRV-Headers.
Grammar readHeaders(const std::string& folder);

/// Adds the rows of `newer_grammar.txt`, which replace entries of the same number.
void readNewerGrammar(const std::string& path, Grammar& grammar);

std::string writeEnums(const Grammar& grammar);
std::string writeTables(const Grammar& grammar);

/// Ends the generator with a message.
[[noreturn]] void fail(const std::string& message);

}  // namespace shaderd::spirv::generator
