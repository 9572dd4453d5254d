// args: -T cs_6_6
[numthreads(1, 1, 1)]
void main() {
  GlobalRootSignature signature = {"CBV(b0)"};  // error: spirv-unsupported
}
