// options: -T lib_6_6
// The comment stands where a directive's name would.
#/* // error: unterminated-comment
float hidden = missing;
