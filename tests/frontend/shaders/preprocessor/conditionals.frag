#version 460
#if 0
#if 1 / 0
#unknown 'text
#else
#error In a skipped branch.
#endif
#elif defined(GL_core_profile) && !defined GL_ES && (2 + 3 * 4 == 14) && (1 || 1 / 0)
float taken;
#elif 1 / 0
#else
#error After the branch that was taken.
#endif
float copy = taken;

#if 1 / 0  // error: malformed-directive
#endif
#if 1 +  // error: malformed-directive
#else
#else  // error: unbalanced-conditional
#endif
#endif  // error: unbalanced-conditional
#frobnicate  // error: unknown-directive
#define GL_MINE 1  // error: reserved-name
#extension GL_MINE_unknown : require  // error: unknown-extension
#extension GL_MINE_unknown : enable  // warning: unknown-extension
#version 460  // error: misplaced-version
#ifdef VULKAN  // error: unbalanced-conditional
