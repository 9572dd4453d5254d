// options: -T lib_6_6
#if 0 // error: unbalanced-conditional
#pragma skipped /* // error: unterminated-comment
#endif
