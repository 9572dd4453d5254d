// `shaderd dxc`: DXC's modes, output names, messages and exit statuses.
#include <array>
#include <cstdio>

#include "frontend/lex/printable.h"
#include "server/cli/command.h"
#include "server/cli/dropin/driver.h"
#include "server/project/support/wording.h"
#include "server/version.h"
#include "spirv/listing/listing.h"

namespace shaderd::server {
namespace {

/// The low byte of `E_FAIL`.
constexpr int kDxcFailed = 5;

std::string describeAsClang(const ShownLocation& place, std::string_view severity, const std::string& message) {
  std::string said = std::string(severity) + ": " + printable(message) + "\n";
  if (place.line == 0) {
    return said;
  }
  return place.path + ":" + std::to_string(place.line) + ":" + std::to_string(place.column) + ": " + said +
         place.excerpt + "\n" + place.marker + "\n";
}

std::string describeAsClang(const Report& report, const SourceFile& root) {
  std::string text;
  for (const Location& directive : report.includedFrom) {
    const ShownLocation place = spelledPlaceOf(directive, root);
    text.insert(0, "In file included from " + place.path + ":" + std::to_string(place.line) + ":\n");
  }
  text += describeAsClang(spelledPlaceOf(report.location, root), severityWord(report.severity), report.message);
  for (const Report::Note& note : report.notes) {
    text += describeAsClang(spelledPlaceOf(note.location, root), "note", note.message);
  }
  return text;
}

std::string asByteArray(const spirv::Binary& binary, const std::string& name) {
  constexpr std::size_t kBytesPerLine = 12;
  const std::string_view bytes = binary.bytes();
  std::string text = "const unsigned char " + name + "[] = {";
  for (std::size_t index = 0; index < bytes.size(); ++index) {
    std::array<char, 8> number{};
    std::snprintf(number.data(), number.size(), " 0x%02x", static_cast<unsigned char>(bytes[index]));
    text.append(index > 0 ? "," : "").append(index % kBytesPerLine == 0 ? "\n " : "").append(number.data());
  }
  return text + "\n};\n";
}

class Dxc {
 public:
  explicit Dxc(Driver& driver) : driver_(driver), options_(driver.options) {}

  int run() {
    const ForeignCommand::Input input = takeInput();
    CompileJob& job = driver_.addJob(driver_.argumentsFor(input));
    const bool wantsRule = options_.wantsDependencies || !options_.dependencyFile.empty();
    const bool generates =
        !options_.onlyPreprocesses && !options_.wantsOnlyDependencies && (namesOutput() || !wantsRule);
    if (generates && !options_.wantsSpirv) {
      throw UsageError{"shaderd generates no DXIL; add -spirv, or use DXC itself for Direct3D"};
    }
    if (generates && !job.arguments().hasProfile) {
      throw UsageError{"name a profile with -T"};
    }
    if (const std::string problem = job.read(input.path); !problem.empty()) {
      throw UsageError{"cannot read '" + input.path + "': " + problem};
    }
    std::string text;
    const bool isSound = generates ? job.check() && job.generate(options_.steps) : job.preprocess(text);
    printReports(job);
    if (!isSound) {
      return kDxcFailed;
    }
    const std::string stem = withoutExtension(input.path);
    if (wantsRule || options_.wantsOnlyDependencies) {
      const std::string& named = options_.dependencyFile;
      driver_.write(!named.empty() ? named : (wantsRule ? stem + ".d" : "-"),
                    Driver::makeRule(options_.output.empty() ? input.path : options_.output, job.dependencies()));
    }
    if (options_.onlyPreprocesses) {
      driver_.write(options_.preprocessedFile.empty() ? stem + ".i" : options_.preprocessedFile, text);
    } else if (generates) {
      writeModule(job);
    }
    return 0;
  }

 private:
  bool namesOutput() const {
    return !options_.output.empty() || !options_.assemblyFile.empty() || !options_.headerFile.empty();
  }

  /// An older form of `-P` is followed by its output.
  ForeignCommand::Input takeInput() {
    std::vector<ForeignCommand::Input> inputs = driver_.inputs();
    const auto output = std::ranges::find(inputs, "-P", &ForeignCommand::Input::follows);
    if (inputs.size() == 2 && output != inputs.end() && options_.preprocessedFile.empty()) {
      options_.preprocessedFile = output->path;
      inputs.erase(output);
    }
    if (inputs.size() != 1) {
      throw UsageError{inputs.empty()
                           ? "name an input file; -help lists the options"
                           : "'" + inputs[0].path + "' and '" + inputs[1].path + "' cannot both be the input"};
    }
    return inputs.front();
  }

  void printReports(CompileJob& job) const {
    std::string text;
    for (const Report& report : job.takeReports()) {
      text += describeAsClang(report, job.root());
    }
    if (options_.messageFile.empty()) {
      print(stderr, text);
    } else {
      driver_.write(options_.messageFile, text);
    }
    for (std::size_t index = 1; options_.listsIncludes && index < job.dependencies().size(); ++index) {
      print(stdout, "; Opening file [" + printable(job.dependencies()[index]) + "]\n");
    }
  }

  void writeModule(CompileJob& job) const {
    if (!options_.output.empty()) {
      driver_.write(options_.output, job.binary().bytes());
    }
    if (!options_.headerFile.empty()) {
      const std::string name = options_.variable.empty() ? "g_" + job.arguments().entryPoint : options_.variable;
      driver_.write(options_.headerFile, asByteArray(job.binary(), name));
    }
    if (!options_.assemblyFile.empty() || !namesOutput()) {
      driver_.write(namesOutput() ? options_.assemblyFile : "-", spirv::makeListing(job.binary()).text());
    }
  }

  Driver& driver_;
  DriverOptions& options_;
};

}  // namespace

int runDxc(Driver& driver) {
  if (driver.options.wantsVersion) {
    print(stdout, "dxcompiler: 1.9; shaderd " + std::string(version()) + ", in its place\n");
    return 0;
  }
  return Dxc(driver).run();
}

}  // namespace shaderd::server
