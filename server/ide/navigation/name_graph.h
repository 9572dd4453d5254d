// Which spellings of one name belong together, over any number of shaders and configurations.
//
// A check ties each use to its declaration. Another configuration, or another includer, may tie the same use to another
// declaration, and the two can then only be renamed together. So what a name means is a connected part of this graph.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "frontend/conditions/spellings.h"
#include "server/project/analysis/analysis.h"

namespace shaderd::server {

enum class Meaning : std::uint8_t { Local, Member, Variable, Function, Macro };
using Meanings = Flags<Meaning>;

/// Only `add`, `isResolved` and `spellingsIn` may run on several threads at once.
class NameGraph {
 public:
  struct Node {
    Location place;
    /// Empty unless it is a declaration.
    Meanings declares;
    /// Whether a check has said what it means, and whether one has read it at all.
    bool isResolved = false;
    bool isRead = false;
    /// Why it cannot get the new name, as a whole message.
    std::string objection;
  };

  /// An input or output between two stages, which the other stage matches by name.
  struct StageEnd {
    Location place;
    /// The block that it is a member of, if any.
    std::string block;
    std::string root;
    /// For an input: the shaders that may feed it. Empty for an output.
    std::vector<std::string> feeders;

    bool operator==(const StageEnd&) const = default;
  };

  /// With a `newName`, a name that comes from a macro is placed in the macro's body, and objections are gathered.
  /// Without one, it is placed at the macro's use.
  NameGraph(std::string name, std::string newName) : name_(std::move(name)), newName_(std::move(newName)) {}

  const std::string& name() const { return name_; }
  const std::string& newName() const { return newName_; }
  /// Of a whole file. Once a check has shown how a host cuts it, only those in its shaders.
  std::vector<conditions::Spelling> spellingsIn(const StoredFile& file);

  void add(const Analysis& analysis);
  void declare(const Location& place, Meaning meaning);
  /// Both count as resolved from then on.
  void link(const Location& first, const Location& second);

  /// Whether it is known what a spelling means, or that it means nothing that could be declared.
  bool isResolved(const StoredFile& file, const conditions::Spelling& spelling);
  /// The nodes that are connected with the one at `place`, or else all the others.
  std::vector<const Node*> nodesWith(const Location& place);
  std::vector<const Node*> nodesWithout(const Location& place);
  /// Null if nothing is known of it.
  const Node* find(const Location& place);
  const std::vector<Node>& nodes() const { return nodes_; }
  const std::vector<StageEnd>& stageEnds() const { return stageEnds_; }
  /// Whether some shader's settings define it as a macro.
  bool isDefinedBySettings() const { return isDefinedBySettings_; }

 private:
  class Reader;

  void noteCut(const Cut& cut);
  std::uint64_t keyOf(const Location& place);
  std::size_t indexOf(const Location& place);
  std::size_t representativeOf(std::size_t index);
  std::vector<const Node*> nodesWhere(const Location& place, bool areConnected);

  std::string name_;
  std::string newName_;
  std::recursive_mutex mutex_;
  /// Files of one identity share a number. All are kept alive.
  std::map<std::shared_ptr<const StoredFile>, std::uint32_t, IncludeLog::ByAddress> fileNumbers_;
  std::map<std::string, std::uint32_t> numbersByIdentity_;
  std::map<std::shared_ptr<const StoredFile>, std::vector<conditions::Spelling>, IncludeLog::ByAddress> spellings_;
  std::set<const Cut*> cuts_;
  std::unordered_map<std::uint64_t, std::size_t> indices_;
  std::vector<Node> nodes_;
  /// A union-find forest over the nodes, whose trees are the connected parts.
  std::vector<std::size_t> parents_;
  std::vector<StageEnd> stageEnds_;
  bool isDefinedBySettings_ = false;
};

Meanings meaningsOf(std::span<const NameGraph::Node* const> nodes);

}  // namespace shaderd::server
