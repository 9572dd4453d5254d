// Linked into the copy of shaderd that counts its branches. Commands end with `_Exit`, which would lose the counts.

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker and Clang choose these names.
extern "C" {

int __llvm_profile_write_file();
[[noreturn]] void __real__Exit(int status);

[[noreturn]] void __wrap__Exit(int status) {
  __llvm_profile_write_file();
  __real__Exit(status);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
