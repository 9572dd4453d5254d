// The unit of incremental work: one top-level declaration or directive, with all that was made from it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "frontend/diagnostics/diagnostic.h"
#include "frontend/model/budget.h"
#include "frontend/model/declaration.h"
#include "frontend/text/tracked_span.h"

namespace shaderd {

/// An open `#include` or `#if`. Frames form a persistent stack, so saving the whole of it is copying one pointer.
struct DirectiveFrame {
  enum class Kind : std::uint8_t { Include, Preamble, Conditional };

  Kind kind;
  /// Whether a conditional has passed its `#else`. Text is only ever read in the branch that was taken.
  bool sawElse = false;
  /// The directive. After an included file, reading resumes at its end.
  TrackedSpan span;
  std::shared_ptr<const DirectiveFrame> parent;
};

/// A stretch of one file that an item was read from. It has several only if an `#include` lies inside it.
struct TextSegment {
  /// Where it starts in the item's `SourceRange` offsets.
  std::uint32_t base = 0;
  TrackedSpan span;
  /// What is open at its start.
  std::shared_ptr<const DirectiveFrame> frames;
};

/// Whether code survives in an optimized shader, given that its function does.
enum class Liveness : std::uint8_t {
  Live,
  /// It lies behind a condition, which may turn out to be constant.
  Conditional,
  /// A constant condition rules it out.
  Dead,
};

/// Something in an item that whole-unit rules look at.
struct Fact {
  enum class Kind : std::uint8_t {
    /// `subject` is called.
    Call,
    /// The unsized array `subject`, a variable or field, needs at least `value` elements.
    MinimumLength,
    /// `text` may be used only in the `Stages` whose bits are `value`.
    StageRestriction,
    /// `text` may be used only in the nodes of a work graph.
    NeedsNode,
    /// `text` needs what the `Name` with the index `value` says, if an entry point reaches it.
    NeedsVersion,
    /// Direct3D's validation looks at it: `value` is an `hlsl::Event`.
    Validation,
    /// An `#extension` stands here.
    ExtensionDirective,
    /// The language's own: `text` says which.
    Other,
  };

  Kind kind = Kind::Other;
  Liveness liveness = Liveness::Live;
  /// The first declaration of the function that it lies in, if any.
  DeclId function;
  DeclId subject;
  Name text;
  std::int64_t value = 0;
  Site site;

  /// Leaves out the site, so that moving code reruns no rule.
  void addTo(Hasher& hasher) const { hasher.add(kind, liveness, function, subject, text, value); }
};

struct MacroUse {
  SourceRange nameRange;
  /// With the arguments. Every token of the macro's body has this range; those of its arguments keep their own.
  SourceRange range;
  DeclId macro;
};

/// A `using namespace N`, a `using N::name` or an unnamed namespace. Only editors read these.
struct Using {
  /// The namespace that it stands in; unused in a function.
  DeclId scope;
  /// A namespace, whose members it makes visible, or the one declaration that it does. No id for the built-in `vk`.
  DeclId used;
  std::uint32_t offset = 0;
  /// In a function: where its block ends.
  std::optional<std::uint32_t> blockEnd;
};

struct ExtensionSwitch {
  Name extension;
  bool isEnabled = false;
};

struct Inclusion {
  /// Of the file's name, with its quotes.
  SourceRange range;
  /// Null if it was not found, or if `__has_include` only asked about it.
  const SourceFile* file = nullptr;
};

/// `#pragma dxc diagnostic`
struct DiagnosticPragma {
  enum class Action : std::uint8_t { Push, Pop, Ignore, Warn, Fail };

  Action action = Action::Push;
  /// Where it stands in its item.
  std::uint32_t offset = 0;
  /// "-Wconversion"
  Name option;
};

/// What an item took from those before it and leaves for those after it. See `Environment`.
struct Dependencies {
  struct Read {
    std::uint32_t key;
    Fingerprint state;
  };
  struct Write {
    std::uint32_t key;
    std::uint64_t value;
    Fingerprint fingerprint;
  };

  std::vector<Read> reads;
  /// The keys that it found nothing under, which most are: each name might have been a macro.
  std::vector<std::uint32_t> misses;
  std::vector<Write> writes;
  /// Whether it depends on the numbers of its lines.
  bool readsLineNumber = false;
};

struct Item {
  std::vector<TextSegment> segments;
  /// Whether only white space lies between the start of the line and the item, so that a directive may follow.
  bool startsLine = true;

  std::vector<std::unique_ptr<Decl>> declarations;
  std::vector<std::unique_ptr<Body>> bodies;
  /// Execution modes, capabilities and extensions that it asks of the module.
  std::vector<SpirvAnnotation> moduleAnnotations;
  std::vector<Fact> facts;
  std::vector<Diagnostic> diagnostics;

  /// Set by a `#version`.
  std::optional<GlslVersion> version;
  std::vector<ExtensionSwitch> extensionSwitches;
  std::vector<DiagnosticPragma> diagnosticPragmas;
  std::vector<Name> undefinedMacros;
  /// In the order of their ranges, once the item is built.
  std::vector<MacroUse> macroUses;
  std::vector<Using> usings;
  std::vector<Inclusion> inclusions;
  std::vector<SourceRange> inactiveRanges;
  /// Of the text of its directives, those in skipped branches too.
  Fingerprint directives = 0;

  Dependencies dependencies;
  Spending spending;

  // The unit's bookkeeping: the only fields that change once the item is built.

  /// Differs for every item of every unit.
  std::uint64_t serial = 0;
  /// Its place in `Program::items`.
  std::uint32_t index = 0;
  /// Whether its text has changed.
  bool isStale = false;
  /// The state of the whole environment before it.
  Fingerprint environment = 0;

  const TextSegment& segmentAt(std::uint32_t offset) const;
  /// The use of the macro whose body holds what a range points at, or null.
  const MacroUse* macroBehind(SourceRange range) const;
  /// A range that leaves its first segment is cut off at that segment's end.
  Location locate(SourceRange range) const;
  /// The reverse of `locate`, for one position.
  std::optional<std::uint32_t> offsetOf(const SourceFile& file, std::uint32_t fileOffset) const;
};

}  // namespace shaderd
