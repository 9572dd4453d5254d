// options: -T lib_6_6
#if 0
a comment after text /* hides
#endif
*/ b = c*/* and so does one after an operator
#endif
*/ but not "a /* in a string", or one in a line comment // /*
a continued line hides \
#endif
#define SKIPPED(x) x + y /* as a comment in a directive does
#endif
*/ + "/*" + '"' + z \
#endif
it's an apostrophe /* that starts nothing
#endif
*/ d #endif
#else
#error taken // error: error-directive
#endif
