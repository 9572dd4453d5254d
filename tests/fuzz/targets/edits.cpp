// After any edits, a unit shows what a fresh one would. The input is a shader, and its bytes seed the edits.
#include <algorithm>
#include <numeric>

#include "spirv/live_listing.h"
#include "spirv/source_listing.h"
#include "tests/frontend/unit/edited_unit.h"
#include "tests/fuzz/targets/shader_input.h"
#include "tests/fuzz/targets/target.h"

namespace shaderd::fuzz {
namespace {

constexpr int kEditsPerInput = 3;

/// Moves a run of lines to a header, wherever they lie.
test::Texts splitOffHeader(const std::string& text, Mutator& mutator) {
  const auto someLineStart = [&] { return text.rfind('\n', mutator.below(text.size() + 1)) + 1; };
  const auto [begin, end] = std::minmax({someLineStart(), someLineStart()});
  if (begin == 0 || mutator.below(2) == 0) {
    return {{"main", text}, {"header", ""}};
  }
  return {{"main", std::string(text).replace(begin, end - begin, "#include \"header\"\n")},
          {"header", text.substr(begin, end - begin)}};
}

std::string describeDifference(const test::EditedUnit& edited, const std::string& shown, const std::string& expected) {
  if (shown == expected) {
    return {};
  }
  const auto differing = std::ranges::mismatch(shown, expected).in1 - shown.begin();
  const std::size_t line = std::string_view(shown).substr(0, differing).rfind('\n') + 1;
  const auto lineIn = [line](const std::string& text) { return text.substr(line, text.find('\n', line) - line); };
  std::string fault = "an edited unit shows \"" + lineIn(shown) + "\", and a fresh one \"" + lineIn(expected) + "\"";
  for (const auto& [name, text] : edited.texts()) {
    fault.append("\n--- ").append(name).append("\n").append(text);
  }
  return fault;
}

/// Brings the unit up to date, and its listing as a preview does.
std::string findLiveListingFault(test::EditedUnit& edited, spirv::LiveListing& live) {
  edited.unit().update();
  if (edited.unit().hasErrors()) {
    return {};
  }
  const Program& program = edited.unit().program();
  const std::optional<spirv::Listing> listing = live.update(program, {}).listing;
  const std::optional<spirv::Binary> binary = spirv::compile(program).binary;
  const std::string expected = binary ? spirv::listWithSource(program, *binary).text() : "";
  // Inline SPIR-V that fits no grammar is listed as raw words, among which are the numbers of ids.
  const bool hasRawWords =
      expected.find(" !") != std::string::npos &&
      std::ranges::any_of(edited.texts(), [](const auto& file) { return writesOwnSpirv(file.second); });
  return hasRawWords ? "" : describeDifference(edited, listing ? listing->text() : "", expected);
}

std::string findEditFault(std::string_view input) {
  const ShaderInput shader = readShaderInput(input);
  Mutator mutator(std::accumulate(input.begin(), input.end(), 0U,
                                  [](unsigned hash, unsigned char byte) { return hash * 31 + byte; }),
                  {&shader.text, 1});
  test::EditedUnit edited(shader.options, splitOffHeader(shader.text, mutator));
  const std::string original = edited.everything();

  spirv::LiveListing live;
  std::string fault = findLiveListingFault(edited, live);

  std::vector<std::pair<std::string, Replacement>> undo;
  for (int count = 1; count <= kEditsPerInput && fault.empty(); ++count) {
    const std::string file = mutator.below(3) == 0 ? "header" : "main";
    const std::string text = edited.texts().at(file);
    const auto [begin, end, typed] = mutator.replacementIn(text);
    edited.edit(file, begin, end, typed);
    undo.emplace_back(file, Replacement{begin, begin + typed.size(), text.substr(begin, end - begin)});
    // Sometimes several edits arrive before the next check.
    if (count == kEditsPerInput || mutator.below(4) != 0) {
      fault = findLiveListingFault(edited, live);
      fault += describeDifference(edited, edited.everything(),
                                  test::EditedUnit(shader.options, edited.texts()).everything());
    }
  }
  for (; !undo.empty() && fault.empty(); undo.pop_back()) {
    const auto& [file, change] = undo.back();
    edited.edit(file, change.begin, change.end, change.text);
    fault = findLiveListingFault(edited, live);
  }
  return fault.empty() ? describeDifference(edited, edited.everything(), original) : fault;
}

}  // namespace

const Target kEditsTarget = {"edits", findEditFault, [] { return shaderSeeds(); }, &Mutator::mutateText};

}  // namespace shaderd::fuzz
