#if !(0xFFFFFFFFFFFFFFFF > 0) || !(-1 > 0u) || (0u > 1) - 1 > 0 || (-2 >> 1u) > 0 || (1 ? -1 : 0u) < 0
#error an unsigned operand makes an operation unsigned, but for a shift's count
#endif
#if 'a' != 97 || '\x41' != '\101' || '\n' != 10
#error characters are their codes
#endif
static float byCode['\x02' == 2 ? 1 : -1];
