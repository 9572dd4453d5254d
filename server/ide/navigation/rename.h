// Renaming in all files, variants and branches, unless the code would come to mean something else.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "server/ide/edits.h"
#include "server/ide/navigation/name_search.h"
#include "server/project/workspace/search.h"

namespace shaderd::server {

/// Throws a `Refusal` unless a name that can be changed stands at `offset`.
NameStart renameTargetAt(const Document& document, std::uint32_t offset);

/// The constructor and `run` throw a `Refusal` if the new name would not do in some configuration of some shader.
class RenameSearch : public Search {
 public:
  RenameSearch(const Document& document, std::uint32_t offset, std::string newName);

  bool needsIndex() const override { return newName_ != start_.name; }
  bool rereadsDisk() const override { return true; }
  bool readsPrograms() const override { return true; }
  void run(Index& index, const Monitor& monitor) override;

  // The places are sorted.

  const std::vector<Location>& places() const { return places_; }
  /// Spellings that may be of the name, but that no configuration resolves.
  const std::vector<Location>& unsurePlaces() const { return unsurePlaces_; }
  /// Whether those can mean nothing else that the shaders declare.
  bool areUnsurePlacesLikely() const { return areUnsurePlacesLikely_; }

 private:
  void addDerivedNames();
  void refuseMacroClashes(Meanings meanings) const;
  void addUnresolved(Meanings meanings);

  NameStart start_;
  std::string newName_;
  std::vector<std::string> derivedNames_;
  /// It keeps the files of the places alive.
  std::unique_ptr<NameSearch> search_;
  std::vector<Location> places_;
  std::vector<Location> unsurePlaces_;
  bool areUnsurePlacesLikely_ = false;
};

}  // namespace shaderd::server
