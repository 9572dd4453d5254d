#version 450
#undef /* // error: unterminated-comment
void main() {}
