// What writing one function does to the rest of its module.
#pragma once

#include <unordered_set>

#include "frontend/support/hash.h"

namespace shaderd::spirv {

/// Two functions with equal logs leave the same module around them, but for its plain types and constants.
class EffectLog {
 public:
  /// Takes any values that `Hasher` does. Only the first of equal effects counts.
  template <typename... Parts>
  [[gnu::noinline]] void note(const Parts&... parts) {
    const Fingerprint effect = fingerprintOf(parts...);
    if (seen_.insert(effect).second) {
      fingerprint_ = mixFingerprint(fingerprint_, effect);
    }
  }
  /// For an effect that would not happen the same way a second time.
  void noteUnrepeatable() { isRepeatable_ = false; }

  Fingerprint fingerprint() const { return fingerprint_; }
  bool isRepeatable() const { return isRepeatable_; }

 private:
  std::unordered_set<Fingerprint> seen_;
  Fingerprint fingerprint_ = 0;
  bool isRepeatable_ = true;
};

}  // namespace shaderd::spirv
