// options: -T lib_6_6 -enable-16bit-types
half twice(half value) { return 2 * value; }
min16float twice(min16float value) { return 2 * value; }  // warning: merged-overload
half twice(half value) { return value + value; }  // error: redeclaration
