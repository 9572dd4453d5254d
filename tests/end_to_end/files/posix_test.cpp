// Pipes, terminals, sparse files, symbolic links and writes that fail.
#ifndef _WIN32

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>

#include "tests/end_to_end/command_fixture.h"
#include "tests/end_to_end/matchers.h"
#include "tests/support/process.h"

namespace shaderd::test {
namespace {

namespace fs = std::filesystem;

/// A device that never has anything to read.
class PseudoTerminal {
 public:
  PseudoTerminal() : controller_(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC)) {
    EXPECT_TRUE(controller_ >= 0 && grantpt(controller_) == 0 && unlockpt(controller_) == 0);
  }
  ~PseudoTerminal() { close(controller_); }

  std::string path() const { return ptsname(controller_); }

  /// All that was written to it by programs that have ended.
  std::string screen() const {
    std::string text;
    std::array<char, 4096> chunk;
    for (ssize_t count = 0; (count = read(controller_, chunk.data(), chunk.size())) > 0;) {
      text.append(chunk.data(), count);
    }
    return text;
  }

 private:
  int controller_;
};

class SpecialFiles : public CommandFixture {
 protected:
  /// Runs a line of shell, in which `$0` is the executable.
  ProcessResult shell(const std::string& line) const {
    return runProcess({"sh", "-c", line, shaderdPath()}, folder.path());
  }

  void link(std::string_view name, const fs::path& target) const {
    fs::create_directories((folder.path() / name).parent_path());
    fs::create_symlink(target, folder.path() / name);
  }

  std::ptrdiff_t fileCount() const { return std::distance(fs::directory_iterator(folder.path()), {}); }

  PseudoTerminal terminal;
};

TEST_F(SpecialFiles, AreRefusedAsIncludesAndAsInputs) {
  mkfifo((folder.path() / "pipe.glsl").c_str(), 0600);
  link("terminal.glsl", terminal.path());
  link("loop.glsl", "loop.glsl");
  fs::resize_file(folder.write("huge.glsl", ""), std::uintmax_t{1} << 36);
  fs::resize_file(folder.write("sparse.glsl", "int a;"), 1 << 22);
  for (const auto& [name, reason] : {std::pair("pipe.glsl", "Not a regular file"),
                                     {"terminal.glsl", "Not a regular file"},
                                     {"loop.glsl", "loop.glsl"},
                                     {"huge.glsl", "exceeds the limit"},
                                     {"sparse.glsl", "Not a text file"}}) {
    folder.write("a.frag", std::string("#include \"") + name + "\"\n");
    EXPECT_THAT(shaderd({"check", "a.frag"}).output, AllOf(StartsWith("a.frag:1:10: error: "), HasSubstr(reason)));
    EXPECT_THAT(refusal({"check", name}), HasSubstr(reason));
  }
  link("pipe.spv", "pipe.glsl");
  EXPECT_THAT(refusal({"spirv", "pipe.spv"}), HasSubstr("Not a regular file"));
}

TEST(SpecialFilesInAWorkspace, HoldUpNeitherTheIndexNorARequest) {
  Session session;
  for (const char* name : {".gitignore", "shaderd.json", "shadertoolsconfig.json", "compile_commands.json", "pipe.frag",
                           "pipe.vert", "pipe.glsl"}) {
    mkfifo((session.folder.path() / name).c_str(), 0600);
  }
  EXPECT_THAT(session.open("header.glsl", "#include \"pipe.glsl\"\n").errors(),
              ElementsAre(errorOn(1, "Not a regular file")));
  EXPECT_EQ(session.client.await("textDocument/publishDiagnostics")["uri"], session.uriOf("shaderd.json"));
  const Buffer opened(session.client, session.uriOf("pipe.frag"), "int a = b;");
  EXPECT_THAT(opened.errors(), ElementsAre(errorOn(1, "'b'")));
  opened.close();
  EXPECT_THAT(session.open("a.frag", kTintShader).errors(), IsEmpty());
}

TEST_F(SpecialFiles, ATerminalIsNotSteeredByWhatIsPrinted) {
  folder.write("a.frag", "#version 450\n// \033]0;title\a\nvoid main() {}\n");
  shell("\"$0\" format a.frag >" + terminal.path() + "; \"$0\" spirv -g a.frag >" + terminal.path());
  EXPECT_THAT(terminal.screen(), AllOf(HasSubstr("// ?]0;title?\r\n"), HasSubstr("OpSource"), Not(HasSubstr("\033"))));
  EXPECT_THAT(outputOf({"format", "a.frag"}), HasSubstr("\033]0;title\a"));
}

TEST_F(SpecialFiles, APipeIsWrittenToAndNotReplaced) {
  folder.write("a.frag", kTintShader);
  EXPECT_EQ(shell("mkfifo pipe; cat pipe & \"$0\" compile a.frag -o pipe; wait").output,
            outputOf({"compile", "a.frag", "-o", "-"}));
  EXPECT_TRUE(fs::is_fifo(folder.path() / "pipe"));
}

// A limit on the size of files makes a write fail halfway, as a full disk does.
TEST_F(SpecialFiles, AWriteThatFindsNoRoomLosesNothing) {
  const std::string text = "#version 450\nvoid main(){}\n// " + std::string(20'000, 'x');
  folder.write("a.frag", text);
  folder.write("a.spv", "old");
  for (const std::string command : {"format -i a.frag", "compile -g a.frag -o a.spv"}) {
    const ProcessResult result = shell("ulimit -f 4; \"$0\" " + command);
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.errors, HasSubstr("cannot write"));
  }
  EXPECT_EQ(contentOf("a.frag"), text);
  EXPECT_EQ(contentOf("a.spv"), "old");
  EXPECT_EQ(fileCount(), 2);
  EXPECT_THAT(shell("ulimit -f 4; \"$0\" format a.frag").errors, HasSubstr("cannot write to standard output"));
}

TEST_F(SpecialFiles, AClosedPipeEndsTheCommandAndLosesNothing) {
  const std::string text = "void f(){}\n// " + std::string(1'000'000, 'x');
  folder.write("a.frag", text);
  EXPECT_THAT(shell("(\"$0\" format a.frag || echo failed >&2) | true").errors, HasSubstr("failed"));
  EXPECT_EQ(contentOf("a.frag"), text);
}

using Links = SpecialFiles;

TEST_F(Links, AndPermissionsSurviveFormatting) {
  const fs::path real = folder.write("lib/real.frag", "void f(){}\n");
  fs::permissions(real, fs::perms(0750));
  link("a.frag", "lib/real.frag");
  outputOf({"format", "-i", "a.frag"});
  EXPECT_EQ(readFile(real), "void f() {}\n");
  EXPECT_EQ(fs::status(real).permissions(), fs::perms(0750));
  EXPECT_TRUE(fs::is_symlink(folder.path() / "a.frag"));
}

TEST_F(Links, AnOutputGoesThroughOneButNeverToAnInput) {
  folder.write("a.frag", kTintShader);
  link("latest.spv", "new.spv");
  link("trap.spv", "a.frag");
  outputOf({"compile", "a.frag", "-o", "latest.spv"});
  EXPECT_THAT(contentOf("new.spv"), StartsWith("\x03\x02\x23\x07"));
  EXPECT_THAT(refusal({"compile", "a.frag", "-o", "trap.spv"}), HasSubstr("overwrite"));
  EXPECT_THAT(refusal({"ast", "a.frag", "-o", "trap.spv"}), HasSubstr("overwrite"));
}

TEST_F(Links, PragmaOnceHoldsAcrossThem) {
  folder.write("lib/once.glsl", "#pragma once\nint once;\n");
  link("alias", "lib");
  link("other.glsl", "lib/once.glsl");
  folder.write("a.frag", "#include \"lib/once.glsl\"\n#include \"alias/once.glsl\"\n#include \"other.glsl\"\n");
  EXPECT_EQ(outputOf({"check", "a.frag"}), "");
}

TEST_F(Links, IncludesAreFoundBesideWhatTheyLeadTo) {
  folder.write("engine/common.glsl", "const int right = 1;\n");
  folder.write("game/common.glsl", "wrong\n");
  folder.write("engine/fx/a.frag", "#include \"../common.glsl\"\n#include \"b.glsl\"\nint a = right + b;\n");
  folder.write("engine/fx/b.glsl", "const int b = 1;\n");
  link("game/fx", "../engine/fx");
  link("a.frag", "engine/fx/a.frag");
  EXPECT_EQ(outputOf({"check", "game/fx/a.frag"}), "");
  EXPECT_EQ(outputOf({"check", "a.frag"}), "");
}

TEST_F(Links, ToOneTextAreShadersOfTheirOwnStages) {
  folder.write("both.txt", "#version 450\nvoid main() { gl_FragDepth = 1.0; }\n");
  link("a.frag", "both.txt");
  link("a.vert", "both.txt");
  EXPECT_THAT(shaderd({"check", "a.frag", "a.vert"}).output, AllOf(StartsWith("a.vert:2:"), Not(HasSubstr("a.frag"))));
}

TEST_F(Links, ToOneSettingsFileApplyToTheirOwnFolders) {
  folder.write("settings.txt", R"({"includePaths": ["lib"]})");
  for (const std::string name : {"day", "night"}) {
    link(name + "/shaderd.json", "../settings.txt");
    folder.write(name + "/lib/light.h", "const int " + name + " = 1;");
    folder.write(name + "/a.frag", "#include <light.h>\nint a = " + name + ";");
  }
  EXPECT_EQ(outputOf({"check", "day/a.frag", "night/a.frag"}), "");
}

}  // namespace
}  // namespace shaderd::test

#endif
