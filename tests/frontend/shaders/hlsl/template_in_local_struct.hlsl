// options: -T lib_6_6
void outer() {
  ByteAddressBuffer buffer;
  struct Reader {
    template <typename T> T read() { return buffer.Load<T>(0); }  // error: enclosing-local
  };
}
