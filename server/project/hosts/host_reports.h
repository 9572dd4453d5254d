// What a host changes about a shader's diagnostics.
#pragma once

#include <vector>

#include "frontend/model/program.h"
#include "server/project/hosts/cut.h"
#include "server/project/settings/settings.h"

namespace shaderd::server {

/// Moves all its places from excerpts into their files.
void placeInWholeFiles(Report& report);

/// Adds the reader's own diagnostics.
void addReaderReports(const Cut& cut, std::vector<Report>& reports);

/// Adds an error if `program` lacks the function that the host names for `shader`, and has no error that may be the
/// cause.
void addMissingEntryPoint(const Cut& cut, const HostedShader& shader, const Program& program,
                          std::vector<Report>& reports);

/// Keeps only what is sure whatever fills the shader's holes, and moves what lies in generated text into the file's.
void keepSureReports(const Settings& settings, const Cut& cut, const HostedShader& shader,
                     std::vector<Report>& reports);

/// Makes one warning of the includes that come with an engine that is not at hand, and of all that may follow from
/// them.
void foldMissingHostFiles(const Settings& settings, std::vector<Report>& reports);

}  // namespace shaderd::server
