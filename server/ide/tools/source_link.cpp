#include "server/ide/tools/source_link.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "frontend/environment/item_builder.h"
#include "frontend/model/describe.h"
#include "frontend/unit/preprocessed.h"
#include "server/project/support/paths.h"
#include "server/project/support/reports.h"

namespace shaderd::server {
namespace {

bool isWithinSpan(const Location& inner, const Location& outer) {
  return inner.file == outer.file && outer.begin <= inner.begin && inner.begin < outer.end;
}

class SourceLinker {
 public:
  void add(const SourcePart& part) {
    const Program& program = *part.program;
    const Preprocessed preprocessed = preprocess(program, *part.files);
    std::unordered_map<const Item*, std::vector<PreprocessedToken>> tokensByItem;
    auto item = program.items.begin();
    for (const PreprocessedToken& token : preprocessed.tokens) {
      const auto holdsToken = [&](const TextSegment& segment) {
        return isWithinSpan(token.location, segment.span.location());
      };
      // Tokens and items are in the same order, so the search goes on from the last hit.
      const auto holder = std::find_if(item, program.items.end(),
                                       [&](const auto& it) { return std::ranges::any_of(it->segments, holdsToken); });
      item = holder != program.items.end() ? holder : item;
      tokensByItem[item->get()].push_back(token);
    }
    std::map<std::string, Known> added;
    for (const auto& each : program.items) {
      addItem(program, *each, tokensByItem[each.get()], added);
    }
    tokens_.push_back({"#pragma " + std::string(state::kEndOfLinkedFile), {program.root.get()}, true});
    known_.merge(added);
    if (program.version.number > version_.number) {
      version_ = program.version;
    }
  }

  LinkedSource finish() && {
    std::string version = std::to_string(version_.number);
    if (version_.number >= kFirstVersionWithProfile && version_.profile != Profile::Core) {
      version += version_.isEs() ? " es" : " compatibility";
    }
    return {"#version " + version + "\n" + spellPreprocessed(extensions_) + spellPreprocessed(tokens_),
            std::move(reports_)};
  }

 private:
  static constexpr int kFirstVersionWithProfile = 150;

  struct Known {
    std::string spelling;
    Location location;
  };

  /// Empty for what several files may repeat freely.
  static std::string linkNameOf(const Program& program, const Decl& declaration) {
    if (declaration.kind == DeclKind::Function && declaration.flags.has(DeclFlag::Definition)) {
      std::string signature = program.names[declaration.name] + "(";
      for (const Parameter& parameter : declaration.parameters) {
        signature += (signature.ends_with('(') ? "" : ", ") + describeType(program, parameter.type);
      }
      return signature + ")";
    }
    if (declaration.parent) {
      return {};
    }
    const Type& type = program.types[program.types.innermost(declaration.type)];
    if (declaration.kind == DeclKind::Variable && type.isBlock()) {
      return describeQualifiers(program, {.storage = declaration.qualifiers.storage}) + program.names[type.name];
    }
    return declaration.kind == DeclKind::Variable || (declaration.kind == DeclKind::Type && !type.isBlock())
               ? program.names[declaration.name]
               : "";
  }

  void addItem(const Program& program, const Item& item, const std::vector<PreprocessedToken>& tokens,
               std::map<std::string, Known>& added) {
    std::string spelling;
    for (const PreprocessedToken& token : tokens) {
      spelling += token.isDirective ? "" : token.text + " ";
    }
    bool isRepeated = false;
    for (const auto& declaration : item.declarations) {
      const std::string name = linkNameOf(program, *declaration);
      const Location location = item.locate(declaration->nameRange);
      const auto earlier = name.empty() ? known_.end() : known_.find(name);
      if (earlier == known_.end()) {
        added.try_emplace(name, Known{spelling, location});
        continue;
      }
      // A function from a header that both files include is one function.
      const Known& other = earlier->second;
      const bool isFunction = declaration->kind == DeclKind::Function;
      if (!isRepeated && (other.spelling != spelling || (isFunction && other.location != location))) {
        reports_.push_back(makeLinkReport(isFunction ? diag::kLinkSecondDefinition : diag::kLinkConflict, location,
                                          {name, std::string(fileNameOf(other.location.file->path))}, other.location,
                                          name));
      }
      isRepeated = true;
    }
    for (const PreprocessedToken& token : tokens) {
      const std::string_view name =
          token.isDirective ? std::string_view(token.text).substr(token.text.find_first_not_of("# \t")) : "";
      if (name.starts_with("extension") && !token.text.ends_with("disable")) {
        extensions_.push_back(token);
      } else if (token.isDirective ? name.starts_with("pragma") : !isRepeated) {
        tokens_.push_back(token);
      }
    }
  }

  GlslVersion version_{.number = 0};
  std::vector<PreprocessedToken> extensions_;
  std::vector<PreprocessedToken> tokens_;
  /// What the earlier files declare.
  std::map<std::string, Known> known_;
  std::vector<Report> reports_;
};

}  // namespace

LinkedSource linkSources(std::span<const SourcePart> parts) {
  SourceLinker linker;
  for (const SourcePart& part : parts) {
    linker.add(part);
  }
  return std::move(linker).finish();
}

}  // namespace shaderd::server
