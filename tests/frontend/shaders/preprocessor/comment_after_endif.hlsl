// options: -T lib_6_6
// Other tokens here get only a warning, but this hides the rest of the file.
#if 1
#endif /* // error: unterminated-comment
float hidden = missing;
