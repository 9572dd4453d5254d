#include "frontend/syntax/tree.h"

namespace shaderd::syntax {

Fingerprint Tree::fingerprint() const {
  Hasher hasher;
  for (const Token& token : tokens()) {
    hasher.add(token.kind, token.text, token.flags, token.range.begin, token.range.end);
  }
  // The same tokens parse another way when a name has become a type, or has ceased to be one.
  for (const Expr& expression : all<Expr>()) {
    hasher.add(expression.kind);
  }
  return hasher.add(all<Decl>().size()).result();
}

}  // namespace shaderd::syntax
