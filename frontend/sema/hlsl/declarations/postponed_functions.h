// The functions inside a struct or a buffer, which are checked once the data around them is whole.
#pragma once

#include <cstddef>
#include <deque>
#include <unordered_map>
#include <vector>

#include "frontend/sema/checker.h"

namespace shaderd::hlsl {

/// One for each outermost struct or buffer, from its opening brace on.
///
/// A function is declared when its own struct ends, or before that if its name is looked up. Bodies wait for `finish`.
class PostponedFunctions final : public WaitingFunctions {
 public:
  /// Declares the function, and gives it if it has a body to check.
  using Declare = Decl* (*)(Checker& checker, const syntax::Decl& source);

  explicit PostponedFunctions(Checker& checker);
  PostponedFunctions(const PostponedFunctions&) = delete;
  PostponedFunctions& operator=(const PostponedFunctions&) = delete;
  ~PostponedFunctions() override;

  /// The list of the struct or buffer among whose members the checker is; null if there is none.
  static PostponedFunctions* around(Checker& checker);

  /// For the current scope.
  void add(const syntax::Decl& source, Declare declare);
  std::size_t count() const { return entries_.size(); }
  /// Declares those from number `first` on, in order.
  void declareFrom(std::size_t first, bool includesTemplates);
  /// Forgets those from number `first` on that are not declared yet.
  void dropFrom(std::size_t first);
  /// Declares each that is left, and checks each body, in order.
  void finish();

  void declareNamed(DeclId scope, Name name) override;

 private:
  struct Entry {
    const syntax::Decl* source = nullptr;
    /// Null once it has run.
    Declare declare = nullptr;
    CheckerContext context;
    bool isQuiet = false;
    /// Whether a look-up of its name declares it.
    bool isOnCall = true;
    Decl* definition = nullptr;
  };

  void declare(Entry& entry);

  Checker& checker_;
  PostponedFunctions* outer_;
  const Body* body_;
  bool isOfFirstPhase_;
  bool isFinishing_ = false;
  /// How many signatures are being checked, each for a name in the one before.
  std::size_t depth_ = 0;
  std::deque<Entry> entries_;
  /// The numbers of the entries, by scope and name.
  std::unordered_map<std::uint64_t, std::vector<std::size_t>> numbers_;
};

}  // namespace shaderd::hlsl
