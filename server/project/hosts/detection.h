// Finds the host that a file is written for, by the conditions in the hosts' tables.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/project/files/file_store.h"
#include "server/project/hosts/host_tables.h"

namespace shaderd::server {

struct DetectedHost {
  const Host* host = nullptr;
  std::string reason;
};

/// At most one host, and then those that combine with it. Only its text counts for an excerpt, and not its name. Unless
/// `searchesText`, only the formats that a file's name shows are found.
std::vector<DetectedHost> detectHosts(const Disk& disk, const StoredFile& file, bool searchesText = true);

/// The language of a program whose strings may be shaders. A C header counts only if it holds some. Null for the rest.
const Host* findEmbeddingHost(const StoredFile& file);
/// Whether it is such a program, and has any.
bool embedsShaders(const StoredFile& file);

/// Whether a file is meant to be included: by its name, by its lack of an entry point, or by a GLSL `main` that has
/// neither a stage in its name nor a `#version`.
bool isHeaderLike(const StoredFile& file);

bool meetsCondition(const Disk& disk, const StoredFile& file, const HostCondition& condition);

/// Whether an `#include` is one of those that `prefix` stands for in a table.
bool matchesIncludePrefix(std::string_view name, bool isAngled, std::string_view prefix);

/// The includes that a file spells, and those that it gets from its host, if that is one that is detected.
std::vector<ScannedDirective> findIncludes(const Disk& disk, const StoredFile& file);

}  // namespace shaderd::server
