// args: -T ps_6_0
// count 2: OpBitwiseAnd
uint main(nointerpolation uint value : VALUE, nointerpolation uint count : COUNT) : SV_Target {
  value >>= count;
  return (value << count) << 33;
}
